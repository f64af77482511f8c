// New text for values. Lines end in "\n"; the writer turns that into the file's own line break.
import { canBePlain, doubleQuoted, needsEscape } from './scalar.js';
import { isCollection, isList, RawScalar, type Mapping, type Value } from './value.js';

/** `text` is that of an item that moves within its block list, with its comments. `comment` is as `commentOf` gives it. */
export type Entry = readonly [key: string | undefined, value: Value, text?: string, comment?: string];

export interface FlowStyle {
  readonly json: boolean;
  /** What follows a colon or a comma. */
  readonly space: string;
  /** With these two, each entry gets a line of its own. */
  readonly indent?: string;
  readonly step?: string;
}

export interface BlockStyle {
  readonly step: number;
  readonly indentsLists: boolean;
  /** False where a `|` block would swallow the lines that follow it. */
  readonly blockScalars: boolean;
}

export const YAML_FLOW: FlowStyle = { json: false, space: ' ' };
export const COMPACT_JSON: FlowStyle = { json: true, space: '' };
export const KUBECTL_BLOCK: BlockStyle = { step: 2, indentsLists: false, blockScalars: true };

const BLOCK_HEADER = /[|>][-\d]*[ \t]*(?:#.*)?(?:\n|$)/;

export function entriesOf(collection: Mapping | readonly Value[]): Entry[] {
  return isList(collection) ? collection.map((item) => [undefined, item]) : Object.entries(collection);
}

export function isFilled(value: Value): value is Mapping | readonly Value[] {
  return isCollection(value) && Object.keys(value).length > 0;
}

/** `quote` is the quote to keep, if the text allows. */
export function renderString(text: string, inFlow: boolean, quote = ''): string {
  if (quote === '' && canBePlain(text, inFlow)) return text;
  const single = quote === "'" || (quote === '' && text.includes('"'));
  return single && !text.includes('\n') && !needsEscape(text) ? `'${text.replaceAll("'", "''")}'` : doubleQuoted(text);
}

export function renderFlow(value: Value, style: FlowStyle): string {
  if (typeof value === 'string') return style.json ? doubleQuoted(value) : renderString(value, true);
  if (value instanceof RawScalar) return style.json ? value.json : value.text;
  if (!isCollection(value)) return String(value);
  const [open, close] = isList(value) ? '[]' : '{}';
  const inner = style.indent === undefined ? style : { ...style, indent: style.indent + style.step };
  const entries = entriesOf(value).map((entry) => renderFlowEntry(entry, inner));
  if (style.indent === undefined || entries.length === 0) return open + entries.join(`,${style.space}`) + close;
  return `${open}\n${inner.indent}${entries.join(`,\n${inner.indent}`)}\n${style.indent}${close}`;
}

export function renderFlowEntry([key, value]: Entry, style: FlowStyle): string {
  return (key === undefined ? '' : `${renderFlow(key, style)}:${style.space}`) + renderFlow(value, style);
}

/** On one line, in a block collection. */
function renderInline(value: Value): string {
  return typeof value === 'string' ? renderString(value, false) : renderFlow(value, YAML_FLOW);
}

/** Entries that start at `column`; the first is not indented. */
export function renderEntries(entries: readonly Entry[], column: number, style: BlockStyle): string {
  const render = ([key, value, text]: Entry): string => {
    if (key !== undefined) return `${renderInline(key)}:${renderAfterLead(value, ':', column, style)}`;
    if (text !== undefined && (style.blockScalars || !BLOCK_HEADER.test(text))) return text;
    return `-${renderAfterLead(value, '-', column, style)}`;
  };
  const lineBreak = `\n${' '.repeat(column)}`;
  const commented = (entry: Entry): string => {
    if (!entry[3]) return render(entry);
    const lines = entry[3].split('\n');
    const beside = lines.pop()!;
    const own = render(entry).replace(/$/m, () => (beside.startsWith('#') ? ` ${beside}` : ''));
    return [...lines.filter((line) => line.startsWith('#')), own].join(lineBreak);
  };
  return entries.map(commented).join(lineBreak);
}

/** What follows the colon or dash of an entry that starts at `column`. */
export function renderAfterLead(value: Value, lead: ':' | '-', column: number, style: BlockStyle): string {
  if (style.blockScalars && suitsBlockScalar(value)) return ` ${renderBlockScalar(value, column + style.step)}`;
  if (!isFilled(value)) return ` ${renderInline(value)}`;
  if (lead === '-') return ` ${renderEntries(entriesOf(value), column + 2, style)}`;
  const inner = isList(value) && !style.indentsLists ? column : column + style.step;
  return `\n${' '.repeat(inner)}${renderEntries(entriesOf(value), inner, style)}`;
}

export function renderDocument(value: Value): string {
  return `${isFilled(value) ? renderEntries(entriesOf(value), 0, KUBECTL_BLOCK) : renderInline(value)}\n`;
}

/** Leaves to quotes what needs an indentation or keep indicator, and lines of tabs, on which parsers disagree. */
export function suitsBlockScalar(value: Value): value is string {
  if (typeof value !== 'string' || !value.includes('\n') || needsEscape(value) || !/^\n*\S/.test(value)) return false;
  return (
    !/\n *\t[ \t]*(?:\n|$)/.test(value) && value.slice(value.lastIndexOf('\n', value.length - 2) + 1).trim() !== ''
  );
}

function renderBlockScalar(text: string, column: number): string {
  const clipped = text.endsWith('\n');
  const indent = ' '.repeat(column);
  const lines = (clipped ? text.slice(0, -1) : text).split('\n').map((line) => line && indent + line);
  return `${clipped ? '|' : '|-'}\n${lines.join('\n')}`;
}
