// kustomize drops the quotes of "${name}", which say that it is a string. The files of the build still have them.
import { readText } from '../../io/read.js';
import type { Plan } from '../../pipeline/plan.js';
import { styleOfNode } from '../../resource/styles.js';
import type { QuotesInFiles, Run } from '../../steps/step.js';
import { YamlError } from '../../yaml/error.js';
import { parse } from '../../yaml/parse.js';
import { SCALAR } from '../../yaml/tree.js';
import { once } from './once.js';

type Quoting = Map<string, 'quoted' | 'plain' | 'both'>;

/** Undefined if the build may read more than local files, as from a URL, a chart or another's plugin. */
function textsOfBuild(directory: string): string[] | undefined {
  const { targetOf, unlessBroken } = require('./repository/inputs.js') as typeof import('./repository/inputs.js');
  const { FolderIndex, reachedFrom } = require('./repository/folders.js') as typeof import('./repository/folders.js');
  const root = targetOf(directory);
  const top = root && new FolderIndex().at(root.path);
  // A plugin that runs in a Component gets the resources of whatever uses it.
  if (!top || top.isComponent) return undefined;
  const folders = reachedFrom([top], ({ used }) => used);
  const inputs = folders.flatMap((layer) => layer.inputs);
  const hasChart = inputs.some(({ type }) => type === 'tree');
  if (hasChart || folders.some(({ isCertain }) => !isCertain)) return undefined;
  const files = new Set(inputs.map(({ path }) => path).filter((path) => targetOf(path)?.isFolder === false));
  return [...files].flatMap((file) => unlessBroken(() => readText(file)) ?? []);
}

/** Also goes into strings, as a patch may be one. */
function noteQuoting(text: string, quoting: Quoting): void {
  try {
    const tree = parse(text, 'kubectl');
    for (const root of tree.roots.filter((each) => tree.isCollection(each))) {
      for (let node = root; node < tree.next(root); node++) {
        const scalar = tree.type(node) === SCALAR ? tree.scalarText(node) : '';
        if (!scalar.includes('${')) continue;
        const way = styleOfNode(tree, node) === 'plain' ? 'plain' : 'quoted';
        quoting.set(scalar, (quoting.get(scalar) ?? way) === way ? way : 'both');
        noteQuoting(scalar, quoting);
      }
    }
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
  }
}

/**
 * Lets the steps of a plan ask how a placeholder was written. Patches and replacements move fields, so there is an
 * answer only if all its occurrences agree. The files are read only if a step asks.
 */
export function withQuotesOf(directory: string): (plan: Plan) => Plan {
  const quoting = once(() => {
    const found: Quoting = new Map();
    for (const text of textsOfBuild(directory) ?? []) if (text.includes('${')) noteQuoting(text, found);
    return found;
  });
  const quotesInFiles: QuotesInFiles = (placeholder) => quoting().get(placeholder) ?? 'unknown';
  return (plan) => ({
    ...plan,
    steps: plan.steps.map((each) => ({
      ...each,
      step: (run: Run) => each.step(Object.assign(run, { quotesInFiles })),
    })),
  });
}
