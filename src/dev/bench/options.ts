import { parseArgs } from 'node:util';
import { givenPath } from '../project.js';

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, compare: { type: 'string' } },
  allowPositionals: true,
});

export const ONLY = values.only?.split(',');
/** Folders of real manifests. */
export const BUNDLE_FOLDERS = positionals.map(givenPath);
/** Another build of the command: an executable, or a package's bin/krm-replace.cjs. */
export const OTHER_BUILD = values.compare === undefined ? undefined : givenPath(values.compare);
