// The string functions of Flux and clusterctl. Each refuses the inputs for which theirs gives a wrong value.
import { Refusal } from '../../../edit/refusal.js';
import { matchingPrefixes } from './glob.js';

function countedInBytes(text: string): string {
  if (Buffer.byteLength(text) > text.length) throw new Refusal('it counts bytes, and the value is not ASCII');
  return text;
}

function withCase(value: string, operator: string): string {
  if (operator === '^,' || operator === ',^') return value;
  return value.replace(operator.length === 1 ? /^./su : /./gsu, (letter) => {
    const changed = operator.startsWith('^') ? letter.toUpperCase() : letter.toLowerCase();
    if (changed.length === letter.length) return changed;
    // Go changes one letter at a time, and this is the common one that has no single capital.
    if (letter === 'ß') return letter;
    throw new Refusal('the value has a letter whose other case is several letters');
  });
}

function substring(value: string, args: readonly string[]): string {
  if (!args.every((each) => /^[-+]?\d{1,18}$/.test(each))) throw new Refusal('its offset and length must be integers');
  const [offset = 0, length = Infinity] = args.map(Number);
  if (length < 0) throw new Refusal('its length is negative');
  if (offset < -value.length) throw new Refusal('its offset lies before the start of the value');
  // Characters that lie beyond the counted part do not matter.
  countedInBytes(offset < 0 ? value.slice(offset) : value.slice(0, length === Infinity ? offset : offset + length));
  return value.slice(offset).slice(0, length);
}

function trimmed(value: string, operator: string, glob: string): string {
  const atEnd = operator.startsWith('%');
  if (atEnd && /[[\\]/.test(glob)) throw new Refusal('a class or an escape does not work in the pattern of a suffix');
  // They try the pattern on runs of bytes, so a wildcard at its inner end can take half of a character.
  const splitsCharacters = /[?[]/.test(glob) || (atEnd ? glob.startsWith('*') : glob.endsWith('*'));
  const inOrder = (text: string): string[] => (atEnd ? Array.from(text).toReversed() : Array.from(text));
  const characters = inOrder(splitsCharacters ? countedInBytes(value) : value);
  const length = matchingPrefixes(characters, inOrder(glob).join('')).at(operator.length === 1 ? 0 : -1);
  return inOrder(characters.slice(length).join('')).join('');
}

function replaced(value: string, operator: string, sought: string, replacement: string): string {
  if (sought === '') throw new Refusal('the text to replace is empty');
  if (operator === '/') return value.replace(sought, () => replacement);
  if (operator === '//') return value.replaceAll(sought, () => replacement);
  const atStart = operator === '/#';
  if (!(atStart ? value.startsWith(sought) : value.endsWith(sought))) return value;
  if (replacement === '') {
    throw new Refusal(`with no new text it would do nothing; remove it with "${operator[1]}" alone`);
  }
  return atStart ? replacement + value.slice(sought.length) : value.slice(0, -sought.length) + replacement;
}

/** For every form but those with a default. */
export function applyOperator(operator: string, value: string, args: readonly string[]): string {
  if (operator === '') return value;
  if (operator === 'length') return String(countedInBytes(value).length);
  if (operator === ':') return substring(value, args);
  if (/^[,^]/.test(operator)) return withCase(value, operator);
  if (args[0]!.includes('\n')) throw new Refusal('its pattern is broken over two lines when the resource is printed');
  return operator.startsWith('/') ? replaced(value, operator, args[0]!, args[1]!) : trimmed(value, operator, args[0]!);
}
