// A reference, and how a new name is put into it.
import type { ReferenceRow } from '../kubernetes/reference-table.js';
import { Draft } from '../resource/draft.js';
import { textOf, type Mapping, type Path } from '../yaml/value.js';

/** In the words of an explanation. */
export type FoundBy =
  | 'a known field'
  | 'name beside a kind'
  | 'a key that names a kind'
  | 'a pod spec'
  | "a Service's DNS name"
  | 'a namespace that is gone'
  | 'a Secret that a resource makes';

/** What a reference says. */
export interface Address {
  readonly name: string;
  readonly namespace: string | undefined;
}

export interface Reference extends Address {
  readonly path: Path;
  readonly foundBy: FoundBy;
  /** The kinds that it may be to, given the fields beside it. */
  readonly rows: readonly ReferenceRow[];
  /** Where the name starts in the field's text. */
  readonly nameAt: number;
  /** Which of a text's several references it is. */
  readonly nth?: number;
  /** Where the namespace starts, if it is in the same text. */
  readonly namespaceAt?: number;
  /** The field beside the name that gives, or could give, the namespace. */
  readonly namespacePath?: Path;
  /** Its address is what it said before any rename of ours, not what the input says. */
  readonly isOriginal?: boolean;
}

export function hasNote({ rows }: Pick<Reference, 'rows'>, note: string): boolean {
  return rows.some((row) => row.notes.has(note));
}

export function isKnownToKustomize({ rows, namespaceAt }: Reference): boolean {
  return namespaceAt === undefined && rows.some((row) => row.knownToKustomize);
}

export function namesNamespace({ foundBy }: Reference): boolean {
  return foundBy === 'a namespace that is gone';
}

/** Otherwise a namespace that it has comes from its surroundings, and is not its to change. */
export function holdsNamespace({ namespaceAt, namespacePath }: Reference): boolean {
  return namespaceAt !== undefined || namespacePath !== undefined;
}

/** Whether the reference would be written the same with either address. */
export function readsAlike(reference: Reference, a: Address, b: Address): boolean {
  return a.name === b.name && (a.namespace === b.namespace || !holdsNamespace(reference));
}

export interface Redirection {
  readonly reference: Reference;
  readonly address: Address;
}

/** The object with each reference saying its new address. The references are in the order in which they were found. */
export function withAddresses(object: Mapping, redirections: readonly Redirection[]): Mapping {
  const draft = new Draft(object);
  // From the end, so that a text's earlier offsets still hold.
  for (const { reference, address } of redirections.toReversed()) {
    const { path, name, nameAt, namespace, namespaceAt, namespacePath } = reference;
    const splice = (start: number, old: string, now: string): void => {
      if (old === now) return;
      const text = textOf(draft.get(path));
      draft.apply({ op: 'set', route: path, value: text.slice(0, start) + now + text.slice(start + old.length) });
    };
    const isNameLast = namespaceAt === undefined || namespaceAt < nameAt;
    if (isNameLast) splice(nameAt, name, address.name);
    if (namespaceAt !== undefined) splice(namespaceAt, namespace!, address.namespace ?? namespace!);
    if (!isNameLast) splice(nameAt, name, address.name);
    if (namespacePath && address.namespace !== namespace) {
      const value = address.namespace;
      draft.apply(
        value === undefined ? { op: 'remove', route: namespacePath } : { op: 'set', route: namespacePath, value },
      );
    }
  }
  return draft.object;
}
