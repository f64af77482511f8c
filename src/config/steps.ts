// The list of steps.
import { digestOfText } from '../pipeline/in-place/fingerprint.js';
import type { PlannedStep } from '../pipeline/plan.js';
import { signature } from '../resource/history/rename.js';
import { plural } from '../resource/messages/wording.js';
import { renameStep, type RenameKey } from '../steps/rename/step.js';
import type { Replacement } from '../steps/replace/replacement.js';
import { replaceStep } from '../steps/replace/step.js';
import type { Scope } from '../steps/step.js';
import { checkCrds } from './check-crds.js';
import { propagate } from './propagate.js';
import { replacements } from './replacement.js';
import { described, list, refined, text, type Shape } from './shape.js';
import { removeStep } from '../steps/remove/step.js';
import { assert, checksum } from './final-steps.js';
import { removal } from './target.js';

/** What a step's key is read as. It is given the scope of its entry. */
export type StepMaker = (scope: Scope) => PlannedStep | readonly PlannedStep[];

/** An empty text does nothing, as in kustomize. */
function rename(key: RenameKey, description: string): Shape<string, StepMaker> {
  const maker =
    (value: string): StepMaker =>
    () => ({ title: `${key}: ${value}`, signatures: () => [signature(key, value)], step: renameStep(key, value) });
  return described(
    description,
    refined(text, (value) => (value === '' ? undefined : maker(value))),
  );
}

/** Of the targets alone, so that a new value replaces the rename that the old one made. */
function signaturesOf(entries: readonly Replacement[]): string[] {
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  const targets = entries.flatMap((each) => each.targets);
  const inVersionOne = targets.map(({ select, paths }) => [select.describe(), ...paths.map((path) => path.text)]);
  return [
    digestOfText(
      targets
        .map((target) => target.identity())
        .toSorted()
        .join(),
    ),
    createHash('sha256').update(JSON.stringify(inVersionOne)).digest('hex').slice(0, 8),
  ].map((digest) => signature('replacements', digest));
}

/** In the order in which they run. */
export const STEPS = {
  namespace: rename('namespace', 'Moves namespaced resources to this namespace.'),
  namePrefix: rename('namePrefix', 'Puts this before each name.'),
  nameSuffix: rename('nameSuffix', 'Puts this after each name.'),
  replacements: refined(replacements, (entries): StepMaker => () => ({
    title: plural(entries.length, 'replacement'),
    signatures: () => signaturesOf(entries),
    step: replaceStep(entries),
  })),
  remove: described(
    'Removes keys and list items.',
    refined(list(removal), (targets): StepMaker => () => ({ title: 'remove', step: removeStep(targets) })),
  ),
  propagate,
  checkCrds,
  checksum,
  assert,
};
