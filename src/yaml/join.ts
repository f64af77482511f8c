// Several texts as one stream that kubectl reads whole.
import { isMarker } from './documents.js';
import { endOf } from './extent.js';
import { DOUBLE_QUOTED, SCALAR } from './js-yaml.js';
import { endsLine } from './lines.js';
import { parse } from './parse.js';
import { doubleQuoted } from './scalar.js';
import { applySplices, type Splice } from './splice.js';
import { NONE, type Node } from './tape.js';
import type { Tree } from './tree.js';

/** Texts, each in pieces, as one stream. */
export function joinStreams(texts: readonly string[][]): string[] {
  if (texts.length === 1) return texts[0]!;
  const joined: string[] = [];
  for (const text of texts) {
    const follows = joined.length > 0;
    const pieces = asYaml(text)
      .map((piece, index) => (follows && index === 0 ? piece.replace(/^\ufeff/, '') : piece))
      .filter((piece) => piece !== '');
    if (follows && pieces.length > 0) {
      if (!endsLine(joined.at(-1)!)) joined.push('\n');
      if (!isMarker(pieces[0]!, 0)) joined.push(/^(?:#.*\r?\n|\r?\n)*%/.test(pieces[0]!) ? '...\n' : '---\n');
    }
    for (const piece of pieces) joined.push(piece);
  }
  return joined;
}

/** What YAML refuses or reads otherwise: `\/`, `\ud83d\ude00`, and characters that it takes for line breaks. */
const JSON_ONLY = /\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|[\\/])|[\x7f-\x9f\u2028\u2029]/g;

/** Among other documents, kubectl reads JSON as YAML. It then drops an object that follows another without `---`. */
function asYaml(pieces: readonly string[]): readonly string[] {
  if (!/^\s*\{/.test(pieces.find((piece) => /\S/.test(piece)) ?? '')) return pieces;
  const text = pieces.join('');
  if (!/\}\s*[{#]/.test(text) && text.search(JSON_ONLY) < 0) return pieces;
  const tree = parse(text, 'kubectl');
  const splices = tree.roots.flatMap((root, index) =>
    tree.isFlow(root) ? [...separator(tree, tree.roots[index - 1] ?? NONE, root), ...respellings(tree, root)] : [],
  );
  return [applySplices(text, splices)];
}

function separator(tree: Tree, previous: Node, root: Node): Splice[] {
  if (!tree.isFlow(previous)) return [];
  const end = tree.start(root);
  const gap = tree.text.slice(endOf(tree, previous), end);
  if (/^---/m.test(gap)) return [];
  return [{ start: gap.endsWith('\ufeff') ? end - 1 : end, end, text: /\n\ufeff?$/.test(gap) ? '---\n' : '\n---\n' }];
}

function respellings(tree: Tree, root: Node): Splice[] {
  const splices: Splice[] = [];
  for (let node = root; node < tree.next(root); node++) {
    if (tree.type(node) !== SCALAR || tree.style(node) !== DOUBLE_QUOTED) continue;
    const [start, end] = [tree.start(node), tree.end(node)];
    const respell = (found: string): string => doubleQuoted(JSON.parse(`"${found}"`) as string).slice(1, -1);
    splices.push({ start, end, text: tree.text.slice(start, end).replace(JSON_ONLY, respell) });
  }
  return splices;
}
