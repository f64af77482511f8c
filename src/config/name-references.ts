import type { CustomReference } from '../kubernetes/reference-table.js';
import { ANY_GROUP } from '../kubernetes/scopes.js';
import type { ListedEntry } from '../references/listed.js';
import { parseFieldPath } from '../resource/paths/field-path.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import { SCOPE_FIELDS } from './selector.js';
import { described, flag, list, object, refined, text } from './shape.js';

const fieldPath = refined(text, (path) => {
  const keys = path
    .replace(/^\//, '')
    .split(/(?<!\\)\//)
    .map((key) => key.replaceAll('\\/', '/').replace(/\[\]$/, ''));
  if (keys.includes('')) throw new SyntaxMistake('has an empty segment');
  if (keys.length === 1 && path.includes('.')) {
    throw new SyntaxMistake(
      `is written with slashes, as in kustomize; did you mean ${JSON.stringify(path.replaceAll('.', '/'))}?`,
    );
  }
  return keys;
});

const fieldSpec = object(
  {
    kind: described("The referrer's kind; any if omitted.", text),
    group: described("The referrer's API group; any if omitted.", text),
    version: described("The referrer's API version; any if omitted.", text),
    path: described(
      'The field, with slashes, such as spec/secretRef/name. Lists on the way are passed through.',
      fieldPath,
    ),
    create: described('Has no effect, as in kustomize.', flag),
  },
  { required: ['path'] },
);

const entry = refined(
  object(
    {
      kind: described("The referent's kind.", text),
      group: described("The referent's API group; any if omitted.", text),
      version: described("The referent's API version; any if omitted.", text),
      fieldSpecs: described('The fields that name it.', list(fieldSpec)),
    },
    { required: ['kind', 'fieldSpecs'] },
  ),
  ({ kind = '', group, version, fieldSpecs = [] }) => {
    const row = (named: boolean): CustomReference['row'] => ({
      kind,
      group: group || ANY_GROUP,
      version: version || undefined,
      knownToKustomize: false,
      notes: new Map((named ? ['configured', 'namespace'] : ['configured']).map((note) => [note, ''])),
    });
    // The path may end at the name, or at a map that holds a name and a namespace.
    return fieldSpecs.flatMap(({ path = [], ...from }): CustomReference[] => [
      { from, field: path, row: row(path.at(-1) === 'name') },
      { from, field: [...path, 'name'], row: row(true) },
    ]);
  },
);

export const nameReferences = described(
  "More fields that follow renames, written as kustomize's nameReference entries.",
  refined(list(entry), (entries) => entries.flat()),
);

const listedFields = refined(
  object({
    ...SCOPE_FIELDS,
    fieldPaths: described(
      'The fields, with all that is below them; every field if omitted.',
      list(refined(text, (path) => parseFieldPath(path))),
    ),
    doubtful: described(
      'Limits the entry to the places where a run would warn of these old names; "*" is any name.',
      list(text),
    ),
  }),
  ({ select, reject = [], fieldPaths, doubtful }): ListedEntry => ({ select, reject, paths: fieldPaths, doubtful }),
);

export const ignoreReferences = described(
  'Fields that stay as they are when what they name is renamed.',
  list(listedFields),
);

export const followReferences = described('Fields in which every whole old name follows a rename.', list(listedFields));

export const followKustomize = described("Under -k, references follow kustomize's own renames and hashes too.", flag);
