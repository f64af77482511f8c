// The shape of a whole config.
import { basename } from 'node:path';
import type { Plan } from '../pipeline/plan.js';
import type { Scope } from '../steps/step.js';
import { child, isList, isMapping, textOf, type Mapping } from '../yaml/value.js';
import { followKustomize, followReferences, ignoreReferences, nameReferences } from './name-references.js';
import type { ConfigNode } from './node.js';
import { SCOPE_FIELDS, selector } from './selector.js';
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
} from './shape.js';
import { literal } from './source.js';
import { STEP_OPTIONS, STEPS } from './steps.js';

const STEP_KEYS = Object.keys(STEPS) as (keyof typeof STEPS)[];

type StepFields = OutputsOf<typeof STEPS & typeof STEP_OPTIONS>;

function stepsIn(fields: StepFields, scope: Scope, node: ConfigNode): Plan['steps'] {
  for (const key of ['setters', 'substitute', 'propagate', 'checksum']) {
    if (child(node.value, key) === null) node.below(key).mistake(`is blank; write "${key}: {}" for the defaults`);
  }
  if (child(node.value, 'checkCrds') === null) node.below('checkCrds').mistake('needs baseline');
  if (fields.createNamespace && !('namespace' in fields)) {
    node.below('createNamespace').mistake('needs namespace beside it, to say which to create');
  }
  return STEP_KEYS.flatMap((key) => fields[key]?.(scope, fields) ?? []).map((planned) => ({ ...planned, scope }));
}

const step = refined(object({ ...STEPS, ...STEP_OPTIONS, ...SCOPE_FIELDS }), (fields, node) => {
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
  kind: described(
    'ReplacementTransformer. The other two are for configs written for kpt.',
    choice(['ReplacementTransformer', 'ApplyReplacements', 'SetNamespace']),
  ),
  metadata: described("Its name identifies this config's changes when a run is repeated in place.", anything),
  values: described(
    'Defaults for --values and --set: one tree, for sources and substitute to read.',
    refined({ ...literal, schema: { type: 'object' } }, ({ value }, node) =>
      isMapping(value) ? value : node.mistake('must be a map'),
    ),
  ),
  ...STEPS,
  ...STEP_OPTIONS,
  namespaceMatcher: described("kpt's key: namespace moves only what is in this namespace.", text),
  steps: described('Steps in any order, each with its own select and reject.', list(step)),
  nameReferences,
  ignoreReferences,
  followReferences,
  followKustomize,
  history: described('In place, true always records what the config changes, and false makes its changes final.', flag),
  after: described('The names of the configs that run before this one on the same files.', list(text)),
  replaces: described('The names of configs whose changes this one undoes and takes over.', list(text)),
  edits: described(
    'For an edit by hand that cannot be merged: keep takes it as the new original, and overwrite discards it.',
    choice(['keep', 'overwrite']),
  ),
  strict: described('Warnings fail the run.', flag),
  argsOneLiner: described("kustomize's key for a legacy plugin's arguments.", text),
  argsFromFile: described("kustomize's key for a file of a legacy plugin's arguments.", text),
};

/** What kpt calls a config that it makes up from key=value pairs. */
export const NAMELESS = 'function-input';

/** Moves what is in that namespace, and renames the Namespace itself. */
function matchedNamespaceSteps(
  { namespace, createNamespace }: StepFields,
  matcher: string,
  node: ConfigNode,
): Plan['steps'] {
  if (!namespace) node.below('namespaceMatcher').mistake('needs namespace, to say where to move things');
  const selectors: Mapping[] = [{ namespace: matcher }, { kind: 'Namespace', name: matcher }];
  return selectors.flatMap((each, index) =>
    stepsIn(
      { namespace, createNamespace: createNamespace && index > 0 },
      { select: selector.read(node.below('namespaceMatcher', each)), reject: [], allowEmpty: index > 0 },
      node,
    ),
  );
}

function planOf(steps: Plan['steps'], { reading, value }: ConfigNode): Plan {
  const { path, includedValues, selectors, optionalSources, documentGlobs } = reading;
  const fileName = path === undefined ? undefined : basename(path);
  return {
    name: undefined,
    fileName,
    steps,
    documents: [value, ...includedValues],
    selectors,
    hasOptionalSource: optionalSources.length > 0,
    documentGlobs,
    values: {},
    nameReferences: [],
    ignoreReferences: [],
    followReferences: [],
    followKustomize: false,
    strict: false,
  };
}

const full = refined(
  object(FIELDS, {
    hints: {
      select: SCOPED,
      reject: SCOPED,
      commonLabels: 'write labels: [{pairs: ..., includeSelectors: true}]',
      nameReference: 'did you mean "nameReferences"?',
    },
  }),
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
    const { namespaceMatcher } = fields;
    const steps = [
      ...(namespaceMatcher ? matchedNamespaceSteps(fields, namespaceMatcher, node) : []),
      ...stepsIn(namespaceMatcher ? { ...fields, namespace: undefined } : fields, { reject: [] }, node),
      ...(fields.steps?.flat() ?? []),
    ];
    return {
      ...planOf(steps, node),
      name: name === '' || name === NAMELESS ? undefined : name,
      values: fields.values ?? {},
      nameReferences: fields.nameReferences ?? [],
      ignoreReferences: fields.ignoreReferences ?? [],
      followReferences: fields.followReferences ?? [],
      followKustomize: fields.followKustomize ?? false,
      strict: fields.strict ?? false,
      history: fields.history,
      after: fields.after,
      replaces: fields.replaces,
      edits: fields.edits,
    };
  },
);

const bare = refined(STEPS.replacements, (replacements, node) =>
  planOf(stepsIn({ replacements }, { reject: [] }, node), node),
);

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
