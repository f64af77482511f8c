// The command for Node: one bundle, and the code that V8 compiles from it.
import { build, type Metafile, type Plugin } from 'esbuild';
import { execa } from 'execa';
import { SHIPPED } from '../project.js';

/**
 * V8 caches only the functions that have run, so the command does the demo's job first. A changed flag would spoil the
 * cache.
 */
const WARM_UP = `
  require('node:v8').setFlagsFromString = () => {};
  const { script, main } = require('./bin/krm-replace.cjs')();
  Promise.all([main(['testdata/demo/config.yaml']), main(['testdata/demo/config.yaml', 'testdata/demo'])]).then((codes) => {
    process.exitCode = Math.max(...codes);
    require('node:fs').writeFileSync('dist/cli.cjs.cache', script.createCachedData());
  });`;

export async function buildCommand(libraries: Plugin): Promise<Metafile> {
  const { metafile } = await build({
    ...SHIPPED,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    format: 'iife',
    globalName: 'cli',
    banner: { js: '(require) => { "use strict";' },
    footer: { js: 'return cli; }' },
    plugins: [libraries, ...SHIPPED.plugins!],
  });
  return metafile;
}

export async function cacheCommand(): Promise<void> {
  await execa(process.execPath, ['--eval', WARM_UP], {
    inputFile: 'testdata/demo/app.yaml',
    env: { NODE_OPTIONS: '' },
  });
}
