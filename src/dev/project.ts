import { join } from 'node:path';
import type { BuildOptions } from 'esbuild';
import { patchJsYaml } from './patch-js-yaml.js';

/**
 * How our source is bundled, for the package and for the tests alike. Paths are from the project's root, where npm runs
 * scripts.
 */
export const BUNDLE: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  alias: { 'js-yaml': join(process.cwd(), 'node_modules/js-yaml/dist/js-yaml.mjs') },
  loader: { '.tsv': 'text' },
  plugins: [patchJsYaml],
  logLevel: 'warning',
};
