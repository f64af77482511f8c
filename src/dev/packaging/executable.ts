// The standalone executable: the command and its libraries as one bundle, which Bun compiles.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { execa } from 'execa';
import { SHIPPED } from '../project.js';
import { BUN_VERSION, bunFor, SYSTEMS, thisSystem, type System } from './compiler.js';
import { licencesOf } from './licences.js';

const RUNTIME_NOTICE = `==> Bun ${BUN_VERSION} (MIT)

The executable holds the Bun runtime, which links JavaScriptCore (LGPL) and other libraries.
Their licences are listed in LICENSE.md of https://github.com/oven-sh/bun.
`;

/** By default the executable would take variables from `.env`, and run the scripts that `bunfig.toml` names. */
const IGNORE_WORKING_FOLDER = ['--no-compile-autoload-dotenv', '--no-compile-autoload-bunfig'];

/** Bun has no V8 for the command to tune. */
const withoutV8: Plugin = {
  name: 'without-v8',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:v8$/ }, ({ path, importer }) =>
      importer.includes('node_modules') ? undefined : { path, namespace: 'without-v8' },
    );
    bundler.onLoad({ filter: /./, namespace: 'without-v8' }, () => ({
      contents: 'export function setFlagsFromString() {}',
    }));
  },
};

/** Bun makes machine code only for the system that it runs on. For any other it makes bytecode. */
async function codeFlags(system: System, bytecode: boolean): Promise<string[]> {
  if (system === thisSystem()) return [bytecode ? '--bytecode' : '--aot'];
  return ['--bytecode', `--target=bun-${SYSTEMS[system]}`, `--compile-executable-path=${await bunFor(system)}`];
}

/** Gives the licences of what is in it. */
export async function buildExecutable(outfile: string, system: System, bytecode = false): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'krm-replace-build-'));
  try {
    const { metafile } = await build({
      ...SHIPPED,
      entryPoints: ['src/cli/executable.ts'],
      outfile: join(folder, 'krm-replace.cjs'),
      format: 'cjs',
      banner: { js: '"use strict";' },
      plugins: [withoutV8, ...SHIPPED.plugins!],
    });
    const flags = ['--compile', ...IGNORE_WORKING_FOLDER, ...(await codeFlags(system, bytecode))];
    await execa(await bunFor(thisSystem()), ['build', ...flags, 'krm-replace.cjs', '--outfile', resolve(outfile)], {
      cwd: folder,
    });
    return `${RUNTIME_NOTICE}\n${licencesOf([metafile])}`;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
