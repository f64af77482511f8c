import { fail } from '../report/report.js';
import type { Mapping } from '../yaml/value.js';

const ASSIGNMENT = /^\s*(?:export\s+)?[\w.-]+\s*=/;
/** Tools disagree on whether this starts a comment. */
const BARE_HASH = /^[^=]*=\s*(?:[^\s"'`#][^#]*)?(?<!\s)#/;

/** `.env`, `prod.env` and `.env.prod`. */
export function isEnvFile(file: string): boolean {
  return /\.env$|(?:^|[\\/])\.env\.(?!ya?ml$|json$)[^\\/]+$/i.test(file);
}

/** The library passes over what it cannot read, so each line is checked to have counted. */
export function parseEnvFile(text: string, file: string): Mapping {
  const { parse } = require('dotenv') as typeof import('dotenv');
  const plain = text.replace(/^\ufeff/, '');
  const values = parse(plain);
  const continued = new Set(Object.values(values).flatMap((value) => value.split('\n').slice(1)));
  for (const [index, line] of plain.split(/\r\n?|\n/).entries()) {
    if (/^\s*(?:#|$)/.test(line) || continued.has(line) || continued.has(line.replace(/["'`]\s*(?:#.*)?$/, ''))) {
      continue;
    }
    const subject = { at: () => `${file}:${index + 1}`, file };
    if (!ASSIGNMENT.test(line)) throw fail('not a valid .env file: this line is not NAME=VALUE', subject);
    if (BARE_HASH.test(line)) {
      throw fail(
        'this "#" could be text or start a comment; quote the value, or put a space before the comment',
        subject,
      );
    }
    if (/^[^=]*=\s*".*\\["\\]/.test(line)) {
      throw fail('tools disagree on what a backslash means here; put the value in single quotes', subject);
    }
    const quote = /^[^=]*=\s*(["'`])/.exec(line)?.[1];
    if (quote && values[/[\w.-]+(?=\s*=)/.exec(line)![0]]!.startsWith(quote)) {
      throw fail('not a valid .env file: a quote is not closed', subject);
    }
  }
  return values;
}
