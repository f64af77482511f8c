// The report as a pull request's comment. All of the user's text stands in code, where nothing is markup.
import { plural } from '../wording.js';
import { printable, type Line } from './lines.js';
import { headingOf, printed, type Section } from './sections.js';

/** GitHub's limit is in characters, and no character is less than a byte. */
const MOST_BYTES = 65_536;
const LONGEST_REF = 200;
/** Once there is too much, no line is longer than this. */
const LONGEST_LINE = 400;
/** Lines of a list or a resource that are kept before any resource is left out. */
const FEWEST_LINES = 4;

interface Limits {
  readonly characters: number;
  /** For each list of names, and for each resource. */
  readonly lines: number;
  readonly entries: number;
}

/** More backticks than the text has in a row. */
function fenceFor(text: string, fewest: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));
}

function inlineCode(text: string): string {
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** Does not part a surrogate pair. */
function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

function render(sections: readonly Section[], title: string, limits: Limits): string {
  const cut = { lines: 0, ends: 0, entries: 0, builds: new Set<string>() };
  const show = (lines: readonly Line[]): string[] => {
    const shown = lines.slice(0, limits.lines).map(printed);
    const left = lines.length - shown.length;
    cut.lines += left;
    cut.ends += shown.filter((line) => line.length > limits.characters).length;
    return [
      ...shown.map((line) => shortened(line, limits.characters)),
      ...(left > 0 ? [`  … ${plural(left, 'more line')}`] : []),
    ];
  };
  let room = limits.entries;
  const blocks = sections.flatMap((section) => {
    const entries = section.entries.slice(0, room);
    room -= entries.length;
    cut.entries += section.entries.length - entries.length;
    if (entries.length < section.entries.length) for (const build of section.builds) cut.builds.add(build);
    if (entries.length === 0) return [];
    const text = [headingOf(section), ...entries.flatMap((entry) => [entry.title, entry.lines])]
      .flatMap(show)
      .join('\n');
    const fence = fenceFor(text, 3);
    return `${fence}diff\n${text}\n${fence}`;
  });
  const losses = [
    ...(cut.entries > 0 ? [`${plural(cut.entries, 'more resource')} in ${plural(cut.builds.size, 'build')}`] : []),
    ...(cut.lines > 0 ? [plural(cut.lines, 'line')] : []),
    ...(cut.ends > 0 ? [`the end of ${plural(cut.ends, 'long line')}`] : []),
  ];
  const note = `**Cut to fit a comment:** ${losses.join(', ')}. Run without \`--format\` to see everything.`;
  return `${[title, ...(losses.length > 0 ? [note] : []), ...blocks].join('\n\n')}\n`;
}

/** The largest number from `least` up that passes, by bisection. `least` passes. */
function largest(least: number, passes: (count: number) => boolean): number {
  let [low, high] = [least, MOST_BYTES];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** If all does not fit, the longest resources are cut first, so that as many as possible are named. */
export function asMarkdown(sections: readonly Section[], count: string, ref: string): string {
  const title = `### ${count} since ${inlineCode(shortened(printable(ref), LONGEST_REF))}`;
  const within = (lines: number, entries = Infinity, characters = LONGEST_LINE): string =>
    render(sections, title, { lines, entries, characters });
  const fits = (text: string): boolean => Buffer.byteLength(text) <= MOST_BYTES;
  const whole = within(Infinity, Infinity, Infinity);
  if (fits(whole)) return whole;
  if (fits(within(FEWEST_LINES))) return within(largest(FEWEST_LINES, (lines) => fits(within(lines))));
  return within(
    FEWEST_LINES,
    largest(0, (entries) => fits(within(FEWEST_LINES, entries))),
  );
}
