// The texts that give a secret away: itself, decoded, and the pieces that may be used without the rest.
import { renderFlow, YAML_FLOW } from '../../yaml/render.js';
import { isCollection, isList, textOf, type Value } from '../../yaml/value.js';
import { fromBase64, textIn, toBase64 } from '../../resource/text/base64.js';
import { treeIn } from './nested.js';

const DEEPEST = 5;
/** Base64 of a longer text is found by decoding it. */
const LONGEST_ENCODED = 7;

/** A bracket, a single letter or a small number gives nothing away. */
const TELLING = /\p{L}\S|\S\p{L}|\S.{2,}\S/u;
const MAY_BE_DOCUMENT = /:\s|^[ \t]*(?:[[{]|- )/m;
const COMMENT = /(?:^|\s)#(.+)/gm;
/** `[section]` or `key:`. */
const HEADING = /^\s*(?:\[[\w .-]*\]|[a-zA-Z]+:)\s*$/;
const ASSIGNED = /^[^=\n]+=[ \t]*([^=\s].*)/gm;
const PIECES = [
  // `key=value`: to the end of the line, in quotes, and to the next pair.
  ASSIGNED,
  /\w[ \t]*=[ \t]*(?:"([^"\\]*(?:\\.[^"\\]*)*)"|'([^']*)')/g,
  /\w[ \t]*=[ \t]*([^=\s"';&][^\s;&]*)/g,
  /(?:^|;)[\w ]+=([^=;][^;]*)/g,
  // The password in a URL, and in `user:password`.
  /:\/\/[^\s:/@]*:([^\s/]+)@/g,
  /^[\w.@-]+:(?!\/\/|\d+$)(\S+)$/gm,
];

/** The value's own scalars, encoded and decoded. */
export function wholeTexts(value: Value | undefined): string[] {
  if (isCollection(value)) return Object.values(value).flatMap(wholeTexts);
  const text = textOf(value);
  return [text, ...decodedText(text), ...(text.length <= LONGEST_ENCODED ? [toBase64(text)] : [])];
}

function decodedText(text: string): string[] {
  const decoded = textIn(fromBase64(text.trim()));
  return decoded ? [decoded] : [];
}

/** `true`, and what says which type a document has, are the same for everyone. */
function leavesOf(value: Value): string[] {
  if (!isCollection(value)) return typeof value === 'boolean' ? [] : [textOf(value)];
  const isTyped = !isList(value) && 'apiVersion' in value;
  return Object.entries(value).flatMap(([key, each]) =>
    isTyped && (key === 'apiVersion' || key === 'kind') ? [] : leavesOf(each),
  );
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? match[2]!);
}

function piecesOf(text: string): string[] {
  const tree = MAY_BE_DOCUMENT.test(text) ? treeIn(text) : undefined;
  if (tree?.roots.every((root) => tree.isCollection(root) || tree.value(root) === null)) {
    return [
      ...tree.roots.flatMap((root) => leavesOf(tree.value(root))),
      ...captures(text, COMMENT),
      // YAML also takes `password=a: b` for a map.
      ...(/^\s*[[{]/.test(text) ? [] : captures(text, ASSIGNED)),
    ];
  }
  const lines = text.split(/[\r\n]+/);
  return [
    ...decodedText(text),
    ...(text.includes('%') ? [percentDecoded(text)] : []),
    ...(lines.length > 1
      ? lines.filter((line) => !HEADING.test(line))
      : PIECES.flatMap((pattern) => captures(text, pattern))),
  ];
}

function percentDecoded(text: string): string {
  return (require('node:querystring') as typeof import('node:querystring')).unescape(text);
}

/** Lines, the leaves of a document, the values of `key=value` and the like, at any depth. */
export function partialTexts(value: Value | undefined): string[] {
  const found = new Set<string>(isCollection(value) ? [renderFlow(value, YAML_FLOW)] : []);
  let texts = wholeTexts(value);
  for (let depth = 0; depth < DEEPEST; depth++) {
    texts = texts.flatMap(piecesOf).filter((piece) => TELLING.test(piece) && !found.has(piece) && found.add(piece));
  }
  return [...found];
}
