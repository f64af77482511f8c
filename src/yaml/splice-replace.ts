// Puts a new value where a node stands, keeping its style where the value allows.
import { DOUBLE_QUOTED, PLAIN, SINGLE_QUOTED } from './js-yaml.js';
import {
  columnOf,
  contentStart,
  endOf,
  entryStart,
  firstOfEntry,
  isBlockCollection,
  isBlockScalar,
  isEmpty,
  leadOf,
} from './extent.js';
import { flowStyleAt } from './layout.js';
import { lineEnd } from './lines.js';
import {
  entriesOf,
  isFilled,
  renderAfterLead,
  renderEntries,
  renderFlow,
  renderString,
  suitsBlockScalar,
} from './render.js';
import { retouch } from './retouch.js';
import { readPlain, typeOf } from './scalar.js';
import type { Splicer } from './splicer.js';
import { NONE, type Node } from './tape.js';
import { SCALAR, SEQUENCE, type Tree } from './tree.js';
import { isCollection, isList, isScalar, type Value } from './value.js';

const QUOTES: Record<number, string> = { [SINGLE_QUOTED]: "'", [DOUBLE_QUOTED]: '"' };

export function replace(splicer: Splicer, node: Node, value: Value): void {
  const { tree } = splicer;
  const parent = tree.parent(node);
  const wasScalar = tree.type(node) === SCALAR;
  if (
    typeof value === 'string' &&
    wasScalar &&
    !tree.isVerbatim(node) &&
    tree.style(node) !== PLAIN &&
    !losesTag(tree, node, value)
  ) {
    const splices = retouch(tree, node, value);
    if (splices) return splices.forEach((splice) => splicer.putInScalar(node, splice.start, splice.end, splice.text));
  }
  if (isBlockCollection(tree, node) && isFilled(value) && isList(value) === (tree.type(node) === SEQUENCE)) {
    const end = lineEnd(tree.text, endOf(tree, node));
    const column = columnOf(tree, node);
    return splicer.put(
      node,
      tree.start(node),
      end,
      renderEntries(entriesOf(value), column, splicer.blockStyle(node, end, column + 1)),
    );
  }
  if (parent === NONE || tree.isFlow(parent)) return replaceInline(splicer, node, value);
  const staysFlow = tree.isFlow(node) && tree.next(node) > node + 1;
  const staysQuoted = wasScalar && tree.style(node) === DOUBLE_QUOTED;
  const becomesBlock = (isFilled(value) && !staysFlow) || (suitsBlockScalar(value) && !staysQuoted);
  const wasBlock = isBlockCollection(tree, node) || isBlockScalar(tree, node);
  // An alias that is a key has no colon or dash before it, and stays on one line.
  if (wasBlock || (becomesBlock && leadOf(tree, node) !== NONE)) replaceAfterLead(splicer, node, value);
  else replaceInline(splicer, node, value);
}

export function renameKey(splicer: Splicer, key: Node, name: string): void {
  const old = splicer.tree.value(key);
  const read = readPlain(name);
  // Keys are text to us, but a program that reads `8080:` as a number must read `9090:` so too.
  replaceInline(splicer, key, isScalar(old) && isScalar(read) && typeOf(old) === typeOf(read) ? read : name);
}

function replaceInline(splicer: Splicer, node: Node, value: Value): void {
  const { tree } = splicer;
  const parent = tree.parent(node);
  const start = contentStart(tree, node);
  const inFlow = tree.isFlow(parent);
  const style = flowStyleAt(
    tree,
    node,
    inFlow && isCollection(value) ? entryStart(tree, firstOfEntry(tree, node)) : start,
  );
  const quote = tree.type(node) === SCALAR ? QUOTES[tree.style(node)] : '';
  const text = typeof value === 'string' && !style.json ? renderString(value, inFlow, quote) : renderFlow(value, style);
  // As in JSON, a quoted value may stay right behind its colon.
  const staysQuoted = Boolean(quote) && text.startsWith(quote!);
  const needsSpace = isEmpty(tree, node)
    ? tree.text[start - 1] !== ' '
    : !style.json && !staysQuoted && tree.text[start - 1] === ':';
  if (losesTag(tree, node, value)) {
    const { tagStart, tagEnd } = tree.properties.get(node)!;
    splicer.put(node, tagStart, tagEnd < start && tree.text[tagEnd] === ' ' ? tagEnd + 1 : tagEnd, '');
  }
  splicer.put(node, start, endOf(tree, node), needsSpace ? ` ${text}` : text);
}

/** Rewrites all that follows the colon or dash, but for the comment on that line. */
function replaceAfterLead(splicer: Splicer, node: Node, value: Value): void {
  const { tree } = splicer;
  const { text } = tree;
  const parent = tree.parent(node);
  const lead = leadOf(tree, node);
  const contentEnd = endOf(tree, node);
  const end = lineEnd(text, contentEnd);
  const column = columnOf(tree, parent);
  const oldBody = isBlockScalar(tree, node) && !isCollection(value) ? tree.scalarEvent(node).indent : NONE;
  const usual = splicer.blockStyle(node, end, Math.max(oldBody, column + 1));
  const style = oldBody > column ? { ...usual, step: oldBody - column } : usual;
  const anchor = anchorOf(tree, node);
  const inList = tree.type(parent) === SEQUENCE;
  const body = renderAfterLead(value, inList ? '-' : ':', column, style);
  // On the line of a map's first key, an anchor would be that key's.
  const rendered = anchor && inList && isFilled(value) ? `\n${' '.repeat(column + 1)}${body}` : body;
  const leadLineEnd = lineEnd(text, lead);
  const beside = tree.start(node) >= leadLineEnd ? text.slice(lead, leadLineEnd) : text.slice(contentEnd, end);
  const comment = /(?<![ \t])[ \t]*#.*/s.exec(beside)?.[0].replace(/^#/, ' #') ?? '';
  const tag = losesTag(tree, node, value) ? '' : tree.tag(node);
  const firstLineEnd = lineEnd(rendered, 0);
  splicer.put(
    node,
    lead,
    end,
    anchor + (tag && ` ${tag}`) + rendered.slice(0, firstLineEnd) + comment + rendered.slice(firstLineEnd),
  );
}

function anchorOf(tree: Tree, node: Node): string {
  const { anchorStart = NONE, anchorEnd } = tree.properties.get(node) ?? {};
  return anchorStart === NONE ? '' : ` &${tree.text.slice(anchorStart, anchorEnd)}`;
}

/** A standard tag would force its type on the new value; an application's own tag makes a string, and is kept on one. */
function losesTag(tree: Tree, node: Node, value: Value): boolean {
  const tag = tree.tag(node);
  if (tag === '' || (tag === '!!str' && typeof value === 'string')) return false;
  return /^!(?:$|[!<])/.test(tag) || typeof value !== 'string' || tree.isCollection(node);
}
