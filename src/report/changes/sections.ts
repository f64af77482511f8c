// Groups the changes, so that one which several builds share is shown once.
import type { BuildChange, Change } from './builds.js';
import { printable, type Line } from './lines.js';

const WIDTH = 100;

/** A resource with its changes, or a remark. */
export interface Entry {
  readonly title: readonly Line[];
  readonly lines: readonly Line[];
}

/** The changes that exactly these builds have. */
export interface Section {
  readonly builds: readonly string[];
  readonly entries: readonly Entry[];
}

/** A change, and the name of its resource in each build that has it. */
interface SharedChange {
  readonly change: Change;
  readonly builds: string[];
  readonly names: string[];
}

function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Overlays give one resource different names and namespaces, so those do not tell changes apart. */
function share(builds: readonly BuildChange[]): SharedChange[] {
  const shared = new Map<string, SharedChange>();
  for (const { name: build, changes, isGone } of builds) {
    const counts = new Map<string, number>();
    for (const change of changes) {
      // What goes with its whole build has nothing in common with what another build loses.
      const text = JSON.stringify([change.sign, change.subject, change.lines, isGone]);
      // Two resources of one build may change alike.
      counts.set(text, (counts.get(text) ?? 0) + 1);
      const key = `${counts.get(text)}${text}`;
      const each = shared.get(key) ?? shared.set(key, { change, builds: [], names: [] }).get(key)!;
      each.builds.push(build);
      each.names.push(change.name);
    }
  }
  return [...shared.values()];
}

/** The words with commas between them, in lines that fit a window. */
export function wrapped(sign: Line['sign'], start: string, words: readonly string[]): Line[] {
  const lines = [start];
  for (const [index, word] of words.entries()) {
    const text = index < words.length - 1 ? `${word},` : word;
    if (index > 0 && lines.at(-1)!.length + text.length >= WIDTH) lines.push(' '.repeat(start.length));
    lines.push(`${lines.pop()} ${text}`);
  }
  return lines.map((text) => ({ sign, text }));
}

/** Failures come first, and then what the most builds share. */
export function sectionsOf(builds: readonly BuildChange[]): Section[] {
  const fails = ([{ change }]: [SharedChange, ...SharedChange[]]): number => Number(change.sign === '!');
  return groupBy(share(builds), (each) => each.builds)
    .toSorted((a, b) => fails(b) - fails(a) || b[0].builds.length - a[0].builds.length)
    .map((section) => ({
      builds: section[0].builds,
      entries: groupBy(section, ({ change, names }) => [change.sign, change.subject, names]).map((entry) => ({
        title: wrapped(entry[0].change.sign, entry[0].change.subject, [...new Set(entry[0].names)].filter(Boolean)),
        lines: entry.flatMap(({ change }) => change.lines),
      })),
    }));
}

export function headingOf({ builds }: Section): Line[] {
  return builds.length === 1 ? [{ sign: '#', text: builds[0]! }] : wrapped('#', `${builds.length} builds:`, builds);
}

export function printed({ sign, text }: Line): string {
  return `${sign} ${printable(text)}`;
}

export function asText(sections: readonly Section[], paint: (sign: Line['sign'], text: string) => string): string[] {
  return sections.flatMap((section) => [
    ...[...headingOf(section), ...section.entries.flatMap(({ title, lines }) => [...title, ...lines])].map(
      (line) => `${paint(line.sign, printed(line))}\n`,
    ),
    '\n',
  ]);
}
