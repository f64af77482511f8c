// Builds dist/: the command with its code cache, the library with its types, and the config's schema.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { execa } from 'execa';
import { BUNDLE, REQUIRE_IN_ESM } from './project.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8')) as { version: string };

/** V8 caches only the functions that have run, so the command does the demo's job first. */
const WARM_UP = `
  const { script, main } = require('./bin/krm-replace.cjs')();
  process.exitCode = main(['testdata/demo/config.yaml']) || main(['testdata/demo/config.yaml', 'testdata/demo', '--keep-history']);
  require('node:fs').writeFileSync('dist/cli.cjs.cache', script.createCachedData());`;

async function buildCommand(): Promise<void> {
  await build({
    ...BUNDLE,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    format: 'iife',
    globalName: 'cli',
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    define: { VERSION: JSON.stringify(version) },
    banner: { js: '(require) => { "use strict";' },
    footer: { js: 'return cli; }' },
  });
  await execa(process.execPath, ['--eval', WARM_UP], { inputFile: 'testdata/demo/app.yaml', env: { NODE_OPTIONS: '' } });
  await execa(process.execPath, ['bin/krm-replace.cjs', '--schema'], { stdout: { file: 'dist/schema.json' } });
}

async function buildLibrary(): Promise<void> {
  const entryPoints = { index: 'src/manifest/index.ts', cluster: 'src/manifest/cluster/index.ts' };
  await build({ ...BUNDLE, entryPoints, outdir: 'dist', format: 'esm', splitting: true, banner: { js: REQUIRE_IN_ESM } });
  const flags = ['--ignoreConfig', '--noCheck', '--declaration', '--emitDeclarationOnly', '--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node', '--rootDir', 'src', '--outDir', 'dist/types'];
  await execa(process.execPath, ['node_modules/typescript/bin/tsc', ...flags, ...Object.values(entryPoints)]);
}

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildCommand(), buildLibrary()]);
writeFileSync('dist/js-yaml.LICENSE', readFileSync('node_modules/js-yaml/LICENSE'));
