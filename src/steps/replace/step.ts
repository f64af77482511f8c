import { usesSelf } from '../../sources/source.js';
import type { Step } from '../step.js';
import type { Replacement } from './replacement.js';
import { writeTarget } from './target.js';

export function replaceStep(replacements: readonly Replacement[]): Step {
  return (run) => {
    for (const { at, from, targets } of replacements) {
      run.report.explain?.(1, 'plain', at());
      const payloadFor = run.sources.readEach(from, { at, targets });
      for (const target of targets) writeTarget(target, payloadFor, usesSelf(from), run);
    }
  };
}
