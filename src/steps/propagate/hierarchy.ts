// The tree of namespaces, from HNC's objects and the step's own `parents`.
import { isNamespaceName } from '../../kubernetes/name-rules.js';
import { ANNOTATIONS, isNamespace, namespaceOrDefault } from '../../resource/id.js';
import { fail, type Subject } from '../../report/report.js';
import { didYouMean, listSome, showText, showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { getIn, textOf } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { EXCLUDED_NAMESPACES, HNC, isCopy, isHnc, MANAGED_BY, SUBNAMESPACE_OF } from './hnc.js';
import type { PropagateOptions } from './options.js';

export interface Namespace {
  readonly name: string;
  parent?: Namespace;
  /** What gave it its parent. */
  cause?: Subject;
  /** Its Namespace resource, if the input has one. */
  resource?: Resource;
  anchor?: Resource;
  configuration?: Resource;
  /** The input has its Namespace, its anchor, or a resource in it that is no copy. */
  isInInput?: boolean;
}

function annotationOf({ resource }: Namespace, key: string): string {
  return textOf(getIn(resource?.object, [...ANNOTATIONS, key]));
}

/** Managed by something other than HNC. */
export function isExternal(namespace: Namespace): boolean {
  return !['', HNC].includes(annotationOf(namespace, MANAGED_BY));
}

/** Nearest first. */
export function ancestorsOf(namespace: Namespace | undefined): Namespace[] {
  const ancestors: Namespace[] = [];
  for (let each = namespace?.parent; each; each = each.parent) ancestors.push(each);
  return ancestors;
}

/** Parents come before their children. */
export function readHierarchy(resources: readonly Resource[], options: PropagateOptions, { kinds }: Run): Namespace[] {
  const namespaces = new Map<string, Namespace>();
  const named = (name: string): Namespace => namespaces.get(name) ?? namespaces.set(name, { name }).get(name)!;
  const adopt = (child: Namespace, parent: string, cause: Subject): void => {
    const invalid = [child.name, parent].find((name) => !isNamespaceName(name) || EXCLUDED_NAMESPACES.has(name));
    if (invalid !== undefined) {
      throw fail(
        `${showValue(invalid)} ${isNamespaceName(invalid) ? 'is a system namespace, which can be neither parent nor child' : 'cannot be the name of a namespace'}`,
        cause,
      );
    }
    if (child.parent && child.parent.name !== parent) {
      throw fail(
        `namespace ${showText(child.name)} is given two parents, ${showText(child.parent.name)} and ${showText(parent)}`,
        cause,
      );
    }
    if (isExternal(child)) {
      throw fail(
        `namespace ${showText(child.name)} is managed by ${showText(annotationOf(child, MANAGED_BY))}, so it can only be a root`,
        cause,
      );
    }
    Object.assign(child, { parent: named(parent), cause });
  };

  for (const resource of resources) {
    if (isNamespace(resource.id)) Object.assign(named(resource.id.name), { resource, isInInput: true });
    else if (!isHnc(resource, 'SubnamespaceAnchor') && !kinds.isClusterScoped(resource.id) && !isCopy(resource)) {
      named(namespaceOrDefault(resource.id)).isInInput = true;
    }
  }
  for (const namespace of namespaces.values()) {
    const parent = annotationOf(namespace, SUBNAMESPACE_OF);
    if (parent) adopt(namespace, parent, { resource: namespace.resource });
  }
  for (const resource of resources.filter((each) => isHnc(each, 'SubnamespaceAnchor'))) {
    const [child, parent] = [named(resource.id.name), namespaceOrDefault(resource.id)];
    if (child.resource && annotationOf(child, SUBNAMESPACE_OF) !== parent) {
      throw fail(
        `namespace ${showText(child.name)} exists and is not a subnamespace of ${showText(parent)}; annotate it ${SUBNAMESPACE_OF}: ${showText(parent)}, or remove one of the two`,
        { resource },
      );
    }
    adopt(child, parent, { resource });
    Object.assign(child, { anchor: resource, isInInput: true });
  }
  for (const resource of resources.filter((each) => isHnc(each, 'HierarchyConfiguration'))) {
    if (resource.id.name !== 'hierarchy') {
      throw fail('a HierarchyConfiguration must be named "hierarchy"', { resource });
    }
    const [child, parent] = [named(namespaceOrDefault(resource.id)), textOf(resource.read(['spec', 'parent']))];
    if (parent && !child.anchor && !annotationOf(child, SUBNAMESPACE_OF)) {
      adopt(child, parent, { resource, field: 'spec.parent' });
    }
    child.configuration = resource;
  }
  for (const [child, parent] of options.parents) adopt(named(child), parent, { at: options.at });
  return topDown(namespaces);
}

/** Something other than being named as a parent shows that it does. */
function exists({ isInInput, parent }: Namespace): boolean {
  return isInInput === true || parent !== undefined;
}

function topDown(namespaces: ReadonlyMap<string, Namespace>): Namespace[] {
  const ordered = new Set<Namespace>();
  for (const start of namespaces.values()) {
    const chain = new Set<Namespace>();
    for (let each: Namespace | undefined = start; each && !ordered.has(each); each = each.parent) {
      if (chain.has(each)) {
        throw fail(
          `the parents form a cycle: ${listSome([...chain].slice([...chain].indexOf(each)), ({ name }) => showText(name), 20)}`,
          each.cause,
        );
      }
      if (each.parent && !exists(each.parent)) {
        const others = [...namespaces.values()].filter(exists).map(({ name }) => name);
        throw fail(
          `the parent of ${showText(each.name)}, namespace ${showText(each.parent.name)}, is missing from the input${didYouMean(each.parent.name, others)}`,
          each.cause,
        );
      }
      chain.add(each);
    }
    for (const each of [...chain].toReversed()) ordered.add(each);
  }
  return [...ordered].filter(({ name }) => !EXCLUDED_NAMESPACES.has(name));
}
