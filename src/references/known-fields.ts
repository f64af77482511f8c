// What a field of the reference table says, given the fields beside it.
import { ANY_KIND, NO_KIND, rowFor, type ReferenceRow } from '../kubernetes/reference-table.js';
import { ANY_GROUP, groupFits, isPluralOf, splitApiVersion } from '../kubernetes/scopes.js';
import { child, isScalar, listOf, textOf, type Mapping, type Path } from '../yaml/value.js';
import { hasNote, namesNamespace, type Rule, type Reference } from './reference.js';
import { accountsIn } from './text/scan.js';

/** A scalar, and the map that holds it or the list that it is in. */
export interface ScalarField {
  readonly path: Path;
  readonly text: string;
  readonly holder: Mapping;
  readonly key: string;
}

/** kpt's `GROUP/namespaces/NAMESPACE/KIND/NAME` or `GROUP/KIND/NAME`, in a list with commas. */
const DEPENDENCY = /(?<=^\s*|,\s*)([^/,\s]*)\/(?:namespaces\/([^/,\s]+)\/)?([^/,\s]+)\/([^/,\s]+)(?=\s*(?:,|$))/dg;

export function knownReferences(field: ScalarField, candidates: readonly ReferenceRow[], rule: Rule): Reference[] {
  const { path, text, holder } = field;
  const [account] = candidates.some(({ notes }) => notes.has('account')) ? accountsIn(field) : [];
  if (account) return [{ ...account, rule: namesNamespace(account) ? account.rule : rule, isInText: false }];
  const rows = candidates.flatMap((row) => (row.notes.has('account') ? [] : allowedBy(field, row)));
  if (rows.length === 0) return [];
  const whole = { path, rule, rows, name: text, nameAt: 0, namespace: undefined };
  // A config's own rows have a group, and follow the Namespace itself.
  if (candidates[0]!.kind === 'Namespace' && candidates[0]!.group === undefined) {
    if (!hasNote(whole, 'slash')) return [{ ...whole, rule: 'namespace' }];
    return text.includes('/') ? [{ ...whole, rule: 'namespace', name: text.slice(0, text.indexOf('/')) }] : [];
  }
  if (hasNote(whole, 'dependencies')) {
    return Array.from(text.matchAll(DEPENDENCY), ({ 1: group, 2: namespace, 3: kind, 4: name, indices }, nth) => ({
      ...whole,
      nth,
      rows: [rowFor(kind!, group!)],
      name: name!,
      nameAt: indices![4]![0],
      namespace,
      namespaceAt: indices![2]?.[0],
    }));
  }
  if (hasNote(whole, 'hyphen')) return traefikReferences(whole, text);
  const slash = hasNote(whole, 'slash') ? text.indexOf('/') : -1;
  if (slash >= 0) {
    const named = { ...whole, name: text.slice(slash + 1), nameAt: slash + 1 };
    // To Istio, "." is the referrer's own namespace.
    return [text.startsWith('./') ? named : { ...named, namespace: text.slice(0, slash), namespaceAt: 0 }];
  }
  const dot = hasNote(whole, 'dot') ? text.lastIndexOf('.') : -1;
  if (dot >= 0) return [{ ...whole, name: text.slice(0, dot), namespace: text.slice(dot + 1), namespaceAt: dot + 1 }];
  const note = rows.find((row) => row.notes.has('namespace'))?.notes.get('namespace');
  return [note === undefined ? whole : withNamespaceBeside(whole, holder, note || 'namespace')];
}

/** Traefik's `NAMESPACE-NAME@kubernetescrd` may part at any hyphen. As a DNS name does, each must fit an id exactly. */
function traefikReferences(whole: Reference, text: string): Reference[] {
  return [...text.matchAll(/(?<![-\w.])[-\w.]+(?=@kubernetescrd)/g)].flatMap(({ 0: joined, index: start }) =>
    Array.from(joined.matchAll(/-/g), ({ index }): Reference => {
      const [namespace, name] = [joined.slice(0, index), joined.slice(index + 1)];
      return { ...whole, rule: 'dnsName', name, nameAt: start + index + 1, namespace, namespaceAt: start };
    }),
  );
}

export function withNamespaceBeside(reference: Reference, holder: Mapping, key: string): Reference {
  if (typeof reference.path.at(-1) === 'number') return reference;
  return {
    ...reference,
    namespace: textOf(child(holder, key)) || undefined,
    namespacePath: reference.path.with(-1, key),
  };
}

/** The API group that the fields beside a name give, if they do. */
export function groupBeside(holder: Mapping): string | undefined {
  const stated = child(holder, 'apiGroup') ?? child(holder, 'group');
  if (isScalar(stated)) return textOf(stated) === 'core' ? '' : textOf(stated).split('/')[0];
  const apiVersion = textOf(child(holder, 'apiVersion'));
  return apiVersion ? splitApiVersion(apiVersion).group : undefined;
}

function conditionHolds(holder: Mapping, condition: string | undefined): boolean | undefined {
  const [key, value] = condition?.split(':') ?? [];
  return key === undefined ? undefined : textOf(child(holder, key)) === value;
}

function allowedBy({ holder, key }: ScalarField, row: ReferenceRow): ReferenceRow[] {
  const { notes } = row;
  if (row.kind === NO_KIND) return [];
  if (conditionHolds(holder, notes.get('if')) === false || conditionHolds(holder, notes.get('unless'))) return [];
  if (key === 'resourceNames') return coveredByRule(holder, row);
  const keyStart = notes.get('anyKind');
  if (key !== 'name' && !keyStart) return [row];
  const kind = textOf(child(holder, `${keyStart ?? ''}kind`)) || row.kind;
  const group = keyStart ? textOf(child(holder, `${keyStart}group`)) || undefined : groupBeside(holder);
  // An empty group is often just left to its default.
  if (kind === row.kind && (!group || groupFits(row.group, group))) return [row];
  return keyStart === undefined ? [] : [{ ...row, kind, group: group ?? row.group, knownToKustomize: false }];
}

/** The names in an RBAC or admission rule are those of the resources that it lists. */
function coveredByRule(rule: Mapping, row: ReferenceRow): ReferenceRow[] {
  const entries = (key: string): string[] => {
    const listed = listOf(child(rule, key)).map(textOf);
    return listed.length === 0 ? ['*'] : listed;
  };
  const groups = entries('apiGroups').map((group) => (group === '*' ? ANY_GROUP : group));
  const plurals = entries('resources').map((entry) => entry.split('/')[0]!);
  if (row.kind === ANY_KIND) {
    return plurals.flatMap((kind) =>
      groups.map((group): ReferenceRow => ({ ...row, kind, group, spelling: 'plural' })),
    );
  }
  return plurals.some((plural) => plural === '*' || isPluralOf(plural, row.kind)) &&
    groups.some((group) => group === ANY_GROUP || groupFits(row.group, group))
    ? [row]
    : [];
}
