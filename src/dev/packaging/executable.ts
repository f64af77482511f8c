// The standalone executable. Bun compiles it from the TypeScript source, as the types make its machine code faster.
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Metafile } from 'esbuild';
import { execa } from 'execa';
import { patchedParser, RELEASED_PARSER } from '../js-yaml/patch.js';
import { VERSION } from '../project.js';
import { BUN_VERSION, bunFor, extensionOn, SYSTEMS, thisSystem, type System } from './compiler.js';
import { licencesOf } from './licences.js';

const RUNTIME_NOTICE = `==> Bun ${BUN_VERSION} (MIT)

The executable holds the Bun runtime, which links JavaScriptCore (LGPL) and other libraries.
Their licences are listed in LICENSE.md of https://github.com/oven-sh/bun.
`;

const BUNDLE_FLAGS = ['--compile', `--define=VERSION="${VERSION}"`, '--loader=.tsv:text', '--metafile=inputs.json'];

/** By default the executable would take variables from `.env`, and run the scripts that `bunfig.toml` names. */
const IGNORE_WORKING_FOLDER = ['--no-compile-autoload-dotenv', '--no-compile-autoload-bunfig'];

/** A copy of the source, beside a js-yaml that is patched. The other libraries are found in the project above it. */
function stageSource(folder: string): void {
  cpSync('src', join(folder, 'src'), { recursive: true });
  for (const file of ['package.json', 'tsconfig.json']) copyFileSync(file, join(folder, file));
  cpSync('node_modules/js-yaml', join(folder, 'node_modules/js-yaml'), { recursive: true });
  writeFileSync(join(folder, RELEASED_PARSER), patchedParser());
}

/** Bun makes machine code only for the system that it runs on. For any other it makes bytecode. */
async function codeFlags(system: System, bytecode: boolean): Promise<string[]> {
  if (system === thisSystem()) return [bytecode ? '--bytecode' : '--aot'];
  return ['--bytecode', `--target=bun-${SYSTEMS[system]}`, `--compile-executable-path=${await bunFor(system)}`];
}

/** Gives the licences of what is in it. */
export async function buildExecutable(outfile: string, system: System, bytecode = false): Promise<string> {
  mkdirSync('release', { recursive: true });
  const folder = mkdtempSync(resolve('release/source-'));
  try {
    stageSource(folder);
    const flags = [...BUNDLE_FLAGS, ...IGNORE_WORKING_FOLDER, ...(await codeFlags(system, bytecode))];
    const compiled = join(folder, `krm-replace${extensionOn(system)}`);
    await execa(await bunFor(thisSystem()), ['build', ...flags, 'src/cli/executable.ts', '--outfile', compiled], {
      cwd: folder,
    });
    // While it is cached as Bun wrote it, the file starts a millisecond later than an installed copy does.
    rmSync(outfile, { force: true });
    copyFileSync(compiled, outfile);
    const { inputs } = JSON.parse(readFileSync(join(folder, 'inputs.json'), 'utf8')) as Metafile;
    return `${RUNTIME_NOTICE}\n${licencesOf(Object.keys(inputs).map((file) => join(folder, file)))}`;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
