import { SCALAR_STYLE } from 'js-yaml';
import { appendDocuments, removeDocument } from './documents.js';
import {
  columnOf,
  contentStart,
  endOf,
  entryStart,
  isBlockCollection,
  isBlockScalar,
  isEmpty,
  lastChild,
  leadOf,
  previous,
} from './extent.js';
import { blockStyleOf, flowStyleAt, rootOf } from './layout.js';
import { afterBreak, beforeBreak, breakAt, endsLine, indentBefore, lineEnd, lineStart } from './lines.js';
import {
  entriesOf,
  isFilled,
  renderAfterLead,
  renderEntries,
  renderFlow,
  renderFlowEntry,
  renderString,
  suitsBlockScalar,
  type BlockStyle,
  type Entry,
} from './render.js';
import { retouch } from './retouch.js';
import type { Splice } from './splice.js';
import { NONE, type Node } from './tape.js';
import { MAPPING, SCALAR, SEQUENCE, type Tree } from './tree.js';
import { isCollection, isList, type Value } from './value.js';

const QUOTES: Record<number, string> = { [SCALAR_STYLE.SINGLE_QUOTED]: "'", [SCALAR_STYLE.DOUBLE_QUOTED]: '"' };

/** Turns edits of nodes into splices of text. Removals come first, as they decide what follows a new block scalar. */
export class Splicer {
  private readonly splices: (Splice & { node: Node })[] = [];
  private readonly removedLines = new Map<number, number>();
  private removed: ReadonlySet<Node> = new Set();
  private readonly styles = new Map<Node, BlockStyle>();

  constructor(private readonly tree: Tree) {}

  /** At one offset, insertions precede removals, and inner nodes outer ones. */
  finish(): Splice[] {
    return this.splices.toSorted((a, b) => a.start - b.start || a.end - b.end || b.node - a.node);
  }

  remove(nodes: ReadonlySet<Node>): void {
    const { tree } = this;
    this.removed = nodes;
    const keepsBlankLines = nodes.size > 0 && /[|>]\d?\+/.test(tree.text);
    const leading = new Set<Node>();
    for (const node of [...nodes].toSorted((a, b) => a - b)) {
      const parent = tree.parent(node);
      if (parent === NONE) {
        this.splices.push({ ...removeDocument(tree, node), node });
        continue;
      }
      const first = this.firstOfEntry(node);
      const before = previous(tree, first);
      const start = entryStart(tree, first);
      if (before === NONE ? tree.isFlow(parent) || indentBefore(tree.text, start) === undefined : leading.has(before)) {
        // The next entry moves up to the bracket or dash that this one shares a line with.
        leading.add(node);
        this.put(node, start, entryStart(tree, tree.next(node)), '');
      } else if (tree.isFlow(parent)) this.put(node, endOf(tree, before), endOf(tree, node), '');
      else this.removeLines(node, start, keepsBlankLines);
    }
  }

  replace(node: Node, value: Value): void {
    const { tree } = this;
    const parent = tree.parent(node);
    const isScalar = tree.type(node) === SCALAR;
    if (
      typeof value === 'string' &&
      isScalar &&
      !tree.isVerbatim(node) &&
      tree.style(node) !== SCALAR_STYLE.PLAIN &&
      !this.outlivesTag(node, value)
    ) {
      const splices = retouch(tree, node, value);
      if (splices) return splices.forEach((splice) => this.put(node, splice.start, splice.end, splice.text));
    }
    if (isBlockCollection(tree, node) && isFilled(value) && isList(value) === (tree.type(node) === SEQUENCE)) {
      const end = lineEnd(tree.text, endOf(tree, node));
      const column = columnOf(tree, node);
      return this.put(
        node,
        tree.start(node),
        end,
        renderEntries(entriesOf(value), column, this.blockStyle(node, end, column + 1)),
      );
    }
    if (parent === NONE || tree.isFlow(parent)) return this.replaceInline(node, value);
    const staysFlow = tree.isFlow(node) && tree.next(node) > node + 1;
    const staysQuoted = isScalar && tree.style(node) === SCALAR_STYLE.DOUBLE_QUOTED;
    const becomesBlock = (isFilled(value) && !staysFlow) || (suitsBlockScalar(value) && !staysQuoted);
    const wasBlock = isBlockCollection(tree, node) || isBlockScalar(tree, node);
    if (wasBlock || (becomesBlock && !this.isKey(node))) this.replaceAfterLead(node, value);
    else this.replaceInline(node, value);
  }

