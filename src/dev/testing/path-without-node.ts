import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const JAVASCRIPT_PROGRAMS = ['node', 'nodejs', 'npm', 'npx', 'bun', 'krm-replace'];

/** Makes `folder` a PATH that lacks only Node, which often shares its own folder with bash and git. */
export function linkProgramsButNode(folder: string): void {
  const taken = new Set(JAVASCRIPT_PROGRAMS);
  for (const source of process.env.PATH!.split(delimiter).filter(existsSync)) {
    for (const name of readdirSync(source)) {
      if (!taken.has(name)) symlinkSync(resolve(source, name), join(folder, name));
      taken.add(name);
    }
  }
}
