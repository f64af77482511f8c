import type { Report } from '../../report/report.js';
import { showValue } from '../../report/wording.js';
import { compileGlob } from '../../resource/text/regex.js';
import { IGNORE_KEYS, type IgnoreEntry } from './options.js';

type Subject = Omit<IgnoreEntry, 'at'>;

/** A path into a schema that leaves out the `^`. The paths of the CRD's own fields never have one. */
const LACKS_ROOT = /^(?!spec\.(?:scope|versions|names\.kind)$)[\w.]/;

/** These are no file paths, so `*` matches a slash too. */
function flattened(text: string): string {
  return text.replaceAll('/', '\0');
}

/** A path that is pasted from a message matches itself, though it may hold brackets. */
function globTest(glob: string): (text: string) => boolean {
  const matches = compileGlob(flattened(glob));
  return (text) => text === glob || glob === '*' || matches(flattened(text));
}

export class IgnoreList {
  /** How many findings the list has accepted so far. */
  accepted = 0;
  private readonly tests: ReadonlyMap<IgnoreEntry, ((subject: Subject) => boolean)[]>;
  private readonly used = new Set<IgnoreEntry>();

  constructor(entries: readonly IgnoreEntry[]) {
    const testsOf = (entry: IgnoreEntry): ((subject: Subject) => boolean)[] =>
      IGNORE_KEYS.filter((key) => entry[key] !== undefined).map((key) => {
        const matches = globTest(entry[key]!);
        return (subject) => matches(subject[key] ?? '');
      });
    this.tests = new Map(entries.map((entry) => [entry, testsOf(entry)]));
  }

  /** Every entry that matches counts as used. */
  accepts(subject: Subject): boolean {
    const matching = [...this.tests].filter(([, tests]) => tests.every((test) => test(subject)));
    for (const [entry] of matching) this.used.add(entry);
    if (matching.length > 0) this.accepted++;
    return matching.length > 0;
  }

  warnOfUnused(report: Report): void {
    for (const entry of this.tests.keys()) {
      if (this.used.has(entry)) continue;
      const globs = IGNORE_KEYS.flatMap((key) => (entry[key] === undefined ? [] : `${key}: ${showValue(entry[key])}`));
      const hint = LACKS_ROOT.test(entry.path ?? '') ? '; a path in a schema starts with "^."' : '';
      report.add('warning', `the entry {${globs.join(', ')}} of ignore matches no finding${hint}`, { at: entry.at });
    }
  }
}