  append(collection: Node, entries: readonly Entry[]): void {
    const { tree } = this;
    if (collection !== NONE) this.insertAfter(lastChild(tree, collection), entries);
    else
      this.put(
        NONE - 1,
        tree.text.length,
        tree.text.length,
        appendDocuments(
          tree,
          entries.map(([, value]) => value),
        ),
      );
  }

  /** The comments above the item stay with it. */
  insertBefore(item: Node, entries: readonly Entry[]): void {
    const { tree } = this;
    const { text } = tree;
    const list = tree.parent(item);
    if (item > list + 1) return this.insertAfter(previous(tree, item), entries);
    let start = entryStart(tree, item);
    const indent = indentBefore(text, start);
    if (tree.isFlow(list)) {
      const style = flowStyleAt(tree, list, start);
      return this.put(
        tree.next(list),
        start,
        start,
        entries
          .map((entry) => renderFlowEntry(entry, style) + (indent === undefined ? `,${style.space}` : `,\n${indent}`))
          .join(''),
      );
    }
    const column = columnOf(tree, list);
    for (
      let above;
      indent !== undefined &&
      text.startsWith(`${indent}#`, (above = lineStart(text, beforeBreak(text, start - column)))) &&
      above + column < start;
    )
      start = above + column;
    this.put(
      tree.next(list),
      start,
      start,
      `${renderEntries(entries, column, { ...this.blockStyle(list, start, column), blockScalars: false })}\n${' '.repeat(column)}`,
    );
  }

  private insertAfter(last: Node, entries: readonly Entry[]): void {
    const { tree } = this;
    const { text } = tree;
    const collection = tree.parent(last);
    if (tree.isFlow(collection)) {
      const lastStart = entryStart(tree, this.firstOfEntry(last));
      const style = flowStyleAt(tree, collection, lastStart);
      const indent = indentBefore(text, lastStart);
      const separator = indent === undefined ? `,${style.space}` : `,\n${indent}`;
      const end = endOf(tree, last);
      return this.put(collection, end, end, entries.map((entry) => separator + renderFlowEntry(entry, style)).join(''));
    }
    const end = lineEnd(text, endOf(tree, last));
    const column = columnOf(tree, collection);
    const rendered = renderEntries(entries, column, this.blockStyle(collection, end, column + 1));
    const newLine = `\n${' '.repeat(column)}`;
    // Parsers disagree on a block scalar that ends the text without a line break, so it stays last and as it is.
    const staysLast =
      end === text.length &&
      tree.type(collection) === MAPPING &&
      isBlockScalar(tree, tree.next(collection) - 1) &&
      !this.removed.has(last);
    const at = staysLast ? entryStart(tree, this.firstOfEntry(last)) : end;
    this.put(collection, at, at, staysLast ? rendered + newLine : newLine + rendered);
  }

  private put(node: Node, start: number, end: number, text: string): void {
    const lineBreak = text.includes('\n') ? breakAt(this.tree.text, start) : '\n';
    this.splices.push({ node, start, end, text: lineBreak === '\n' ? text : text.replaceAll('\n', lineBreak) });
  }

  private firstOfEntry(node: Node): Node {
    return this.tree.type(this.tree.parent(node)) === MAPPING ? previous(this.tree, node) : node;
  }

  private isKey(node: Node): boolean {
    const parent = this.tree.parent(node);
    return (
      this.tree.type(parent) === MAPPING &&
      this.tree.type(node) !== SCALAR &&
      this.tree.children(parent).indexOf(node) % 2 === 0
    );
  }

  /** Lines after the entry go too if a block scalar before it could take them for its own. */
  private removeLines(node: Node, entry: number, keepsBlankLines: boolean): void {
    const { tree } = this;
    const { text } = tree;
    const start = beforeBreak(text, lineStart(text, entry));
    let end = lineEnd(text, endOf(tree, node));
    end = this.lastLineWithin(end, columnOf(tree, tree.parent(node)) + 1, keepsBlankLines) ?? end;
    this.removedLines.set(start, end);
    this.put(node, start, end, '');
    if (end === text.length && !endsLine(text) && /[|>]/.test(text)) this.put(NONE, end, end, '\n');
  }

