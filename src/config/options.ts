import { compileRegex, SyntaxMistake } from '../resource/text/regex.js';
import type { TargetOptions } from '../steps/replace/replacement.js';
import { choice, described, flag, integer, object, refined, text, type OutputsOf } from './shape.js';
import type { ConfigNode } from './node.js';

const SHARED = {
  delimiter: described('Splits the text at this, so that only one piece is read or written.', text),
  index: described('Which piece, from 0. In a target, a negative one prepends and one past the end appends.', integer),
  pattern: described(
    'An RE2 regex. A source gives its first match; a target has every match replaced. With a group, only the first group.',
    refined(text, (value) => {
      if (value === '') throw new SyntaxMistake('must not be empty');
      return compileRegex(value);
    }),
  ),
  encoding: described(
    'base64: a source is decoded first; a target field holds base64. none: the value is used as it is.',
    choice(['base64', 'none']),
  ),
  create: described('Adds a target field that is missing. It has no effect on a source.', flag),
};

const TARGET = {
  ...SHARED,
  optional: described("Skips resources that lack the field, or the pattern's match.", flag),
  type: described(
    'Forces the written type. json and yaml serialise the value into a string.',
    choice(['string', 'integer', 'number', 'boolean', 'json', 'yaml']),
  ),
  mode: described(
    'merge: deep-merges into a map. append: adds to a list unless already there.',
    choice(['replace', 'merge', 'append']),
  ),
};

function toOptions({ delimiter, index, pattern, ...rest }: OutputsOf<typeof TARGET>, node: ConfigNode): TargetOptions {
  if (pattern && delimiter) node.mistake('pattern and delimiter each pick a part of the text; use one of them');
  else if (pattern && index !== undefined) {
    node.mistake(
      'index counts the pieces of a delimiter, and means nothing to a pattern; put a group around the part instead',
    );
  }
  return { ...rest, part: pattern ? { pattern } : delimiter ? { delimiter, index: index ?? 0 } : undefined };
}

export const sourceOptions = described(
  'How to read the source.',
  refined(
    object(SHARED, {
      hints: {
        optional: 'give the source a default instead',
        type: 'it belongs in the options of a target',
        mode: 'it belongs in the options of a target',
      },
    }),
    toOptions,
  ),
);

export const targetOptions = described(
  'How to write the fields.',
  refined(object(TARGET), (fields, node) => {
    const { create, optional, pattern, delimiter, type, mode = 'replace' } = fields;
    if (create && optional) node.mistake('create adds a missing field and optional skips it; use one of them');
    if (create && pattern) {
      node.mistake('pattern needs text to match, which a field that create adds does not have; use one of them');
    }
    if (mode !== 'replace' && (pattern || delimiter)) {
      node.mistake(
        `mode: ${mode} is for a map or a list, and ${pattern ? 'pattern' : 'delimiter'} for part of a text; use one of them`,
      );
    }
    if (mode === 'merge' && type) {
      node.mistake(`type: ${type} makes a scalar, which mode: merge cannot merge; use one of them`);
    }
    return toOptions(fields, node);
  }),
);
