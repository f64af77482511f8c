// The command for Node: one bundle, and the code that V8 compiles from it.
import { readFileSync } from 'node:fs';
import { build, type Metafile, type Plugin } from 'esbuild';
import { execa } from 'execa';
import YAML from 'yaml';
import { SHIPPED } from '../project.js';

/** V8 caches only the functions that have run. A changed flag would spoil the cache. */
const WARM_UP = `
  require('node:v8').setFlagsFromString = () => {};
  const { script, main } = require('./bin/krm-replace.cjs')();
  const demo = ['testdata/demo/config.yaml', 'testdata/demo'];
  (async () => {
    for (const args of [[], demo, [...demo, '--diff', '--explain']]) process.exitCode ||= await main(args);
    require('node:fs').writeFileSync('dist/cli.cjs.cache', script.createCachedData());
  })();`;

/** The demo as a host would send it. */
function demoResourceList(): string {
  const read = (file: string): unknown[] =>
    YAML.parseAllDocuments(readFileSync(`testdata/demo/${file}`, 'utf8')).map((document): unknown => document.toJS());
  const [items, [functionConfig]] = [read('app.yaml'), read('config.yaml')];
  return YAML.stringify({ apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList', items, functionConfig });
}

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
  await execa(process.execPath, ['--eval', WARM_UP], { input: demoResourceList(), env: { NODE_OPTIONS: '' } });
}
