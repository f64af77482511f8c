// What Kubernetes makes of an unquoted scalar, and so when a string needs quotes.
import { RawScalar, type Scalar } from './value.js';

const WORDS = new Map<string, Scalar | null>([
  ['true', true],
  ['false', false],
  ['', null],
  ['~', null],
  ['null', null],
  ['Null', null],
  ['NULL', null],
]);
for (const [json, words] of [
  ['true', 'y Y yes Yes YES on On ON True TRUE'],
  ['false', 'n N no No NO off Off OFF False FALSE'],
] as const) {
  for (const word of words.split(' ')) WORDS.set(word, new RawScalar(word, 'boolean', json));
}

const SMALL_INTEGER = /^[1-9]\d{0,14}$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FRACTION = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?$/i;

export function readPlain(text: string): Scalar | null {
  const first = text.charCodeAt(0);
  // From "+" to "9": signs, the dot and digits.
  if (first >= 0x2b && first <= 0x39) return readNumber(text) ?? text;
  if (text.length > 5) return text;
  const word = WORDS.get(text);
  return word === undefined ? text : word;
}

/** `int` for `!!int`, however it is spelled; undefined for an application's own tag. */
export function standardName(tag: string): string | undefined {
  return /^!(?:!|<tag:yaml\.org,2002:)(\w+)>?$/.exec(tag)?.[1];
}

/** Any tag but those of numbers, booleans and null makes a string. */
export function readTagged(text: string, tag: string): Scalar | null {
  const name = standardName(tag);
  if (name === 'binary') return Buffer.from(text, 'base64').toString();
  return /^(?:int|float|bool|null)$/.test(name ?? '') ? readPlain(text) : text;
}

function readNumber(text: string): number | RawScalar | undefined {
  if (SMALL_INTEGER.test(text)) return Number(text);
  // After a leading dot, Go takes underscores only between digits.
  if (text[0] === '.' && /\D_|_\D|_$/.test(text)) return undefined;
  const bare = text.replaceAll('_', '');
  const integer = INTEGER.exec(bare.replace(/^0b([-+])/, '$10b'));
  const number = Number(bare);
  if (integer) {
    if (Number.isSafeInteger(number) && String(number) === text) return number;
    if (JSON_NUMBER.test(text)) return new RawScalar(text, 'integer', text);
    const sign = integer[1]!;
    const size = BigInt(integer[2]!.replace(/^0(?=\d)/, '0o'));
    // Past 64 bits it is a decimal fraction, or text.
    const fits = size < (sign === '' ? 2n ** 64n : 2n ** 63n + (sign === '-' ? 1n : 0n));
    if (fits) return new RawScalar(text, 'integer', (sign === '-' ? '-' : '') + size);
  }
  if (NOT_FINITE.test(text)) return new RawScalar(text, 'number', JSON.stringify(text));
  if (!FRACTION.test(bare) || !Number.isFinite(number)) return undefined;
  if (!Number.isInteger(number) && String(number) === text) return number;
  return new RawScalar(text, 'number', JSON_NUMBER.test(text) ? text : String(number));
}

export function typeOf(scalar: Scalar): 'string' | 'integer' | 'number' | 'boolean' {
  if (scalar instanceof RawScalar) return scalar.type;
  if (typeof scalar === 'number') return Number.isInteger(scalar) ? 'integer' : 'number';
  return typeof scalar === 'string' ? 'string' : 'boolean';
}

/** `yes`, `on` and the like: booleans to Kubernetes, but words to kustomize and to YAML 1.2. */
export function isBooleanWord(scalar: Scalar): boolean {
  return scalar instanceof RawScalar && scalar.type === 'boolean' && scalar.text.toLowerCase() !== scalar.json;
}

// Strings to Kubernetes, but not to every program on the way there: dates, base 60, huge exponents, `<<`.
const TYPED_ELSEWHERE =
  /^(?:[-+]?[\d_]*(?:\.[\d_]*)?(?:e[-+]?[\d_]+)?|[-+]?0_*[xob][-+\da-f_]+|[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?|\d{4}-\d\d?-\d\d?(?:[t ].*)?|=|<<)$/i;
const SYNTAX = /^[\s!"#%&'*,:>?@[\]`{|}]|^-\s|^---|^\.\.\.|[\s:]$|:\s|\s#|[\t\n]/;
const FLOW_SYNTAX = /[,:?[\]{}]/;
// oxlint-disable-next-line no-control-regex -- these are the characters that only an escape can carry
const NEEDS_ESCAPE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\p{Surrogate}]/u;

export function needsEscape(text: string): boolean {
  return NEEDS_ESCAPE.test(text);
}

/** Most keys, names and paths. No number, date or syntax starts with a letter, but for an exponent such as `e1`. */
const WORD = /^(?![eE][-+\d_])[a-zA-Z][\w./-]*$/;

export function canBePlain(text: string, inFlow: boolean): boolean {
  if (WORD.test(text)) return readPlain(text) === text;
  if (SYNTAX.test(text) || needsEscape(text) || (inFlow && FLOW_SYNTAX.test(text))) return false;
  return readPlain(text) === text && !TYPED_ELSEWHERE.test(text);
}

/** Valid both as YAML and as JSON. Go reads some characters that JSON leaves raw as line breaks. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
