import { isUnconditional } from '../select/selector.js';
import type { DropEntry } from '../steps/drop/step.js';
import { child, mappingOf } from '../yaml/value.js';
import { SCOPE_FIELDS } from './selector.js';
import { described, flag, list, object, refined } from './shape.js';
import type { StepMaker } from './steps.js';

const entry = refined(
  object(
    { ...SCOPE_FIELDS, allowEmpty: described('It may select nothing, without a warning.', flag) },
    {
      hints: {
        kind: 'it belongs under select',
        name: 'it belongs under select',
        fieldPaths: 'remove takes away fields',
      },
    },
  ),
  ({ select, reject = [], allowEmpty }, node): DropEntry => {
    if (!select && reject.every(isUnconditional) && node.reading.mistakes.length === 0) {
      node.mistake('needs select, or a reject that says what to keep');
    }
    if (
      select &&
      isUnconditional(select) &&
      Object.keys(mappingOf(child(node.value, 'select'))).length > 0 &&
      node.reading.mistakes.length === 0
    ) {
      node.mistake('has a select whose conditions are all empty; to drop everything, write "select: {}"');
    }
    if (select?.document) node.mistake('drops only resources, so it cannot select a document');
    return { at: node.at, select, reject, allowEmpty };
  },
);

export const drop = described(
  'Drops whole resources. In place that cannot be undone, so it needs history: false.',
  refined(list(entry), (entries): StepMaker => () => ({
    title: 'drop',
    effect: 'irreversible',
    step: (require('../steps/drop/step.js') as typeof import('../steps/drop/step.js')).dropStep(entries),
  })),
);
