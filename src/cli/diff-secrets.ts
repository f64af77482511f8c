// What a diff must not show. The lines are compared first, so a changed secret is still a changed line.
import sortedLastIndex from 'lodash/sortedLastIndex.js';
import type { Occurrence } from '../secrets/search/finder.js';
import { nodeCount, secretPlaces, treeIn } from '../secrets/search/nested.js';
import { mergeRanges, rangeBefore, rangeFinder, type Range } from '../secrets/search/ranges.js';
import { isPlaceholder } from '../secrets/secret-fields.js';
import { blank, type Secrets } from '../secrets/secrets.js';
import { NAME } from '../resource/id.js';
import { previous } from '../yaml/extent.js';
import { applySplices, type Splice } from '../yaml/splice.js';
import { NONE, type Node } from '../yaml/tape.js';
import { MAPPING, SCALAR, type Tree } from '../yaml/tree.js';
import type { Path } from '../yaml/value.js';
import type { Hunk, Line } from './hunks.js';

interface Scalar extends Range {
  readonly node: Node;
  readonly isKey: boolean;
}

/** Finds the last scalar that starts at or before an offset. It keeps numbers, as a text may have millions. */
function scalarFinder(tree: Tree): (offset: number) => Scalar | undefined {
  const count = nodeCount(tree);
  const keys = new Uint8Array(count);
  const nodes = new Int32Array(count);
  let length = 0;
  for (let node = 0; node < count; node++) {
    if (tree.type(node) === MAPPING) {
      for (let key = node + 1, end = tree.next(node); key < end; key = tree.next(tree.next(key))) keys[key] = 1;
    } else if (tree.type(node) === SCALAR && tree.start(node) !== NONE) nodes[length++] = node;
  }
  const scalars = nodes.subarray(0, length);
  const starts = scalars.map((node) => tree.start(node));
  return (offset) => {
    const node = scalars[sortedLastIndex(starts, offset) - 1];
    if (node === undefined) return undefined;
    return { node, start: tree.start(node), end: tree.end(node), isKey: keys[node] === 1 };
  };
}

/** The keys that lead to a node. */
function pathTo(tree: Tree, node: Node): Path {
  const parent = tree.parent(node);
  if (parent === NONE) return [];
  const key = tree.type(parent) === MAPPING ? previous(tree, node) : NONE;
  return key === NONE ? pathTo(tree, parent) : [...pathTo(tree, parent), tree.key(key)];
}

/** A secret is known by pieces that are far shorter than this, in whichever encoding. */
const SEARCHED_AROUND = 600;

/** The old text or the new. It is parsed only if something in it may be secret. */
class Side {
  private scalarAt: ((offset: number) => Scalar | undefined) | undefined;
  /** What is secret by where it stands. */
  readonly places: readonly Range[] = [];

  constructor(
    private readonly text: string,
    private readonly secrets: Secrets,
    private tree?: Tree,
  ) {
    if (!text.includes('Secret')) return;
    const parsed = (this.tree ??= treeIn(text, 'kubectl'));
    if (!parsed) {
      this.places = [{ start: 0, end: text.length }];
      return;
    }
    const { scalars, others } = secretPlaces(parsed);
    const hidden = scalars.filter((node) => !secrets.allows(parsed.scalarText(node)));
    this.places = [...hidden.map((node) => ({ start: parsed.start(node), end: parsed.end(node) })), ...others];
    // A file may hold documents that are no resources.
    secrets.addNested(
      parsed.roots.flatMap((root) => (parsed.valueAt(root, NAME) === undefined ? [parsed.value(root)] : [])),
    );
  }

  /** A secret may go on past the lines that are shown, as far as their scalar does. */
  occurrencesIn(shown: readonly Range[]): Occurrence[] {
    if (this.secrets.isEmpty) return [];
    const widened = shown.map(({ start, end }) => ({
      start: Math.max(this.scalarAround(start)?.start ?? start, start - SEARCHED_AROUND),
      end: Math.min(this.scalarAround(end)?.end ?? end, end + SEARCHED_AROUND),
    }));
    return mergeRanges(widened).flatMap(({ start, end }) =>
      this.secrets
        .find(this.text.slice(start, end))
        .map((found) => ({ ...found, start: start + found.start, end: start + found.end }))
        .filter((found) => this.counts(found)),
    );
  }

