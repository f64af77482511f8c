import type { Part } from '../edit/part.js';
import { compileRegex, SyntaxMistake } from '../resource/text/regex.js';
import type { ConfigNode } from './node.js';
import { choice, described, flag, integer, object, refined, text, type OutputsOf } from './shape.js';

export const regex = refined(text, (value) => {
  if (value === '') throw new SyntaxMistake('must not be empty');
  return compileRegex(value);
});

/** What sources and targets both take. */
export const PART_OPTIONS = {
  delimiter: described('Splits the text at this, so that only one piece is read or written.', text),
  index: described('Which piece, from 0. In a target, a negative one prepends and one past the end appends.', integer),
  pattern: described(
    'An RE2 regex. A source gives its first match; a target has every match replaced. With a group, only the first group.',
    regex,
  ),
  encoding: described(
    'base64: a source is decoded first; a target field holds base64. none: the value is used as it is.',
    choice(['base64', 'none']),
  ),
  create: described('Adds a target field that is missing. It has no effect on a source.', flag),
};

export function withPart<T extends OutputsOf<typeof PART_OPTIONS>>(
  fields: T,
  node: ConfigNode,
): T & { readonly part?: Part } {
  const { delimiter, index, pattern } = fields;
  if (pattern && delimiter) node.mistake('pattern and delimiter each pick a part of the text; use one of them');
  else if (pattern && index !== undefined) {
    node.mistake(
      'index counts the pieces of a delimiter, and means nothing to a pattern; put a group around the part instead',
    );
  }
  return { ...fields, part: pattern ? { pattern } : delimiter ? { delimiter, index: index ?? 0 } : undefined };
}

export const sourceOptions = described(
  'How to read the source.',
  refined(
    object(
      {
        ...PART_OPTIONS,
        format: described('yaml: reads the text as a YAML or JSON map or list.', choice(['yaml'])),
        optional: described('If the source is absent, nothing is written.', flag),
      },
      { hints: { type: 'it belongs in the options of a target', mode: 'it belongs in the options of a target' } },
    ),
    withPart,
  ),
);
