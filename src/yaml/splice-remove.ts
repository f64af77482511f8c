// Takes list items, map entries and documents out of the text, each with its own comments.
import { KEEP } from './js-yaml.js';
import { restOfLine, startWithComments } from './comments.js';
import { removeDocument } from './documents.js';
import {
  columnOf,
  endOf,
  entryStart,
  firstOfEntry,
  isBlockScalar,
  keptBefore,
  leadOf,
  previous,
  propertiesEnd,
  skip,
} from './extent.js';
import { beforeBreak, endsLine, indentBefore, lineStart, skipSpace } from './lines.js';
import { entriesOf, isFilled, renderEntries, renderFlow, YAML_FLOW } from './render.js';
import type { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';
import type { Mapping, Value } from './value.js';

/** The block collections that lose every entry, and what each holds instead. */
export type Emptied = ReadonlyMap<Node, Mapping | readonly Value[]>;

export function remove(splicer: Splicer, emptied: Emptied): void {
  const { tree } = splicer;
  const blocks = new BlockRemover(splicer, emptied);
  const flows = new Set<Node>();
  for (const node of [...splicer.removed].toSorted((a, b) => a - b)) {
    const parent = tree.parent(node);
    if (parent === NONE) {
      const { start, end } = removeDocument(tree, node);
      splicer.put(node, start, end, '');
    } else if (tree.isFlow(parent)) flows.add(parent);
    else blocks.remove(node);
  }
  blocks.refill();
  for (const collection of flows) removeFromFlow(splicer, collection);
}

/** Takes entries in the order of the text. */
class BlockRemover {
  /** The start of what has moved up to a dash, or to the start of the text. */
  private movedUp = NONE;
  private lastEnd = NONE;
  /** The node whose text the last run of removed lines follows. */
  private above: Node = NONE;
  /** For emptied collections whose new content stands where their first entry did. */
  private readonly places = new Map<Node, { start: number; end: number }>();

  constructor(
    private readonly splicer: Splicer,
    private readonly emptied: Emptied,
  ) {}

  remove(node: Node): void {
    const { splicer } = this;
    const { tree } = splicer;
    const { text } = tree;
    const parent = tree.parent(node);
    const first = firstOfEntry(tree, node);
    const top = startWithComments(tree, first);
    const line = lineStart(text, top);
    const ownsLine = indentBefore(text, top) !== undefined;
    const content = first === parent + 1 ? this.emptied.get(parent) : undefined;
    if (content && (isFilled(content) || !ownsLine || tree.parent(parent) === NONE)) {
      const start = entryStart(tree, first);
      if (top < start) splicer.put(node, line, lineStart(text, start), '');
      this.places.set(parent, { start, end: splicer.entryEnd(node) });
      this.lastEnd = NONE;
    } else if (!ownsLine || top === this.movedUp) {
      // What comes next moves up to the dash that this entry shares a line with, or to the start of the text.
      const atDash = /\S/.test(text.slice(lineStart(text, tree.start(parent)), tree.start(parent)));
      this.movedUp = skipSpace(text, splicer.entryEnd(node));
      if (atDash) splicer.put(node, top, this.movedUp, '');
      else splicer.put(node, line, lineStart(text, this.movedUp), '');
    } else this.removeLines(node, first, beforeBreak(text, line));
  }

  /** After all removals, as they decide what follows a new block scalar. */
  refill(): void {
    const { splicer } = this;
    const { tree } = splicer;
    for (const [node, content] of this.emptied) {
      const place = this.places.get(node);
      const column = columnOf(tree, node);
      if (place) {
        const text = isFilled(content)
          ? renderEntries(entriesOf(content), column, splicer.blockStyle(node, place.end, column + 1))
          : renderFlow(content, YAML_FLOW);
        splicer.put(node, place.start, place.end, text);
      } else {
        const at = propertiesEnd(tree, node) ?? leadOf(tree, node);
        splicer.put(node, at, at, ` ${renderFlow(content, YAML_FLOW)}`);
      }
    }
  }

  private removeLines(node: Node, first: Node, start: number): void {
    const { splicer } = this;
    const { tree } = splicer;
    if (start !== this.lastEnd) this.above = first - 1;
    const followsBlock = isBlockScalar(tree, this.above);
    // Blank lines below the entry would become part of a `|+` block above it.
    const end = splicer.entryEnd(node, followsBlock && tree.scalarEvent(this.above).chomping === KEEP);
    this.lastEnd = end;
    splicer.removedLines.set(start, end);
    splicer.put(node, start, end, '');
    if (followsBlock && end === tree.text.length && !endsLine(tree.text)) splicer.put(NONE, end, end, '\n');
  }
}

/** An entry goes with the comma after it. If the last has none, the last that stays loses its own. */
function removeFromFlow(splicer: Splicer, collection: Node): void {
  const { tree, removed } = splicer;
  const { text } = tree;
  const lastKept = keptBefore(tree, collection, tree.next(collection), removed);
  const commaAfter = (node: Node): number | undefined => {
    const at = skip(text, endOf(tree, node));
    return text[at] === ',' ? at : undefined;
  };
  const removeComma = (at: number | undefined): void => {
    if (at === undefined) return;
    splicer.removedCommas.add(at);
    splicer.put(collection, at, at + 1, '');
  };
  for (const node of tree.children(collection)) {
    if (!removed.has(node)) continue;
    const first = firstOfEntry(tree, node);
    const start = entryStart(tree, first);
    const end = endOf(tree, node);
    const rest = restOfLine(text, end);
    const comma = commaAfter(node);
    removeComma(comma ?? (needsComma(text, endOf(tree, lastKept)) ? undefined : commaAfter(lastKept)));
    if (rest && indentBefore(text, start) !== undefined) {
      splicer.put(node, beforeBreak(text, lineStart(text, startWithComments(tree, first))), rest.end, '');
    } else if (node < lastKept && !rest?.hasComment) {
      splicer.put(node, start, skipSpace(text, comma === end ? end + 1 : end), '');
    } else {
      const before = previous(tree, first);
      const gap = before === NONE ? start : endOf(tree, before);
      const from = text.slice(gap, start).includes('#') ? start : gap + text.slice(gap, start).lastIndexOf(',') + 1;
      splicer.put(node, from, end, '');
    }
  }
}

/** `a:` and `-` are text only while no space follows them. */
function needsComma(text: string, end: number): boolean {
  return /(?::|[[,\s]-),$/.test(text.slice(end - 2, end + 1));
}