  /** The end of the last line after `offset` that a block scalar with a body at `column` would read as content. */
  private lastLineWithin(offset: number, column: number, keepsBlankLines: boolean): number | undefined {
    const { text } = this.tree;
    let found: number | undefined;
    for (let end = offset; ;) {
      while (this.removedLines.has(end)) end = this.removedLines.get(end)!;
      const start = afterBreak(text, end);
      if (start === text.length) return found;
      end = lineEnd(text, start);
      const [, blanks, first] = /^([ \t]*)(.?)/s.exec(text.slice(start, end))!;
      const deep = blanks!.includes('\t') || blanks!.length >= (first === '' ? column + 1 : column);
      if (first !== '' && (first !== '#' || !deep)) return found;
      if (deep || keepsBlankLines) found = end;
    }
  }

  /** The style for new text that ends at `end`, and whose block scalars start at `column` or deeper. */
  private blockStyle(node: Node, end: number, column: number): BlockStyle {
    const root = rootOf(this.tree, node);
    if (!this.styles.has(root)) this.styles.set(root, blockStyleOf(this.tree, root));
    const style = this.styles.get(root)!;
    const safe = end < this.tree.text.length && this.lastLineWithin(end, column, false) === undefined;
    return safe ? style : { ...style, blockScalars: false };
  }

  /** A standard tag would force its type on the new value; an application's own tag is kept on a scalar. */
  private outlivesTag(node: Node, value: Value): boolean {
    const tag = this.tree.tag(node);
    if (tag === '' || (tag === '!!str' && typeof value === 'string')) return false;
    return /^!(?:$|[!<])/.test(tag) || isCollection(value) || this.tree.isCollection(node);
  }

  private replaceInline(node: Node, value: Value): void {
    const { tree } = this;
    const parent = tree.parent(node);
    const start = contentStart(tree, node);
    const inFlow = tree.isFlow(parent);
    const style = flowStyleAt(
      tree,
      node,
      inFlow && isCollection(value) ? entryStart(tree, this.firstOfEntry(node)) : start,
    );
    const quote = tree.type(node) === SCALAR ? QUOTES[tree.style(node)] : '';
    const text =
      typeof value === 'string' && !style.json ? renderString(value, inFlow, quote) : renderFlow(value, style);
    const needsSpace = isEmpty(tree, node) ? tree.text[start - 1] !== ' ' : !style.json && tree.text[start - 1] === ':';
    if (this.outlivesTag(node, value)) {
      const { tagStart, tagEnd } = tree.properties.get(node)!;
      this.put(node, tagStart, tagEnd < start && tree.text[tagEnd] === ' ' ? tagEnd + 1 : tagEnd, '');
    }
    this.put(node, start, endOf(tree, node), needsSpace ? ` ${text}` : text);
  }

  /** Rewrites all that follows the colon or dash, but for the comment on that line. */
  private replaceAfterLead(node: Node, value: Value): void {
    const { tree } = this;
    const { text } = tree;
    const parent = tree.parent(node);
    const lead = leadOf(tree, node);
    const contentEnd = endOf(tree, node);
    const end = lineEnd(text, contentEnd);
    const column = columnOf(tree, parent);
    const oldBody = isBlockScalar(tree, node) && !isCollection(value) ? tree.scalarEvent(node).indent : NONE;
    const usual = this.blockStyle(node, end, Math.max(oldBody, column + 1));
    const style = oldBody > column ? { ...usual, step: oldBody - column } : usual;
    const rendered = renderAfterLead(value, tree.type(parent) === MAPPING ? ':' : '-', column, style);
    const leadLineEnd = lineEnd(text, lead);
    const beside = tree.start(node) >= leadLineEnd ? text.slice(lead, leadLineEnd) : text.slice(contentEnd, end);
    const comment = /(?<![ \t])[ \t]+#.*/s.exec(beside)?.[0] ?? '';
    const tag = this.outlivesTag(node, value) ? '' : tree.tag(node);
    const firstLineEnd = lineEnd(rendered, 0);
    this.put(
      node,
      lead,
      end,
      (tag && ` ${tag}`) + rendered.slice(0, firstLineEnd) + comment + rendered.slice(firstLineEnd),
    );
  }
}
