// Several texts as one stream that kubectl reads whole.
import { isMarker } from './documents.js';
import { endOf } from './extent.js';
import { DOUBLE_QUOTED, SCALAR } from './js-yaml.js';
import { endsLine } from './lines.js';
import { parse } from './parse.js';
import { applySplices, type Splice } from './splice.js';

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

const JSON_ONLY_ESCAPE = /\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|[\\/])/g;

/**
 * Among other documents, kubectl reads JSON as YAML. It then drops an object that follows another without `---`, and
 * refuses the escapes `\/` and `\ud83d\ude00`.
 */
function asYaml(pieces: readonly string[]): readonly string[] {
  if (!/^\s*\{/.test(pieces.find((piece) => /\S/.test(piece)) ?? '')) return pieces;
  const text = pieces.join('');
  if (!/\}\s*[{#]|\\(?:\/|u[dD])/.test(text)) return pieces;
  const tree = parse(text, 'kubectl');
  const splices: Splice[] = [];
  tree.roots.forEach((root, index) => {
    if (!tree.isFlow(root)) return;
    const start = tree.start(root);
    const gap =
      index > 0 && tree.isFlow(tree.roots[index - 1]!) ? text.slice(endOf(tree, tree.roots[index - 1]!), start) : '---';
    if (!/^---/m.test(gap)) {
      splices.push({
        start: gap.endsWith('\ufeff') ? start - 1 : start,
        end: start,
        text: /\n\ufeff?$/.test(gap) ? '---\n' : '\n---\n',
      });
    }
    for (let node = root; node < tree.next(root); node++) {
      if (tree.type(node) !== SCALAR || tree.style(node) !== DOUBLE_QUOTED || tree.isVerbatim(node)) continue;
      const source = text.slice(tree.start(node), tree.end(node));
      const respelled = source.replace(JSON_ONLY_ESCAPE, (escape) =>
        escape === '\\\\' ? escape : (JSON.parse(`"${escape}"`) as string),
      );
      splices.push({ start: tree.start(node), end: tree.end(node), text: respelled });
    }
  });
  return [applySplices(text, splices)];
}
