// The configs of kpt's functions, read unchanged as steps of ours.
import type { Kinds } from '../kubernetes/kinds.js';
import { PACKAGE_CONTEXT, type StandIn } from '../kubernetes/kpt.js';
import type { Plan, PlannedStep } from '../pipeline/plan.js';
import { LOCAL_CONFIG } from '../resource/annotations.js';
import { ANNOTATIONS, idOf, NAMESPACE } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import type { Source } from '../sources/source.js';
import type { Scope } from '../steps/step.js';
import { child, isCollection, isMapping, mappingOf, mapValues, textOf } from '../yaml/value.js';
import { config, NAMELESS } from './config.js';
import type { ConfigNode } from './node.js';
import { plannedSetters } from './setters.js';
import { anything, dictionary, refined } from './shape.js';
import { literal, literalSource } from './source.js';
import { STEPS } from './steps.js';

function planOf(root: ConfigNode, planned: PlannedStep, scope: Scope): Plan | undefined {
  const empty = config.read(root.below('data', { metadata: child(root.value, 'metadata') ?? null }));
  return empty && { ...empty, steps: [{ ...planned, scope }] };
}

/** The `data` of any kind of resource. */
function applySetters(root: ConfigNode): Plan | undefined {
  const data = root.below('data');
  if (data.value !== null && !isMapping(data.value)) return data.mistake('must be a map of setters');
  if (root.value !== null && data.value === null && Object.keys(mappingOf(root.value)).some((key) => key in STEPS)) {
    return root.mistake('is a config of krm-replace, and not of apply-setters; leave out --as');
  }
  const secret = child(root.value, 'kind') === 'Secret' || undefined;
  const given = Object.entries(mappingOf(data.value)).map(([name, value]): [string, Source] => {
    const node = data.below(name, value ?? '');
    return [name, { ...literalSource(`the setter ${name}`, literal.read(node)!, node), secret }];
  });
  return planOf(root, plannedSetters(root, { from: [], given: new Map(given) }), { reject: [] });
}

function whyLocal(resource: Resource): string | undefined {
  return ['', 'false'].includes(textOf(resource.read([...ANNOTATIONS, LOCAL_CONFIG]))) ? undefined : 'is local config';
}

/** Any scalar, as it is spelled. */
const spelled = refined(anything, (value, node) =>
  isCollection(value) ? node.mistake('must be a string') : textOf(value),
);

function setLabels(root: ConfigNode): Plan | undefined {
  const { kind, group, name } = idOf(root.value);
  if (kind !== 'ConfigMap' && (kind !== 'SetLabels' || group !== 'fn.kpt.dev')) {
    return root.mistake('must be a ConfigMap, or a SetLabels of fn.kpt.dev');
  }
  const node = root.below(kind === 'ConfigMap' ? 'data' : 'labels');
  const pairs = node.value === null ? new Map<string, string>() : dictionary(spelled).read(node);
  if (pairs?.size === 0 && name === NAMELESS) return node.mistake('is empty; give the labels in configMap');
  const { setLabelsStep } = require('../steps/set-labels/step.js') as typeof import('../steps/set-labels/step.js');
  const step = setLabelsStep(
    [...(pairs ?? [])].toSorted(([a], [b]) => (a < b ? -1 : 1)),
    { at: node.at },
  );
  return planOf(root, { title: 'labels', step }, { reject: [], takesConfigs: true, passesOver: whyLocal });
}

const KNOWN_KINDS = new WeakMap<Kinds, ReadonlySet<string>>();

/** set-namespace takes a custom resource that has no namespace for cluster-scoped. */
function whyNamespaceStays(resource: Resource, kinds: Kinds): string | undefined {
  if (resource.read(NAMESPACE) !== undefined || kinds.isClusterScoped(resource.id)) return undefined;
  if (!KNOWN_KINDS.has(kinds)) {
    KNOWN_KINDS.set(kinds, new Set(kinds.all().map(({ group, kind }) => `${group}/${kind}`)));
  }
  const isKnown = KNOWN_KINDS.get(kinds)!.has(`${resource.id.group}/${resource.id.kind}`);
  return isKnown ? undefined : 'has no namespace, and no CRD says that it takes one';
}

/** Makes a plan that only moves resources leave those that set-namespace leaves. */
export function likeSetNamespace(plan: Plan): Plan {
  const passesOver: Scope['passesOver'] = (resource, kinds) => whyLocal(resource) ?? whyNamespaceStays(resource, kinds);
  const steps = plan.steps.map((step) => ({ ...step, scope: { ...step.scope, passesOver } }));
  return { ...plan, steps };
}

function setNamespace(root: ConfigNode): Plan | undefined {
  const { kind, name } = idOf(root.value);
  if (kind !== 'ConfigMap' && kind !== 'SetNamespace') return root.mistake('must be a ConfigMap or a SetNamespace');
  const holder = kind === 'ConfigMap' ? root.below('data') : root;
  const isContext = kind === 'ConfigMap' && name === PACKAGE_CONTEXT;
  const namespace = textOf(child(holder.value, 'namespace')) || (isContext ? textOf(child(holder.value, 'name')) : '');
  if (namespace === '') return holder.mistake('needs namespace');
  const namespaceMatcher = child(holder.value, 'namespaceMatcher') ?? null;
  const metadata = child(root.value, 'metadata') ?? null;
  const plan = config.read(root.below('data', { metadata, namespace, namespaceMatcher }));
  return plan && likeSetNamespace(plan);
}

/** Like the function that it stands in for, the plan leaves no record. */
export function readStandIn(name: StandIn, root: ConfigNode): Plan | undefined {
  const plan = { 'apply-setters': applySetters, 'set-labels': setLabels, 'set-namespace': setNamespace }[name](root);
  return plan && { ...plan, history: false, standInData: mapValues(mappingOf(child(root.value, 'data')), textOf) };
}
