import { readDocument } from '../io/parse.js';
import type { PlannedStep } from '../pipeline/plan.js';
import type { VariableSources } from '../sources/variables.js';
import type { ConfigNode } from './node.js';
import { described, object, refined } from './shape.js';
import type { StepMaker } from './steps.js';
import { from } from './variables.js';

export function plannedSetters(node: ConfigNode, sources: Pick<VariableSources, 'from' | 'given'>): PlannedStep {
  const { environment, documentGlobs } = node.reading;
  // A kustomization or a file of Helm values may have marks too.
  documentGlobs.push({ text: '**', test: () => true });
  const { settersStep } = require('../steps/setters/step.js') as typeof import('../steps/setters/step.js');
  const step = settersStep({
    variables: { ...sources, at: node.at, nullIsEmpty: true },
    target: { at: node.at, leavesReferences: true },
    readFile(path) {
      const bytes = environment.readFile(path);
      return bytes && readDocument({ text: Buffer.from(bytes).toString() });
    },
    standsIn: sources.given !== undefined,
  });
  return { title: 'setters', effect: 'overwrites', isMarked: true, step };
}

export const setters = described(
  'Fills the fields that have a comment "# kpt-set: ${name}", as kpt\'s apply-setters does.',
  refined(
    object({ from }),
    (fields, node): StepMaker =>
      () =>
        plannedSetters(node, { from: fields.from ?? [] }),
  ),
);
