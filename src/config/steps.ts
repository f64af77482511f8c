// The list of steps.
import type { PlannedStep } from '../pipeline/plan.js';
import { plural } from '../report/wording.js';
import { removeStep } from '../steps/remove/step.js';
import { replaceStep } from '../steps/replace/step.js';
import type { Scope } from '../steps/step.js';
import { checkCrds } from './check-crds.js';
import { drop } from './drop.js';
import { assert, checksum } from './final-steps.js';
import { images } from './images.js';
import { commonAnnotations, labels } from './metadata.js';
import { substitute, vars } from './placeholders.js';
import { propagate } from './propagate.js';
import { rename } from './rename.js';
import { onlyOverwrites, replacements } from './replacement.js';
import { setters } from './setters.js';
import { described, flag, list, refined, type OutputsOf } from './shape.js';
import { removal } from './target.js';

/** What a step's key is read as. It is given the scope and the options of its entry. */
export type StepMaker = (scope: Scope, options: OutputsOf<typeof STEP_OPTIONS>) => PlannedStep | readonly PlannedStep[];

/** Keys that stand beside a step, and say more about it. */
export const STEP_OPTIONS = {
  createNamespace: described('Adds the Namespace that namespace names, if the input has none.', flag),
};

/** In the order in which they run. */
export const STEPS = {
  setters,
  namespace: rename('namespace', 'Moves namespaced resources to this namespace.'),
  namePrefix: rename('namePrefix', 'Puts this before each name.'),
  nameSuffix: rename('nameSuffix', 'Puts this after each name.'),
  labels,
  commonAnnotations,
  images,
  replacements: refined(replacements, (entries): StepMaker => () => ({
    title: plural(entries.length, 'replacement'),
    effect: entries.every(onlyOverwrites) ? 'overwrites' : undefined,
    step: replaceStep(entries),
  })),
  remove: described(
    'Removes keys and list items.',
    refined(list(removal), (targets): StepMaker => () => ({ title: 'remove', step: removeStep(targets) })),
  ),
  drop,
  vars,
  substitute,
  propagate,
  checkCrds,
  checksum,
  assert,
};
