// The shape of a whole config, and the list of steps.
import { renameStep, type RenameKey } from '../steps/rename/step.js';
import { replaceStep } from '../steps/replace/step.js';
import type { Plan, Scope, Step } from '../steps/step.js';
import { child, isList, textOf } from '../yaml/value.js';
import { checkCrds } from './check-crds.js';
import { nameReferences } from './name-references.js';
import { propagate } from './propagate.js';
import { replacements } from './replacement.js';
import { SCOPE_FIELDS } from './selector.js';
import {
  anything,
  choice,
  described,
  either,
  flag,
  list,
  object,
  refined,
  text,
  type InputOf,
  type OutputsOf,
  type Shape,
} from './shape.js';
import type { ConfigNode } from './node.js';

/** An empty text does nothing, as in kustomize. */
function rename(key: RenameKey, description: string): Shape<string, (scope: Scope) => Step> {
  return described(
    description,
    refined(text, (value) => (value === '' ? undefined : (scope: Scope) => renameStep(key, value, scope))),
  );
}

/** In the order in which they run. */
const STEPS = {
  namespace: rename('namespace', 'Moves namespaced resources to this namespace.'),
  namePrefix: rename('namePrefix', 'Puts this before each name.'),
  nameSuffix: rename('nameSuffix', 'Puts this after each name.'),
  replacements: refined(replacements, (entries) => (scope: Scope) => replaceStep(entries, scope)),
  propagate,
  checkCrds,
};
const STEP_KEYS = Object.keys(STEPS) as (keyof typeof STEPS)[];

function stepsIn(fields: OutputsOf<typeof STEPS>, scope: Scope, node: ConfigNode): Step[] {
  if (child(node.value, 'propagate') === null) {
    node.below('propagate').mistake('is blank; write "propagate: {}" for the defaults');
  }
  if (child(node.value, 'checkCrds') === null) node.below('checkCrds').mistake('needs baseline');
  return STEP_KEYS.flatMap((key) => fields[key]?.(scope) ?? []);
}

const step = refined(object({ ...STEPS, ...SCOPE_FIELDS }), (fields, node) => {
  if (Object.keys(node.value!).every((key) => key in SCOPE_FIELDS)) {
    node.mistake(`needs one of ${STEP_KEYS.join(', ')}; select and reject go beside it, in the same entry`);
  }
  return stepsIn(fields, { select: fields.select, reject: fields.reject ?? [] }, node);
});

const SCOPED = 'it belongs in an entry of steps';
const FIELDS = {
  apiVersion: described(
    'krm-replace/v1. The other two are for configs written for kustomize and kpt.',
    choice(['krm-replace/v1', 'builtin', 'fn.kpt.dev/v1alpha1']),
  ),
  kind: described('ReplacementTransformer.', choice(['ReplacementTransformer', 'ApplyReplacements'])),
  metadata: described("Its name identifies this config's renames when a run is repeated in place.", anything),
  ...STEPS,
  steps: described('Steps in any order, each with its own select and reject.', list(step)),
  nameReferences,
  strict: described('Warnings fail the run.', flag),
  argsOneLiner: described("kustomize's key for a legacy plugin's arguments.", text),
  argsFromFile: described("kustomize's key for a file of a legacy plugin's arguments.", text),
};

/** What kpt calls a config that it makes up from key=value pairs. */
export const NAMELESS = 'function-input';

const full = refined(
  object(FIELDS, { hints: { select: SCOPED, reject: SCOPED, nameReference: 'did you mean "nameReferences"?' } }),
  (fields, node): Plan => {
    const beside = STEP_KEYS.filter((key) => key in fields);
    if ('steps' in fields && beside.length > 0) {
      node
        .below('steps')
        .mistake(
          `cannot stand beside ${beside.join(' and ')}, as their order would be a guess; move ${beside.length > 1 ? 'them' : 'it'} into steps`,
        );
    }
    const name = textOf(child(fields.metadata, 'name'));
    const steps = [...stepsIn(fields, { reject: [] }, node), ...(fields.steps?.flat() ?? [])];
    return {
      name: name === '' || name === NAMELESS ? undefined : name,
      steps,
      nameReferences: fields.nameReferences ?? [],
      strict: fields.strict ?? false,
    };
  },
);

const bare = refined(STEPS.replacements, (make): Plan => ({
  name: undefined,
  steps: [make({ reject: [] })],
  nameReferences: [],
  strict: false,
}));

export const config = either(full, bare, isList);
export type Config = InputOf<typeof config>;

export function configSchema(): string {
  const head = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'krm-replace config',
    description: 'A config, or a bare list of replacements.',
  };
  // Keywords for maps and for lists each apply to their own type, so one schema serves both and editors report
  // precisely.
  return `${JSON.stringify({ ...bare.schema, ...full.schema, ...head, type: ['object', 'array'] }, null, 2)}\n`;
}
