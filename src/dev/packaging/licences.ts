import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licence of every package that one of the bundled files belongs to. */
export function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].toSorted().map(licenceIn).join('\n');
}

function licenceIn(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`==> ${name} ${version} (${license})\n`, ...texts.map(read)].join('\n');
}
