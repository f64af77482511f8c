// Says why a field path reached nothing, and what might.
import { lineFinder } from '../yaml/lines.js';
import { isCollection, isList, type Mapping, type Value } from '../yaml/value.js';
import { showPath } from '../report/report.js';
import { isSecretField } from '../secrets/secret-fields.js';
import { describeType, didYouMean, listSome, plural, showValue } from '../report/wording.js';
import { fromBase64 } from '../resource/text/base64.js';
import { escapeRegex, SyntaxMistake } from '../resource/text/regex.js';
import { isListPosition, type FieldPath, type Match } from '../resource/paths/field-path.js';
import { formatAt } from '../resource/paths/place.js';
import type { Miss } from './found.js';
import { hasDottedKeys } from './key-value-path.js';
import { matchedTexts } from './list-match.js';

/** `object` is what was searched; without one, it was a file or a variable, which may be secret as a whole. */
export function describeMiss(miss: Miss, path: FieldPath, object: Mapping | undefined): string {
  const { segment, value, unreadable } = miss;
  const sensitive = !object || isSecretField(object, miss.path);
  const holder = showPath(miss.path, object) || 'it';
  if (segment.type === 'pod') return 'it has no pod or pod template';
  if (unreadable) {
    return `${holder} is not ${formatAt(miss) ? `a valid .${formatAt(miss)} file` : 'valid JSON or YAML'} (line ${lineFinder(value as string)(unreadable.offset)} of it${sensitive ? '' : `: ${unreadable.message}`}); options.pattern changes text of other formats`;
  }
  if (typeof value === 'string') {
    if (/^(?:labels|annotations)$/.test(String(miss.path.at(-2))) && !value.includes(':')) {
      return `${holder} is a string; a key with dots is written "[a.b]"`;
    }
    const looksEncoded = sensitive && value !== '' && fromBase64(value) !== undefined;
    return `${holder} is a string that holds no JSON or YAML map or list; ${looksEncoded ? 'if it is base64, set options.encoding' : 'options.pattern changes part of a text'}`;
  }
  if (!isCollection(value)) return `${holder} is ${value === undefined ? 'absent' : describeType(value)}`;
  if (path.segments.some(({ type }) => type === 'deep') && segment.type === 'key' && !path.text.endsWith(segment.key)) {
    return 'nothing matches at any depth';
  }
  if (segment.type === 'match') {
    return isList(value)
      ? `${holder} ${describeUnmatched(value, segment, sensitive)}`
      : `${holder} is a map, not a list`;
  }
  if (segment.type !== 'key') return `${holder} is empty`;
  if (isList(value)) {
    return isListPosition(segment.key)
      ? `${holder} has ${plural(value.length, 'item')}`
      : `${holder} is a list: go on with an index, "*" or "[key=value]"`;
  }
  const hint =
    keyValueHint(miss, segment.key, object) ??
    (sensitive && miss.inside ? '' : suggestKey(value, segment.key, path.text));
  return `${holder} has no key ${JSON.stringify(segment.key)}${hint}`;
}

function keyValueHint({ inside, path, value }: Miss, key: string, object: Mapping | undefined): string | undefined {
  if (!inside?.format) return undefined;
  const isBase64 = path[0] === 'binaryData' || (path[0] === 'data' && object?.kind === 'Secret');
  if (isBase64 && !inside.decoded) return '; this file is base64, so set options.encoding to base64';
  const dots = key.split('.').length - 1;
  if (inside.format !== 'ini' || dots === 0) return undefined;
  if (dots > 1) return '; where a section or a key has dots, "[section].[key]" says which is which';
  return hasDottedKeys(value as Mapping)
    ? `; write "[${key}]" for a new key with a dot, or add a new section with mode: merge`
    : undefined;
}

function suggestKey(mapping: Mapping, key: string, pathText: string): string {
  const dotted = Object.keys(mapping).find((each) => each.startsWith(`${key}.`) && pathText.includes(each));
  return dotted ? `; a key with dots is written "[${dotted}]"` : didYouMean(key, Object.keys(mapping));
}

function describeUnmatched(list: readonly Value[], match: Match, sensitive: boolean): string {
  const { key, text, literal } = match;
  const none = `has no item ${key === '' ? 'that' : `whose ${key}`} ${literal === undefined ? 'matches' : 'is'} ${JSON.stringify(literal ?? text)}`;
  if (literal === undefined) {
    const regex = match.regex();
    return `${none}; ${regex instanceof SyntaxMistake ? regex.message : 'only plain text or "^text$" can be created'}`;
  }
  if (sensitive) return none;
  const texts = matchedTexts(list, match).filter((each) => each !== undefined);
  const containing = texts.filter((each) => each.includes(literal));
  if (containing.length === 0) return none + didYouMean(literal, texts);
  return `${none}. Plain text must match whole; to take ${listSome(containing, showValue)}, write the regex [${key}=.*${escapeRegex(literal)}.*]`;
}
