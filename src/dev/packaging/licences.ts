import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** The licence of every package that has code in the bundles. */
export function licencesOf(bundles: readonly Metafile[]): string {
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].toSorted().map(licenceIn).join('\n');
}

function licenceIn(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`==> ${name} ${version} (${license})\n`, ...texts.map(read)].join('\n');
}