  private counts({ start, end, byChance }: Occurrence): boolean {
    const scalar = this.scalarAround(start);
    if (!scalar || scalar.isKey) return !scalar || !byChance;
    // A Secret inside a string has no field of its own.
    const holdsSecret = (): boolean => /kind\W+Secret/.test(this.text.slice(scalar.start, scalar.end));
    return this.secrets.countsAt(this.text.slice(start, end), () => pathTo(this.tree!, scalar.node)) || holdsSecret();
  }

  private scalarAround(offset: number): Scalar | undefined {
    if (!this.scalarAt) {
      this.tree ??= treeIn(this.text, 'kubectl');
      this.scalarAt = this.tree ? scalarFinder(this.tree) : () => undefined;
    }
    const scalar = this.scalarAt(offset);
    return scalar && offset < scalar.end ? scalar : undefined;
  }
}

/** Blanks a line that starts at an offset, but for its indentation and its line break. */
function lineBlanker(ranges: readonly Range[]): (line: string, offset: number) => string {
  const rangeAt = rangeFinder(mergeRanges(ranges));
  return (line, offset) => {
    const [first, last] = [offset + line.length - line.trimStart().length, offset + line.trimEnd().length];
    const within: Range[] = [];
    for (let range = rangeAt(last - 1); range && range.end > first; range = rangeAt(range.start - 1)) {
      const [start, end] = [Math.max(range.start, first) - offset, Math.min(range.end, last) - offset];
      if (start < end) within.push({ start, end });
    }
    return blank(line, within);
  };
}

/** What a secret replaces is likely the secret's last value. Splices are minimal, so those beside it count too. */
function replacedBy(occurrences: readonly Occurrence[], splices: readonly Splice[]): Range[] {
  const locate = rangeBefore(splices);
  const spliceAt = rangeFinder(splices);
  return occurrences
    .filter(({ moved }) => moved)
    .map(locate)
    .flatMap((range) => [
      range,
      ...[spliceAt(range.start - 1), spliceAt(range.end)].filter(
        (splice): splice is Splice => splice?.text === '' && (splice.end === range.start || splice.start === range.end),
      ),
    ]);
}

/** A placeholder that a secret fills is no secret itself. */
function apartFromPlaceholders(text: string, range: Range): Range[] {
  return isPlaceholder(text.slice(range.start, range.end).trim()) ? [] : [range];
}

/** Gives the text to print for each line of the hunks. */
export function lineHider(
  { text, tree }: { readonly text: string; readonly tree?: Tree },
  splices: readonly Splice[],
  hunks: readonly Hunk[],
  secrets: Secrets,
): (line: Line) => string {
  const [before, after] = [new Side(text, secrets, tree), new Side(applySplices(text, splices), secrets)];
  if (secrets.isEmpty && before.places.length + after.places.length === 0) return (line) => line.text;
  const shown = (offset: 'oldOffset' | 'newOffset', signs: string): Range[] =>
    hunks.flatMap(({ lines }) =>
      lines.flatMap((line) =>
        !signs.includes(line.sign) ? [] : [{ start: line[offset], end: line[offset] + line.text.length }],
      ),
    );
  const written = after.occurrencesIn(shown('newOffset', '+'));
  const hiddenBefore = [...before.places, ...before.occurrencesIn(shown('oldOffset', ' -'))];
  const blankers = {
    ' ': lineBlanker(hiddenBefore),
    '-': lineBlanker([
      ...hiddenBefore,
      ...replacedBy(written, splices).flatMap((range) => apartFromPlaceholders(text, range)),
    ]),
    '+': lineBlanker([...after.places, ...written]),
  };
  return ({ sign, text: line, oldOffset, newOffset }) => blankers[sign](line, sign === '+' ? newOffset : oldOffset);
}
