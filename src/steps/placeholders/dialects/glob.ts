// The globs of `${V#glob}`: `*`, `?`, classes and escapes.
import { Refusal } from '../../../edit/refusal.js';

type Atom = '*' | ((character: string) => boolean);

const ATOM = /\*+|\\(.)|\[(\^?)((?:(?:\\.|[^\\\]-])(?:-(?:\\.|[^\\\]-]))?)+)\]|./gsu;
const RANGE = /\\?(.)(?:-\\?(.))?/gsu;

function atomsOf(glob: string): Atom[] {
  return Array.from(glob.matchAll(ATOM), ([whole, escaped, negated, members]): Atom => {
    if (whole.startsWith('*')) return '*';
    if (whole === '[' || whole === '\\') throw new Refusal('its pattern is not a valid glob');
    if (members === undefined) return (character) => whole === '?' || character === (escaped ?? whole);
    const ranges = [...members.matchAll(RANGE)];
    return (character) =>
      ranges.some(([, low, high = low]) => low! <= character && character <= high!) !== (negated === '^');
  });
}

/** The lengths of the prefixes that match, shortest first, leaving out the empty one. It never backtracks. */
export function matchingPrefixes(characters: readonly string[], glob: string): number[] {
  const atoms = atomsOf(glob);
  // A state is the number of atoms that have matched. A star may match nothing.
  const entering = (state: number): number[] => (atoms[state] === '*' ? [state, state + 1] : [state]);
  const lengths: number[] = [];
  let states = new Set(entering(0));
  for (let index = 0; index < characters.length && states.size > 0; index++) {
    states = new Set(
      [...states].flatMap((state) => {
        const atom = atoms[state];
        return atom === '*' ? entering(state) : atom?.(characters[index]!) ? entering(state + 1) : [];
      }),
    );
    if (states.has(atoms.length)) lengths.push(index + 1);
  }
  return lengths;
}
