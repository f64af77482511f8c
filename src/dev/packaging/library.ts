// The library: one CommonJS bundle behind thin entry points, so that `import` and `require` get the same classes.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve, sep } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';
import { execa } from 'execa';
import { SHIPPED } from '../project.js';
import { builtinsWithoutRequire } from './libraries.js';

/** The paths are below src/, without their extension. */
const ENTRY_POINTS = Object.entries({ index: 'library/index', cluster: 'library/cluster/index' });

export async function buildLibrary(libraries: Plugin): Promise<Metafile> {
  const contents = ENTRY_POINTS.map(([name, path]) => `export * as ${name} from './src/${path}.ts';`).join('');
  const { metafile } = await build({
    ...SHIPPED,
    stdin: { contents, resolveDir: '.' },
    outfile: 'dist/library.cjs',
    format: 'cjs',
    banner: { js: '"use strict";' },
    plugins: [builtinsWithoutRequire, libraries, ...SHIPPED.plugins!],
  });
  return metafile;
}

export function writeEntryPoints(): void {
  const library = createRequire(import.meta.url)(resolve('dist/library.cjs')) as Record<string, object>;
  // Node scans a CommonJS file that is imported for its exports, which for the bundle takes longer than running it.
  writeFileSync('dist/load.cjs', "exports.library = require('./library.cjs');\n");
  for (const [name, path] of ENTRY_POINTS) {
    const exported = Object.keys(library[name]!).join(', ');
    writeFileSync(
      `dist/${name}.js`,
      `import { library } from './load.cjs';\nexport const { ${exported} } = library.${name};\n`,
    );
    writeFileSync(`dist/${name}.cjs`, `module.exports = { ...require('./library.cjs').${name} };\n`);
    for (const extension of ['d.ts', 'd.cts']) {
      writeFileSync(`dist/${name}.${extension}`, `export * from './types/${path}.js';\n`);
    }
  }
}

/** The libraries that our declarations name. Users do not install them, so their types come along. */
const LIBRARY_TYPES = { re2js: 'build/index.d.cts', 'js-yaml': 'dist/js-yaml.d.ts' };

function shipLibraryTypes(): void {
  const names = new RegExp(`(?<=(?:from |import\\()['"])(?:${Object.keys(LIBRARY_TYPES).join('|')})(?=['"])`, 'g');
  for (const file of readdirSync('dist/types', { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.d.ts')) continue;
    const [path, root] = [`dist/types/${file}`, '../'.repeat(file.split(sep).length - 1) || './'];
    writeFileSync(path, readFileSync(path, 'utf8').replace(names, `${root}$&.js`));
  }
  for (const [name, file] of Object.entries(LIBRARY_TYPES)) {
    copyFileSync(`node_modules/${name}/${file}`, `dist/types/${name}.d.ts`);
  }
}

/** The declarations are marked as CommonJS, as both kinds of module can import those. */
export async function buildTypes(): Promise<void> {
  const flags = `--ignoreConfig --noCheck --declaration --emitDeclarationOnly --strict --module nodenext --target es2023
    --types node --rootDir src --outDir dist/types`.split(/\s+/);
  const files = ENTRY_POINTS.map(([, path]) => `src/${path}.ts`);
  await execa(process.execPath, ['node_modules/typescript/bin/tsc', ...flags, ...files]);
  writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
  shipLibraryTypes();
}
