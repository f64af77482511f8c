import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import YAML from 'yaml';

/** The folder in which every contender runs. */
export const WORK = mkdtempSync(join(tmpdir(), 'krm-replace-bench-'));
process.on('exit', () => rmSync(WORK, { recursive: true, force: true }));

export function file(name: string, content: string | object): string {
  const path = join(WORK, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof content === 'string' ? content : YAML.stringify(content, { aliasDuplicateObjects: false }),
  );
  return path;
}
