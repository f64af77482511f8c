// What the tool reads once values are pasted into its YAML. Where that would lose part of a value, the run stops.
import { Refusal } from '../../../edit/refusal.js';
import { showValue } from '../../../report/wording.js';
import type { Style } from '../../../resource/styles.js';
import { YamlError } from '../../../yaml/error.js';
import { endOf, isBlockScalar } from '../../../yaml/extent.js';
import { parse } from '../../../yaml/parse.js';
import { canBePlain, readPlain } from '../../../yaml/scalar.js';
import { NONE } from '../../../yaml/tape.js';
import { MAPPING, type Tree } from '../../../yaml/tree.js';
import { isCollection, isList, isMapping, mapValues, RawScalar, type Value } from '../../../yaml/value.js';
import { losesSpelling } from '../spelling.js';

/** What must not be in a value that is pasted into a scalar of each style. */
const UNSAFE: Partial<Record<Style, RegExp>> = { single: /'/, double: /["\\]/ };
const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
const KEY = 'key: ';
/** It is plain however YAML reads it. */
const SIMPLE = /^[\w./+][\w./+-]*$/;

function parseField(source: string): Tree {
  try {
    return parse(`${KEY}${source}\n`);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    // The parser's own words may quote the text.
    throw new Refusal('with its values pasted in, the field is not valid YAML');
  }
}

function readUnquoted(source: string): Value {
  if (source === '' || SIMPLE.test(source) || canBePlain(source, false)) return readPlain(source);
  const tree = parseField(source);
  const node = tree.field(tree.roots[0]!, 'key');
  if (tree.properties.size > 0 || isBlockScalar(tree, node)) {
    throw new Refusal('the filled text starts with "&", "!", "|" or ">", which YAML would take for its own syntax');
  }
  if (tree.start(node) === NONE || tree.text.slice(endOf(tree, node)).trim() !== '') {
    throw new Refusal('the filled text has a "#" that YAML would take for a comment');
  }
  for (let inner = node; inner < tree.next(node); inner++) {
    if (tree.type(inner) !== MAPPING) continue;
    for (const key of tree.children(inner).filter((_, index) => index % 2 === 0)) {
      if (!tree.isCollection(key)) keyOf(tree.value(key));
      else throw new Refusal('the filled text has a map or a list as a key');
    }
  }
  return tree.value(node);
}

/** `source` is the printed scalar after substitution, and `pasted` what came from variables. */
export function readBack(source: string, style: Style, pasted: readonly string[]): Value {
  // A variable often ends in a line break, which is harmless at the end of an unquoted field.
  const lastLine = style === 'plain' && source.endsWith(pasted.at(-1) ?? '') && /^[^\n]*\n+$/.test(source);
  const values = lastLine ? pasted.with(-1, pasted.at(-1)!.replace(/(?<!\n)\n+$/, '')) : pasted;
  if (values.some((value) => LINE_BREAK.test(value))) {
    throw new Refusal('a value has a line break, which would be pasted into the YAML with no indentation');
  }
  if (values.some((value) => UNSAFE[style]?.test(value))) {
    throw new Refusal(
      `a value has a quote or a backslash, which would be pasted unescaped into a ${style}-quoted string`,
    );
  }
  if (style !== 'plain' && style !== 'tagged') {
    const tree = parseField(source);
    if (tree.valueAt(tree.roots[0]!, ['key']) === undefined) throw new Refusal('the filled field is not valid YAML');
    return tree.valueAt(tree.roots[0]!, ['key'])!;
  }
  const filled = lastLine ? source.replace(/(?<!\n)\n+$/, '') : source;
  const trimmed = filled.replace(/^[ \t\n]+|(?<![ \t\n])[ \t\n]+$/g, '');
  if (trimmed !== filled && values.some((value) => /^[ \t]|[ \t]$/.test(value))) {
    throw new Refusal('a value starts or ends with a space, which an unquoted field would lose');
  }
  const value = readUnquoted(trimmed);
  if (style === 'tagged' && isCollection(value)) throw new Refusal('the field has a tag, and would be a map or a list');
  return style === 'tagged' && typeof value !== 'string' ? trimmed : value;
}

function refuseRespelling({ text, type }: RawScalar): never {
  const [what, plainly] = type === 'boolean' ? ['a boolean', 'true or false'] : ['a number', 'it in its shortest form'];
  throw new Refusal(
    `unquoted, ${showValue(text)} would be read as ${what}; write ${plainly} if that is meant, or put quotes into the value`,
  );
}

/** Keys end up as strings, so only what is spelled as it is read survives. */
export function keyOf(value: Value): string {
  if (value instanceof RawScalar) refuseRespelling(value);
  if (value === null || isCollection(value)) throw new Refusal('the filled key is null, a map or a list');
  return String(value);
}

/** In JSON's spelling. `takes` is the type that a schema gives the field, which says whether `0644` or `no` is meant so. */
export function normalised(value: Value, takes?: string): Value {
  if (isList(value)) return value.map((item) => normalised(item));
  if (isMapping(value)) return mapValues(value, (item) => normalised(item));
  if (!(value instanceof RawScalar)) return value;
  const read: unknown = JSON.parse(value.json);
  if (typeof read === 'string') throw new Refusal('unquoted, the filled text is a number that JSON does not have');
  if (value.type === 'integer' && !Number.isSafeInteger(read)) {
    throw new Refusal('unquoted, the filled text is a number too large to keep its digits; put quotes into the value');
  }
  const isMeant =
    value.type === 'boolean' ? takes === 'boolean' : ['integer', 'number', 'quantity'].includes(takes ?? '');
  // Nobody writes these for anything but a number.
  const isPlainlyNumeric = takes !== 'string' && /^[-+]?(?:0[xob][\da-f_]+|[1-9][\d_]*|\.\d*[1-9])$/i.test(value.text);
  if (losesSpelling(value) && !isMeant && !isPlainlyNumeric) refuseRespelling(value);
  return read as number | boolean;
}
