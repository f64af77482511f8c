// Finds the references in a resource, and what kind each is to.
import {
  ANY_GROUP,
  ANY_KEY,
  type FieldTree,
  type ReferenceRow,
  type ReferenceTable,
} from '../kubernetes/reference-table.js';
import { isBuiltInGroup, splitApiVersion } from '../kubernetes/scopes.js';
import type { Resource } from '../resource/resource.js';
import {
  child,
  isList,
  isMapping,
  isScalar,
  listOf,
  textOf,
  type Key,
  type Mapping,
  type Path,
  type Value,
} from '../yaml/value.js';

export interface Reference {
  readonly path: Path;
  readonly name: string;
  /** If the reference states one: in a field beside the name, or before a slash. */
  readonly namespace: string | undefined;
  readonly namespacePath: Path | undefined;
  readonly slashed: boolean;
  /** The rows that the fields beside it allow, with the kind and group that those fields give. */
  readonly rows: readonly ReferenceRow[];
  readonly knownToKustomize: boolean;
}

export function hasNote({ rows }: Pick<Reference, 'rows'>, note: string): boolean {
  return rows.some((row) => row.notes.has(note));
}

export function groupFits(wanted: string | undefined, group: string): boolean {
  return (
    wanted === ANY_GROUP ||
    wanted === group ||
    (isBuiltInGroup(group) && (wanted === undefined || (isOldGroup(wanted) && isOldGroup(group))))
  );
}

/** Kinds have moved between these. */
function isOldGroup(group: string): boolean {
  return group === 'extensions' || group === 'apps' || group === 'networking.k8s.io';
}

export function referencesIn(resource: Resource, table: ReferenceTable): Reference[] {
  const found: Reference[] = [];
  const path: Key[] = [];
  const visit = (value: Value | undefined, tree: FieldTree, holder: Mapping, key: string): void => {
    if (isList(value)) {
      for (let index = 0; index < value.length; index++) visitAt(index, value[index], tree, holder, key);
    } else if (isMapping(value)) {
      const anyKey = tree.fields.get(ANY_KEY);
      for (const field of tree.fields.size === 0 ? [] : Object.keys(value)) {
        const below = tree.fields.get(field);
        if (below) visitAt(field, value[field], below, value, field);
        if (anyKey) visitAt(field, value[field], anyKey, value, field);
      }
    } else if (isScalar(value) && tree.rows.length > 0) {
      const rows = tree.rows.flatMap((row) => allowedBy(holder, key, row));
      if (rows.length > 0) found.push(referenceAt([...path], textOf(value), holder, rows));
    }
  };
  const visitAt = (step: Key, ...rest: Parameters<typeof visit>): void => {
    path.push(step);
    visit(...rest);
    path.pop();
  };
  const fields = table.fieldsOf(resource.id);
  if (fields.fields.size > 0) visit(resource.object, fields, {}, '');
  return found;
}

function referenceAt(path: Path, text: string, holder: Mapping, rows: readonly ReferenceRow[]): Reference {
  const slash = hasNote({ rows }, 'slash') ? text.indexOf('/') : -1;
  if (slash >= 0) {
    return {
      path,
      name: text.slice(slash + 1),
      namespace: text.slice(0, slash),
      namespacePath: undefined,
      slashed: true,
      rows,
      knownToKustomize: false,
    };
  }
  const note = rows.find((row) => row.notes.has('namespace'))?.notes.get('namespace');
  const key = note === undefined || typeof path.at(-1) === 'number' ? undefined : note || 'namespace';
  const namespace = (key && textOf(child(holder, key))) || undefined;
  return {
    path,
    name: text,
    namespace,
    namespacePath: key === undefined ? undefined : path.with(-1, key),
    slashed: false,
    rows,
    knownToKustomize: rows.some((row) => row.knownToKustomize),
  };
}

function conditionHolds(holder: Mapping, condition: string | undefined): boolean | undefined {
  const [key, value] = condition?.split(':') ?? [];
  return key === undefined ? undefined : textOf(child(holder, key)) === value;
}

function allowedBy(holder: Mapping, key: string, row: ReferenceRow): ReferenceRow[] {
  if (conditionHolds(holder, row.notes.get('if')) === false || conditionHolds(holder, row.notes.get('unless'))) {
    return [];
  }
  if (key === 'resourceNames') return ruleCovers(holder, row) ? [row] : [];
  if (key !== 'name') return [row];
  const kind = textOf(child(holder, 'kind')) || row.kind;
  const stated = child(holder, 'apiGroup') ?? child(holder, 'group');
  const apiVersion = textOf(child(holder, 'apiVersion'));
  const group = isScalar(stated) ? textOf(stated) : apiVersion ? splitApiVersion(apiVersion).group : undefined;
  // An empty group is often just left to its default.
  if (kind === row.kind && (!group || groupFits(row.group, group))) return [row];
  return row.notes.has('anyKind') ? [{ ...row, kind, group: group ?? row.group, knownToKustomize: false }] : [];
}

/** An RBAC rule's names are those of the resources that it lists. */
function ruleCovers(rule: Mapping, { kind, group, notes }: ReferenceRow): boolean {
  const covers = (key: string, test: (entry: string) => boolean): boolean => {
    const entries = listOf(child(rule, key)).map(textOf);
    return (
      entries.some(test) ||
      ((entries.length === 0 || entries.includes('*')) && !(key === 'resources' && notes.has('listed')))
    );
  };
  const stem = kind.toLowerCase().replace(/y$/, '');
  return (
    covers('resources', (entry) => entry.startsWith(stem) && /^(?:y?s|i?es)?(?:\/|$)/.test(entry.slice(stem.length))) &&
    covers('apiGroups', (entry) => groupFits(group, entry))
  );
}
