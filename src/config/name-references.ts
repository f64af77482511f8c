import type { CustomReference } from '../kubernetes/reference-table.js';
import { ANY_GROUP } from '../kubernetes/scopes.js';
import type { ListedEntry } from '../references/listed.js';
import { parseFieldPath } from '../resource/paths/field-path.js';
import { fieldSpec } from './field-spec.js';
import { SCOPE_FIELDS } from './selector.js';
import { described, flag, list, object, refined, text } from './shape.js';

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
    return fieldSpecs.flatMap(({ path = [], ...from }): CustomReference[] => {
      const field = path.map((key) => key.replace(/\[\]$/, ''));
      return [
        { from, field, row: row(field.at(-1) === 'name') },
        { from, field: [...field, 'name'], row: row(true) },
      ];
    });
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
