// Builds dist/: the command with its code cache, the library with its types, and the config's schema.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { BUNDLE } from './project.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8')) as { version: string };

/** Names stay, so that a stack trace can be read. */
const COMPACT = { minifyWhitespace: true, minifySyntax: true, lineLimit: 200 };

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

async function buildCommand(): Promise<void> {
  await build({
    ...BUNDLE,
    ...COMPACT,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    format: 'iife',
    globalName: 'cli',
    define: { VERSION: JSON.stringify(version) },
    banner: { js: '(require) => { "use strict";' },
    footer: { js: 'return cli; }' },
  });
  await execa(process.execPath, ['--eval', WARM_UP], {
    inputFile: 'testdata/demo/app.yaml',
    env: { NODE_OPTIONS: '' },
  });
  await execa(process.execPath, ['bin/krm-replace.cjs', '--schema'], { stdout: { file: 'dist/schema.json' } });
}

/** One CommonJS bundle behind two thin modules: it loads and runs faster than modules that share a chunk. */
async function buildLibrary(): Promise<void> {
  const entryPoints = { index: 'src/manifest/index.ts', cluster: 'src/manifest/cluster/index.ts' };
  const contents = Object.entries(entryPoints)
    .map(([name, file]) => `export * as ${name} from './${file}';`)
    .join('');
  await build({
    ...BUNDLE,
    ...COMPACT,
    stdin: { contents, resolveDir: '.' },
    outfile: 'dist/library.cjs',
    format: 'cjs',
  });
  const library = createRequire(import.meta.url)(resolve('dist/library.cjs')) as Record<string, object>;
  // Node scans a CommonJS file that is imported for its exports, which for the bundle takes longer than running it.
  writeFileSync('dist/load.cjs', "exports.library = require('./library.cjs');\n");
  for (const name of Object.keys(entryPoints)) {
    writeFileSync(
      `dist/${name}.js`,
      `import { library } from './load.cjs';\nexport const { ${Object.keys(library[name]!).join(', ')} } = library.${name};\n`,
    );
  }
  const flags = [
    '--ignoreConfig',
    '--noCheck',
    '--declaration',
    '--emitDeclarationOnly',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    '--types',
    'node',
    '--rootDir',
    'src',
    '--outDir',
    'dist/types',
  ];
  await execa(process.execPath, ['node_modules/typescript/bin/tsc', ...flags, ...Object.values(entryPoints)]);
}

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildCommand(), buildLibrary()]);
writeFileSync('dist/js-yaml.LICENSE', readFileSync('node_modules/js-yaml/LICENSE'));
