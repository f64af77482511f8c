// An entry has only a secret's length, so it cannot see that two texts of that length have changed places.
// The run's result shows it: a secret is written to one of the places, and it stood in another.
import { fail } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { textOf } from '../../yaml/value.js';
import type { Entry } from '../annotation.js';
import { parseAddress } from '../entries/address.js';
import { groupBy } from '../entries/groups.js';
import { hasMarks, hasTouchingMarks } from '../entries/marks.js';
import { reading, sideOf, SpotFinder, type Spot } from '../entries/spots.js';
import type { Undoing } from './input.js';
import type { Located } from './locate.js';

/** `written` has the positions in `before` that the config wrote. */
function haveMoved(before: readonly string[], after: readonly string[], written: ReadonlySet<number>): boolean {
  const changed = after.filter((text, position) => text !== before[position]);
  if (before.length !== after.length || changed.length === 0) return false;
  const unwritten = new Set(before.filter((_, position) => !written.has(position)));
  return changed.some((text) => unwritten.has(text)) || before.toSorted().join() === after.toSorted().join();
}

/** Two edits that cancel out in length move a secret within its text. A short one may stand there by chance. */
function hasShifted({ entry, text, hidden }: Located, after: readonly Spot[]): boolean {
  const written = after.length === 1 ? reading(after[0]!, sideOf(entry, 'now')!)!.hidden : [];
  const aligned = new Set(hidden);
  return written.some((each) => each.length >= 4 && !aligned.has(each) && textOf(text).includes(each));
}

/** The entries whose secrets seem to have been moved by hand. `result` is what the config now makes of the resource. */
export function movedSecrets({ changed, findings }: Undoing, result: Resource): Entry[] {
  const secret = findings.filter(({ entry, state }) => state === 'intact' && hasMarks(entry.now));
  if (secret.length === 0) return [];
  const [before, after] = [new SpotFinder(changed), new SpotFinder(result.object)];
  const groups = groupBy(secret, ({ entry: { path, of, now } }) => JSON.stringify([path, of, now]));
  return [...groups.values()].flatMap((group) => {
    const entries = [...new Set(group.map(({ entry }) => entry))];
    const entry = entries[0]!;
    const spotsIn = (finder: SpotFinder): readonly Spot[] =>
      finder.spotsOf(entry, parseAddress(entry.path)!).saying(entry);
    const textsIn = (finder: SpotFinder): string[] => spotsIn(finder).map(({ value }) => JSON.stringify(value));
    const isMoved = entry.which
      ? haveMoved(textsIn(before), textsIn(after), new Set(entries.flatMap(({ which = [] }) => which)))
      : hasTouchingMarks(entry.now) && hasShifted(group[0]!, spotsIn(after));
    return isMoved ? entries : [];
  });
}

export function secretMoved(resource: Resource, { path }: Entry): Error {
  return fail(
    'a secret that this config writes here stands in another place than the history says, so it may have been moved by hand. If so, undo that edit or use --edits=keep. If only the values have changed, use --edits=overwrite',
    { resource, field: path },
  );
}
