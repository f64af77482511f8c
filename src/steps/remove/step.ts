import type { Step } from '../step.js';
import { editFields, type FieldAction, type FieldsTarget } from '../targets.js';

const REMOVAL: FieldAction = { visit: (field) => field.remove() };

export function removeStep(targets: readonly FieldsTarget[]): Step {
  return (run) => {
    for (const target of targets) {
      run.report.explain?.(1, 'plain', target.at());
      editFields(target, run, () => REMOVAL);
    }
  };
}
