// kustomize drops the quotes of "${name}", which say that it is a string. The files of the build still have them.
import { readText } from '../../io/read.js';
import type { Plan } from '../../pipeline/plan.js';
import type { QuotesInFiles, Run } from '../../steps/step.js';
import { once } from './once.js';

/** A key or a list's mark, and then a whole scalar that starts and ends as a placeholder does. Patches are text too. */
const FIELD =
  /(?:(?<![\w./-])([\w./-]+)["']?:|[-[,])[ \t]*(?:(["'])(\$\{.*?\})\2|(!!str[ \t]+)?(\$\{.*?\})(?=[ \t]*\r?$|[ \t]+#))/gm;

interface Use {
  readonly key: string;
  readonly isQuoted: boolean;
}

function textsOfBuild(directory: string): string[] {
  const { dependenciesOf } = require('./repository/dependencies.js') as typeof import('./repository/dependencies.js');
  const { targetOf, unlessBroken } = require('./repository/inputs.js') as typeof import('./repository/inputs.js');
  const { Layers } = require('./repository/layer.js') as typeof import('./repository/layer.js');
  const root = targetOf(directory);
  const inputs = root ? dependenciesOf(new Layers().at(root.path)).inputs : [];
  const files = new Set(inputs.map(({ path }) => path).filter((path) => targetOf(path)?.isFolder === false));
  return [...files].flatMap((file) => unlessBroken(() => readText(file)) ?? []);
}

function usesIn(texts: readonly string[]): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const text of texts.filter((each) => each.includes('${'))) {
    for (const [, key = '', quote, quoted, tag, plain] of text.matchAll(FIELD)) {
      const [placeholder, isQuoted] = [quoted ?? plain!, Boolean(quote ?? tag)];
      const known = uses.get(placeholder) ?? uses.set(placeholder, []).get(placeholder)!;
      if (!known.some((use) => use.key === key && use.isQuoted === isQuoted)) known.push({ key, isQuoted });
    }
  }
  return uses;
}

/** Lets the steps of a plan ask how a placeholder was written. The files are read only if one does. */
export function withQuotesOf(directory: string): (plan: Plan) => Plan {
  const uses = once(() => usesIn(textsOfBuild(directory)));
  const quotesInFiles: QuotesInFiles = (placeholder, key) => {
    const all = uses().get(placeholder) ?? [];
    const name = typeof key === 'number' ? '' : /[\w./-]*$/.exec(key)![0];
    const underKey = all.filter((use) => use.key === name);
    // A JSON patch or a replacement brings it from under another key.
    return new Set((underKey.length > 0 ? underKey : all).map(({ isQuoted }) => isQuoted));
  };
  return (plan) => ({
    ...plan,
    steps: plan.steps.map((each) => ({
      ...each,
      step: (run: Run) => each.step(Object.assign(run, { quotesInFiles })),
    })),
  });
}
