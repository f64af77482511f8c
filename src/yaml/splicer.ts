import { columnOf, endOf } from './extent.js';
import { mayCollectGarbage } from './garbage.js';
import { blockStyleOf, rootOf } from './layout.js';
import { afterBreak, breakAt, lineEnd } from './lines.js';
import type { BlockStyle } from './render.js';
import type { Splice } from './splice.js';
import type { Node } from './tape.js';
import type { Tree } from './tree.js';

/** Collects the splices of one text. Removals must come first, as they decide what follows a new block scalar. */
export class Splicer {
  /** From the start of each run of removed lines to its end. */
  readonly removedLines = new Map<number, number>();
  /** The offsets of commas that went with the entries after them. */
  readonly removedCommas = new Set<number>();
  private readonly splices: (Splice & { node: Node })[] = [];
  private readonly styles = new Map<Node, BlockStyle>();

  constructor(
    readonly tree: Tree,
    readonly removed: ReadonlySet<Node>,
  ) {}

  /** At one offset, insertions precede removals, and inner nodes outer ones. */
  finish(): Splice[] {
    return this.splices.sort((a, b) => a.start - b.start || a.end - b.end || b.node - a.node);
  }

  put(node: Node, start: number, end: number, text: string): void {
    // A comment may touch a quote, a bracket or a comma, but not what takes their place.
    const touchesComment = this.tree.text[end] === '#' && /["'[\]{},]/.test(this.tree.text[end - 1] ?? '');
    this.putInScalar(node, start, end, touchesComment ? `${text} ` : text);
  }

  putInScalar(node: Node, start: number, end: number, text: string): void {
    mayCollectGarbage();
    const lineBreak = text.includes('\n') ? breakAt(this.tree.text, start) : '\n';
    this.splices.push({ node, start, end, text: lineBreak === '\n' ? text : text.replaceAll('\n', lineBreak) });
  }

  /** The end of the last line after `offset` that a block scalar with a body at `column` would read as content. */
  private lastLineWithin(offset: number, column: number, keepsBlankLines: boolean): number | undefined {
    const { text } = this.tree;
    let found: number | undefined;
    for (let end = offset; ;) {
      const start = afterBreak(text, this.pastRemoved(end));
      if (start === text.length) return found;
      end = lineEnd(text, start);
      const [, blanks, first] = /^([ \t]*)(.?)/s.exec(text.slice(start, end))!;
      const deep = blanks!.includes('\t') || blanks!.length >= (first === '' ? column + 1 : column);
      if (first !== '' && (first !== '#' || !deep)) return found;
      if (deep || keepsBlankLines) found = end;
    }
  }

  /** The end of a block entry's last line, counting the comments below it that are indented further than it is. */
  entryEnd(node: Node, withBlankLines = false): number {
    const { tree } = this;
    const end = lineEnd(tree.text, endOf(tree, node));
    return this.lastLineWithin(end, columnOf(tree, tree.parent(node)) + 1, withBlankLines) ?? end;
  }

  /** The style for new text that ends at `end`, and whose block scalars start at `column` or deeper. */
  blockStyle(node: Node, end: number, column: number): BlockStyle {
    const root = rootOf(this.tree, node);
    if (!this.styles.has(root)) this.styles.set(root, blockStyleOf(this.tree, root));
    const style = this.styles.get(root)!;
    const safe = this.pastRemoved(end) < this.tree.text.length && this.lastLineWithin(end, column, false) === undefined;
    return safe ? style : { ...style, blockScalars: false };
  }

  private pastRemoved(offset: number): number {
    let end = offset;
    while (this.removedLines.has(end)) end = this.removedLines.get(end)!;
    return end;
  }
}
