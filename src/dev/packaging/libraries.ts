// The package ships each library that it uses as one file, in dist/libraries. That loads faster than the library's own
// modules, and lets a user's bundler make an ES module of it.
import { isBuiltin } from 'node:module';
import { build, type Metafile, type Plugin } from 'esbuild';
import { SHIPPED } from '../project.js';

/** In an ES module bundle, nothing can `require` Node's own modules. */
export const builtinsWithoutRequire: Plugin = {
  name: 'builtins-without-require',
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/]+$/ }, ({ path }) =>
      isBuiltin(path) ? { path: path.replace(/^node:/, ''), namespace: 'builtin' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('node:${path}');`,
    }));
  },
};

function fileOf(specifier: string): string {
  return `dist/libraries/${specifier.replace(/\.js$/, '').replace(/\W+/g, '-').replace(/^-/, '')}.cjs`;
}

/** Points a bundle at dist/libraries, and adds what it needs there to `used`. */
export function shippedLibraries(used: Set<string>): Plugin {
  return {
    name: 'shipped-libraries',
    setup(bundler) {
      bundler.onResolve({ filter: /^[@\w]/ }, ({ path, kind }) => {
        if (kind === 'entry-point' || isBuiltin(path) || path in (SHIPPED.alias ?? {})) return undefined;
        used.add(path);
        // The command resolves this from bin/, and the library from dist/.
        return { path: `../${fileOf(path)}`, external: true };
      });
    },
  };
}

export function buildLibraries(specifiers: Iterable<string>): Promise<Metafile[]> {
  return Promise.all(
    [...specifiers].map(async (specifier) => {
      const { metafile } = await build({
        ...SHIPPED,
        stdin: { contents: `module.exports = require('${specifier}');`, resolveDir: '.' },
        outfile: fileOf(specifier),
        format: 'cjs',
        plugins: [builtinsWithoutRequire],
      });
      return metafile;
    }),
  );
}
