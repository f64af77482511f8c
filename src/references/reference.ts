// A reference, and how a new name is put into it.
import type { ReferenceRow } from '../kubernetes/reference-table.js';
import { Draft } from '../resource/draft.js';
import { fromBase64, textIn, toBase64 } from '../resource/text/base64.js';
import { applySplices, type Splice } from '../yaml/splice.js';
import { textOf, type Mapping, type Path, type Value } from '../yaml/value.js';
import type { Setting } from './text/settings.js';

/** How a reference was found. A `mention` is only a name in a text, and follows only if the config lists its field. */
export type Rule =
  | 'table'
  | 'kindBeside'
  | 'kindKey'
  | 'podSpec'
  | 'madeSecret'
  | 'namespace'
  | 'dnsName'
  | 'shortHost'
  | 'userName'
  | 'podName'
  | 'mention';

export interface NamespacedName {
  readonly name: string;
  readonly namespace: string | undefined;
}

export interface Reference extends NamespacedName {
  readonly path: Path;
  readonly rule: Rule;
  /** The kinds that it may be to, given the fields beside it. */
  readonly rows: readonly ReferenceRow[];
  /** Where the name starts in the field's text. */
  readonly nameAt: number;
  /** Which item of a `depends-on` list it is. */
  readonly nth?: number;
  /** It was found by searching a string, and not as a field. */
  readonly isInText?: boolean;
  /** Where the namespace starts, if it is in the same text. */
  readonly namespaceAt?: number;
  /** The field beside the name that gives, or could give, the namespace. */
  readonly namespacePath?: Path;
  /** The field is base64, and the offsets are those of the decoded text. */
  readonly isBase64?: boolean;
  /** It is a reference only if the Service has this port. */
  readonly port?: string;
  /** It is a reference only if this other part of the same host names something too. */
  readonly partner?: Reference;
  /** The variable, flag or config line that it is the value of. */
  readonly setting?: Setting;
}

export function hasNote({ rows }: Pick<Reference, 'rows'>, note: string): boolean {
  return rows.some((row) => row.notes.has(note));
}

export function isKnownToKustomize({ rows, namespaceAt }: Reference): boolean {
  return namespaceAt === undefined && rows.some((row) => row.knownToKustomize);
}

export function namesNamespace({ rule }: Reference): boolean {
  return rule === 'namespace';
}

/** Otherwise a namespace that it has comes from its surroundings, and is not its to change. */
export function holdsNamespace({ namespaceAt, namespacePath }: Reference): boolean {
  return namespaceAt !== undefined || namespacePath !== undefined;
}

/** Whether the reference would be written the same with either name. */
export function readsAlike(reference: Reference, a: NamespacedName, b: NamespacedName): boolean {
  return a.name === b.name && (a.namespace === b.namespace || !holdsNamespace(reference));
}

/** The text that a reference's offsets are about. Base64 of anything but text gives none. */
export function plainText(value: Value | undefined, isBase64: boolean | undefined): string {
  return isBase64 ? (textIn(fromBase64(textOf(value))) ?? '') : textOf(value);
}

export interface Redirection {
  readonly reference: Reference;
  readonly now: NamespacedName;
}

export function isChange({ reference, now }: Redirection): boolean {
  return !readsAlike(reference, now, reference);
}

function splicesOf({ reference, now }: Redirection): Splice[] {
  const { name, nameAt, namespace = '', namespaceAt } = reference;
  const splices = name === now.name ? [] : [{ start: nameAt, end: nameAt + name.length, text: now.name }];
  if (namespaceAt !== undefined && now.namespace !== undefined && now.namespace !== namespace) {
    splices.push({ start: namespaceAt, end: namespaceAt + namespace.length, text: now.namespace });
  }
  return splices;
}

/** The object with each reference saying its new name. Those of one field stand together, and share their `path`. */
export function withRedirections(object: Mapping, redirections: readonly Redirection[]): Mapping {
  const draft = new Draft(object);
  let splices: Splice[] = [];
  for (const [index, redirection] of redirections.entries()) {
    const { path, isBase64, namespace, namespacePath } = redirection.reference;
    splices.push(...splicesOf(redirection));
    if (splices.length > 0 && redirections[index + 1]?.reference.path !== path) {
      splices.sort((a, b) => a.start - b.start);
      const text = applySplices(plainText(draft.get(path), isBase64), splices);
      draft.apply({ op: 'set', route: path, value: isBase64 ? toBase64(text) : text });
      splices = [];
    }
    const value = redirection.now.namespace;
    if (namespacePath && value !== namespace) {
      draft.apply(
        value === undefined ? { op: 'remove', route: namespacePath } : { op: 'set', route: namespacePath, value },
      );
    }
  }
  return draft.object;
}
