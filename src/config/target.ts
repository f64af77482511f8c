// The entries that say which fields to change: a replacement's targets, and those of `remove`.
import { parseFieldPath, type FieldPath } from '../resource/paths/field-path.js';
import type { ReplacementTarget } from '../steps/replace/replacement.js';
import type { FieldsTarget } from '../steps/targets.js';
import type { ConfigNode } from './node.js';
import { PART_OPTIONS, withPart } from './options.js';
import { SCOPE_FIELDS } from './selector.js';
import { choice, described, flag, list, object, refined, text, type OutputsOf } from './shape.js';
import { DEFAULT_PATH } from './source.js';

export const fieldPaths = list(refined(text, (path) => parseFieldPath(path)));
export const allowEmpty = described('It may reach no field at all, without a warning.', flag);
const optional = described("Skips resources that lack the field, or the pattern's match.", flag);

const OPTIONS = {
  ...PART_OPTIONS,
  optional,
  allowEmpty,
  key: described('Writes the key at the end of the path, and not its value.', flag),
  type: described(
    'Forces the written type. json and yaml serialise the value into a string.',
    choice(['string', 'integer', 'number', 'boolean', 'json', 'yaml']),
  ),
  mode: described(
    'merge: deep-merges into a map. patch: a strategic merge, in which lists merge by their keys. append, prepend: adds to the end or the front of a list.',
    choice(['replace', 'merge', 'patch', 'append', 'prepend']),
  ),
};

function checkOptions(
  { create, optional: skips, pattern, delimiter, index, type, key, mode = 'replace' }: OutputsOf<typeof OPTIONS>,
  node: ConfigNode,
): void {
  const conflicts = [
    create && skips && 'create adds a missing field and optional skips it',
    create && pattern && 'pattern needs text to match, which a field that create adds does not have',
    mode !== 'replace' &&
      (pattern || delimiter) &&
      `mode: ${mode} is for a map or a list, and ${pattern ? 'pattern' : 'delimiter'} for part of a text`,
    mode !== 'replace' &&
      !delimiter &&
      index &&
      `index counts the pieces of a delimiter, and mode: ${mode} has none (mode: prepend adds at the front)`,
    (mode === 'merge' || mode === 'patch') && type && `type: ${type} makes a scalar, which mode: ${mode} cannot merge`,
    key && create && 'key renames a field that is there, and create adds one that is not',
    key && mode !== 'replace' && `key writes a text, and mode: ${mode} a map or a list`,
    key && type && type !== 'string' && `a key is always a string, so it cannot have type: ${type}`,
  ];
  for (const conflict of conflicts) if (conflict) node.mistake(`${conflict}; use one of them`);
}

const options = described(
  'How to write the fields.',
  refined(object(OPTIONS), (fields, node) => (checkOptions(fields, node), withPart(fields, node))),
);

function refuseWholePod(paths: readonly FieldPath[], node: ConfigNode): void {
  if (paths.some(({ segments }) => segments.at(-1)!.type === 'pod')) {
    node.mistake('"$pod" must be followed by a field, such as spec.containers, unless it is merged or patched');
  }
}

export const target = refined(
  object(
    {
      ...SCOPE_FIELDS,
      fieldPaths: described('The fields to write; metadata.name if omitted.', fieldPaths),
      options,
      allowEmpty,
    },
    { required: ['select'] },
  ),
  ({ select, reject = [], fieldPaths: paths = [], options: given, ...rest }, node): ReplacementTarget | undefined => {
    const deep = given?.create && paths.find(({ segments }) => segments.some(({ type }) => type === 'deep'));
    if (deep) {
      node.mistake(
        `create cannot tell at which depth to add the field of ${JSON.stringify(deep.text)}; spell out the path in place of "**"`,
      );
    }
    if (given?.mode !== 'merge' && given?.mode !== 'patch') refuseWholePod(paths, node);
    if (given?.key && paths.length === 0) node.mistake('key needs fieldPaths, to say which keys to write');
    const item = given?.key && paths.find(({ segments }) => segments.at(-1)!.type === 'match');
    if (item) node.mistake(`key writes the key of a map, and ${JSON.stringify(item.text)} ends at an item of a list`);
    return (
      select && {
        at: node.at,
        select,
        reject,
        allowEmpty: rest.allowEmpty ?? given?.allowEmpty,
        paths: paths.length > 0 ? paths : [DEFAULT_PATH],
        options: given ?? {},
      }
    );
  },
);

const WHOLE = 'remove takes away whole fields; to take away part of a text, write "" with a replacement';

export const removal = refined(
  object(
    {
      ...SCOPE_FIELDS,
      fieldPaths: described('The keys and list items to remove.', fieldPaths),
      options: described(
        'How to find them.',
        object(
          {
            optional,
            allowEmpty,
            encoding: described('base64: the path goes on into a field that holds base64.', choice(['base64', 'none'])),
          },
          {
            hints: { pattern: WHOLE, delimiter: WHOLE, create: 'there is no sense in creating what is to be removed' },
          },
        ),
      ),
      allowEmpty,
    },
    { required: ['select', 'fieldPaths'] },
  ),
  ({ select, reject = [], fieldPaths: paths, options: given = {}, ...rest }, node): FieldsTarget | undefined => {
    refuseWholePod(paths ?? [], node);
    if (paths?.length === 0 && node.reading.mistakes.length === 0) {
      node.mistake('needs at least one entry in fieldPaths');
    }
    return (
      select &&
      paths && { at: node.at, select, reject, paths, options: given, allowEmpty: rest.allowEmpty ?? given.allowEmpty }
    );
  },
);
