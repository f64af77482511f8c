// The filters of `${name|filter}`.
import { Refusal } from '../edit/refusal.js';
import { didYouMean } from '../report/wording.js';
import { SyntaxMistake } from '../resource/text/regex.js';

export interface Filter {
  /** As it is written. */
  readonly text: string;
  apply(text: string): string;
}

const SLUG_LENGTH = 40;
const LONGEST_DNS_LABEL = 63;
const DIGEST_LENGTH = 6;

/** A DNS label. One that is cut ends in a digest of the whole text, so that long names which begin alike stay apart. */
function slug(text: string, longest: number): string {
  if (text === '') throw new Refusal('an empty text has no slug');
  const withoutAccents = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  const whole = (withoutAccents.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-');
  if (whole !== '' && whole.length <= longest) return whole;
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  const digest = createHash('sha256').update(text).digest('hex').slice(0, Math.min(DIGEST_LENGTH, longest));
  const head = whole.slice(0, Math.max(longest - DIGEST_LENGTH - 1, 0)).replace(/-$/, '');
  return head === '' ? digest : `${head}-${digest}`;
}

/** Leaves only RFC 3986's unreserved characters, so the result is safe in any part of a URL. */
function urlencode(text: string): string {
  return text.replace(/[^\w.~-]+/g, (run) => Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'));
}

const FILTERS = new Map<string, Filter['apply']>([
  ['lower', (text) => text.toLowerCase()],
  ['upper', (text) => text.toUpperCase()],
  ['urlencode', urlencode],
  ['slug', (text) => slug(text, SLUG_LENGTH)],
]);

export function isFilterName(text: string): boolean {
  return FILTERS.has(text) || /^slug:\d+$/.test(text);
}

export function parseFilter(text: string): Filter {
  const apply = FILTERS.get(text);
  if (apply) return { text, apply };
  if (!text.startsWith('slug:')) {
    const names = [...FILTERS.keys()];
    throw new SyntaxMistake(`has an unknown filter${didYouMean(text, names) || `; there are ${names.join(', ')}`}`);
  }
  const longest = isFilterName(text) ? Number(text.slice('slug:'.length)) : 0;
  if (longest < 1 || longest > LONGEST_DNS_LABEL) {
    throw new SyntaxMistake(`needs a length from 1 to ${LONGEST_DNS_LABEL} after "slug:"`);
  }
  return { text, apply: (value) => slug(value, longest) };
}

export function applyFilters(text: string, filters: readonly Filter[]): string {
  return filters.reduce((filtered, { apply }) => apply(filtered), text);
}
