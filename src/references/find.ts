// Finds the references in a resource: by the table first, and by the general rules where it has no row.
import { isBuiltInKind, isCrd } from '../kubernetes/kinds.js';
import { NAMESPACE_LABEL } from '../kubernetes/namespace-fields.js';
import { isPodSpec } from '../kubernetes/pods.js';
import { ANY_KEY, type FieldTree, type ReferenceRow, type ReferenceTable } from '../kubernetes/reference-table.js';
import { idOf } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import {
  child,
  equal,
  getIn,
  isCollection,
  isList,
  listOf,
  setIn,
  textOf,
  type Key,
  type Mapping,
  type Path,
  type Value,
} from '../yaml/value.js';
import { dnsReferences, generalReference } from './general-rules.js';
import { knownReferences } from './known-fields.js';
import { namesNamespace, type Reference } from './reference.js';

const NO_TREES: readonly FieldTree[] = [];

/** In the order of their fields. `within` leaves out those that are not at or below it. */
export function referencesIn(resource: Resource, table: ReferenceTable, within: Path = []): Reference[] {
  return new Search(resource, table, within).references();
}

function treesBelow(trees: readonly FieldTree[], key: string): readonly FieldTree[] {
  let below = NO_TREES;
  for (const { fields } of trees) {
    const named = fields.get(key);
    const any = fields.get(ANY_KEY);
    if (named) below = below.length === 0 ? [named] : [...below, named];
    if (any) below = [...below, any];
  }
  return below;
}

function rowsOf(trees: readonly FieldTree[]): readonly ReferenceRow[] {
  return trees.length < 2 ? (trees[0]?.rows ?? []) : trees.flatMap((tree) => tree.rows);
}

/** A CRD's schemas are large and name nothing, so they are not even built. */
function searchedPart(resource: Resource): Mapping {
  if (!isCrd(resource.id)) return resource.object;
  return [['metadata'], ['spec', 'conversion']].reduce((part, path) => setIn(part, path, resource.read(path)), {});
}

/** A name in an OpenShift Template means one of its own objects, if one has it. */
function withoutOwnObjects(found: readonly Reference[], template: Resource): Reference[] {
  const own = listOf(template.read(['objects'])).map(idOf);
  return found.filter(
    ({ name, rows }) =>
      !own.some(
        (id) => id.name === name && rows.some(({ kind, spelling }) => spelling !== undefined || kind === id.kind),
      ),
  );
}

class Search {
  private readonly found: Reference[] = [];
  private readonly path: Key[] = [];
  private readonly isCustom: boolean;
  /** Of the resource that the search is inside, if one is embedded and has a namespace of its own. */
  private embeddedNamespace: string | undefined;

  constructor(
    private readonly resource: Resource,
    private readonly table: ReferenceTable,
    private readonly within: Path,
  ) {
    this.isCustom = !isBuiltInKind(resource.id);
  }

  references(): Reference[] {
    const { resource } = this;
    this.visit(searchedPart(resource), [this.table.fieldsOf(resource.id)], NO_TREES, {}, '');
    const found =
      this.isCustom && resource.id.kind === 'Template' ? withoutOwnObjects(this.found, resource) : this.found;
    if (!found.some(namesNamespace)) return found;
    // A namespace beside a name is a part of that reference.
    const parts = new Set(found.map(({ namespacePath }) => JSON.stringify(namespacePath)));
    return found.filter((reference) => !namesNamespace(reference) || !parts.has(JSON.stringify(reference.path)));
  }

  private visit(
    value: Value | undefined,
    known: readonly FieldTree[],
    pod: readonly FieldTree[],
    holder: Mapping,
    key: string,
  ): void {
    if (!isCollection(value)) {
      return value === undefined || value === null ? undefined : this.visitScalar(value, known, pod, holder, key);
    }
    const { path } = this;
    const only = this.within[path.length];
    if (isList(value)) {
      for (const index of typeof only === 'number' ? [only] : value.keys()) {
        path.push(index);
        this.visit(value[index], known, pod, holder, key);
        path.pop();
      }
      return;
    }
    const outer = this.embeddedNamespace;
    if (this.isCustom && path.length > 0) {
      if (isPodSpec(value)) pod = [this.table.podSpec];
      const namespace = child(value, 'kind') && textOf(getIn(value, ['metadata', 'namespace']));
      if (namespace) this.embeddedNamespace = namespace as string;
      // A chart's values name things where it is installed.
      if (key === 'values' && textOf(child(holder, 'targetNamespace'))) {
        this.embeddedNamespace = textOf(holder.targetNamespace);
      }
    }
    for (const field of only === undefined ? Object.keys(value) : [String(only)]) {
      const inner = only === undefined ? value[field] : child(value, field);
      const knownBelow = known.length > 0 ? treesBelow(known, field) : known;
      if (typeof inner !== 'object' && knownBelow.length === 0 && !this.mayBeGeneral(inner, value, field)) continue;
      path.push(field);
      this.visit(inner, knownBelow, pod.length > 0 ? treesBelow(pod, field) : pod, value, field);
      path.pop();
    }
    this.embeddedNamespace = outer;
  }

  private visitScalar(
    value: Value,
    known: readonly FieldTree[],
    pod: readonly FieldTree[],
    holder: Mapping,
    key: string,
  ): void {
    const hosts =
      typeof value === 'string' && value.includes('.svc') ? dnsReferences([...this.path], value) : undefined;
    // A resource's own name may look like a host, and so may that of one that it names.
    if (hosts?.length && !equal(this.path, ['metadata', 'name']) && !this.isNameField(known, key)) {
      for (const each of hosts) this.found.push(each);
      return;
    }
    if (known.length === 0 && !this.mayBeGeneral(value, holder, key)) return;
    const field = { path: [...this.path], text: textOf(value), holder, key };
    const rows = rowsOf(known);
    const podRows = rowsOf(pod);
    if (rows.length > 0) this.found.push(...knownReferences(field, rows, 'a known field'));
    else if (podRows.length > 0) knownReferences(field, podRows, 'a pod spec').forEach((each) => this.add(each));
    else this.add(generalReference(field, this.isCustom, this.resource.id.group));
  }

  /** In a built-in kind, the general rules start from only a few keys. */
  private mayBeGeneral(value: Value | undefined, holder: Mapping, key: string): boolean {
    if (this.isCustom || (typeof value === 'string' && value.includes('.svc'))) return true;
    if (key === 'name') return holder.kind !== undefined;
    return key === 'namespace' ? this.path.length > 1 : key === 'values' || key === NAMESPACE_LABEL;
  }

  /** A Service's name has no dots, so its field may hold a DNS name instead. */
  private isNameField(known: readonly FieldTree[], key: string): boolean {
    return /(?:^s|S)ecretName$/.test(key) || known.some(({ rows }) => rows.some(({ kind }) => kind !== 'Service'));
  }

  private add(reference: Reference | undefined): void {
    if (!reference) return;
    const namespace = this.embeddedNamespace;
    const inherits = namespace !== undefined && reference.namespace === undefined && !namesNamespace(reference);
    this.found.push(inherits ? { ...reference, namespace, namespacePath: undefined } : reference);
  }
}
