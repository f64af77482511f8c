import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BuildOptions } from 'esbuild';
import { patchJsYaml, RELEASED_PARSER } from './js-yaml/patch.js';

export const { version: VERSION } = JSON.parse(readFileSync('package.json', 'utf8')) as { version: string };

/**
 * How our source is bundled, for the package and for the tests alike. Paths are from the project's root, where npm runs
 * scripts.
 */
export const BUNDLE: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  alias: { 'js-yaml': resolve(RELEASED_PARSER) },
  loader: { '.tsv': 'text' },
  define: { VERSION: JSON.stringify(VERSION) },
  plugins: [patchJsYaml],
  logLevel: 'warning',
};

/** How what we ship is bundled. Names stay, so that a stack trace can be read. */
export const SHIPPED: BuildOptions & { metafile: true } = {
  ...BUNDLE,
  packages: 'bundle',
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
};

/** A path among a script's arguments is from where npm was called. */
export function givenPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}
