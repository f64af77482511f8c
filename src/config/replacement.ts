import type { Replacement } from '../steps/replace/replacement.js';
import { child, isList } from '../yaml/value.js';
import { includedDocuments } from './include.js';
import { described, list, object, refined, text, type InputsOf, type Shape } from './shape.js';
import { literal, literalSource, SOURCE_FIELDS, sourceOrTemplate } from './source.js';
import { target } from './target.js';

const FIELDS = {
  ...SOURCE_FIELDS,
  sourceValue: described('The value itself: any YAML value.', literal),
  targets: described('Where the value goes.', list(target)),
  path: described('A file or glob that holds replacements, in place of the other keys.', text),
};

const entry: Shape<InputsOf<typeof FIELDS>, Replacement[]> = refined(
  object(FIELDS, { hints: { target: 'did you mean "targets"?' } }),
  (fields, node) => {
    const { path, targets } = fields;
    if ('path' in fields) {
      if (node.reading.included) return node.mistake('a file of replacements cannot name another with path');
      if (Object.keys(fields).length > 1) {
        return node.mistake('path stands alone; the other keys go in the file that it names');
      }
      return path === undefined
        ? undefined
        : includedDocuments(path, node).flatMap((root) => (isList(root.value) ? replacements : entry).read(root) ?? []);
    }
    const from =
      sourceOrTemplate(fields, node, ['source', 'sourceValue', 'sources']) ??
      (fields.sourceValue && literalSource('sourceValue', fields.sourceValue, node));
    const written = child(node.value, 'targets');
    if (!('targets' in fields) || (isList(written) && written.length === 0 && !node.reading.included)) {
      node.mistake('needs at least one entry in targets');
    }
    return from && targets && [{ at: node.at, from, targets }];
  },
);

export const replacements: Shape<readonly InputsOf<typeof FIELDS>[], Replacement[]> = described(
  'Copies values into fields. They run in order, and each sees what the earlier ones wrote.',
  refined(list(entry), (entries) => entries.flat()),
);

/** A negative index puts a piece in front. */
export function onlyOverwrites({ targets }: Replacement): boolean {
  return targets.every(
    ({ options: { create, key, mode = 'replace', part } }) =>
      !create && !key && mode === 'replace' && !(part && 'index' in part && part.index < 0),
  );
}
