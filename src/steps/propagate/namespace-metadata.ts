// The tree labels, and the managed labels and annotations, that each Namespace gets.
import { fail } from '../../report/report.js';
import type { IdPattern } from '../../select/id-pattern.js';
import { count, LIMITS } from '../../yaml/limits.js';
import { child, equal, getIn, isList, listOf, mappingOf, setIn, textOf, type Mapping } from '../../yaml/value.js';
import { isExternal, type Namespace } from './hierarchy.js';
import { DEPTH_SUFFIX, INCLUDED, SUBNAMESPACE_OF } from './hnc.js';
import type { PropagateOptions } from './options.js';

type MetadataMap = 'labels' | 'annotations';
type Pairs = readonly (readonly [string, string])[];

function declared(namespace: Namespace, field: MetadataMap, allowed: readonly IdPattern[] | undefined): Pairs {
  const resource = namespace.anchor ?? namespace.configuration;
  const subject = { resource, field: ['spec', field] };
  const entries = resource?.read(['spec', field]) ?? [];
  if (!isList(entries) || entries.some((entry) => textOf(child(entry, 'key')) === '')) {
    throw fail('must be a list of {key, value}', subject);
  }
  const pairs = listOf(entries).map((entry) => [textOf(child(entry, 'key')), textOf(child(entry, 'value'))] as const);
  const refused = allowed && pairs.find(([key]) => !allowed.some((pattern) => pattern.test(key)));
  if (refused) {
    throw fail(
      `${refused[0]} is not among the step's managed${field === 'labels' ? 'Labels' : 'Annotations'}`,
      subject,
    );
  }
  return pairs;
}

function standing(namespace: Namespace, field: MetadataMap): Mapping {
  return mappingOf(getIn(namespace.resource?.object, ['metadata', field]));
}

/** Tells the keys that the tree alone sets and removes. */
export function managedTest(
  namespaces: readonly Namespace[],
  options: PropagateOptions,
  field: MetadataMap,
): (key: string) => boolean {
  const allowed = options.managed[field];
  if (allowed) return (key) => allowed.some((pattern) => pattern.test(key));
  const keys = new Set(namespaces.flatMap((namespace) => declared(namespace, field, allowed)).map(([key]) => key));
  return (key) => keys.has(key);
}

/** Each namespace as it should be, whether or not the input has a resource for it. `namespaces` has parents first. */
export function namespaceObjects(namespaces: readonly Namespace[], options: PropagateOptions): Map<Namespace, Mapping> {
  const objects = new Map<Namespace, Mapping>();
  for (const namespace of namespaces) {
    const annotations: Mapping = namespace.anchor ? { annotations: { [SUBNAMESPACE_OF]: namespace.parent!.name } } : {};
    objects.set(
      namespace,
      namespace.resource?.object ?? {
        apiVersion: 'v1',
        kind: 'Namespace',
        metadata: { name: namespace.name, ...annotations },
      },
    );
  }
  const depths = treeLabels(namespaces, options);
  for (const field of ['labels', 'annotations'] as const) {
    const isManaged = managedTest(namespaces, options, field);
    const inherited = new Map<Namespace | undefined, Mapping>();
    for (const namespace of namespaces) {
      const object = objects.get(namespace)!;
      const before = mappingOf(getIn(object, ['metadata', field]));
      const external = isExternal(namespace) ? Object.entries(before).filter(([key]) => isManaged(key)) : [];
      // The highest ancestor wins.
      const managed = {
        ...Object.fromEntries([...external, ...declared(namespace, field, options.managed[field])]),
        ...inherited.get(namespace.parent),
      };
      inherited.set(namespace, managed);
      const kept = Object.entries(before).filter(
        ([key]) => !isManaged(key) && !(field === 'labels' && key.endsWith(DEPTH_SUFFIX)),
      );
      const after = {
        ...Object.fromEntries(kept),
        ...managed,
        ...(field === 'labels' && { ...Object.fromEntries(depths.get(namespace)!), [INCLUDED]: 'true' }),
      };
      if (!equal(before, after)) {
        objects.set(namespace, setIn(object, ['metadata', field], Object.keys(after).length > 0 ? after : undefined));
      }
    }
  }
  return objects;
}

function treeLabels(namespaces: readonly Namespace[], { at }: PropagateOptions): Map<Namespace | undefined, Pairs> {
  const labels = new Map<Namespace | undefined, Pairs>();
  let total = 0;
  for (const namespace of namespaces) {
    const above = isExternal(namespace)
      ? Object.entries(standing(namespace, 'labels')).flatMap(([key, depth]) =>
          key.endsWith(DEPTH_SUFFIX) ? [[key, textOf(depth)] as const] : [],
        )
      : (labels.get(namespace.parent) ?? []).map(([key, depth]) => [key, String(Number(depth) + 1)] as const);
    total += above.length;
    if (total > LIMITS.treeLabels) {
      throw fail(`the tree is so deep that it needs more than the limit of ${count(LIMITS.treeLabels)} tree labels`, {
        at,
      });
    }
    labels.set(namespace, [...above, [namespace.name + DEPTH_SUFFIX, '0']]);
  }
  return labels;
}
