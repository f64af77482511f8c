import { splitApiVersion, type GroupVersionKind } from '../kubernetes/scopes.js';
import { getIn, textOf, type Path, type Value } from '../yaml/value.js';

export interface Id extends GroupVersionKind {
  readonly name: string;
  /** Empty when unset. */
  readonly namespace: string;
}

export const NAME: Path = ['metadata', 'name'];
export const NAMESPACE: Path = ['metadata', 'namespace'];
export const LABELS: Path = ['metadata', 'labels'];
export const ANNOTATIONS: Path = ['metadata', 'annotations'];
export const KIND: Path = ['kind'];
const API_VERSION: Path = ['apiVersion'];

export function readId(read: (path: Path) => Value | undefined): Id {
  const { group, version } = splitApiVersion(textOf(read(API_VERSION)));
  return { group, version, kind: textOf(read(KIND)), name: textOf(read(NAME)), namespace: textOf(read(NAMESPACE)) };
}

export function idOf(object: Value): Id {
  return readId((path) => getIn(object, path));
}

export function apiVersionOf({ group, version }: GroupVersionKind): string {
  return group === '' ? version : `${group}/${version}`;
}

export function namespaceOrDefault({ namespace }: Pick<Id, 'namespace'>): string {
  return namespace || 'default';
}

export function sameId(a: Id, b: Id): boolean {
  return a.name === b.name && a.namespace === b.namespace && a.kind === b.kind;
}

/** Equal for ids that are one object to a cluster, in whichever version. */
export function identityOf(id: Id, clusterScoped = false): string {
  return `${id.group}\n${id.kind}\n${clusterScoped ? '' : namespaceOrDefault(id)}\n${id.name}`;
}

export function describeId({ kind, name, namespace }: Pick<Id, 'kind' | 'name' | 'namespace'>): string {
  return `${kind} ${namespace && `${namespace}/`}${name || '(no name)'}`;
}

export function isNamespace({ group, kind }: Id): boolean {
  return kind === 'Namespace' && group === '';
}
