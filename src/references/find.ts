// Finds the references in a resource: by the table first, then by the general rules, and then inside its strings.
import { isBuiltInKind, isCrd } from '../kubernetes/kinds.js';
import { isPodSpec } from '../kubernetes/pods.js';
import { ANY_KEY, type FieldTree, type ReferenceRow, type ReferenceTable } from '../kubernetes/reference-table.js';
import { idOf } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import {
  child,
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
import { generalReference, mayBeGeneral } from './general-rules.js';
import { knownReferences, type ScalarField } from './known-fields.js';
import { namesNamespace, type Reference } from './reference.js';
import { TextFields, type TextSearch } from './text/fields.js';

const NO_TREES: readonly FieldTree[] = [];

export interface SearchOptions {
  /** Leaves out the references that are not at or below it. */
  readonly within?: Path;
  /** Without it, only whole fields count. */
  readonly texts?: TextSearch;
}

/** In the order of their fields. */
export function referencesIn(resource: Resource, table: ReferenceTable, options: SearchOptions = {}): Reference[] {
  return new Search(resource, table, options).references();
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
    ({ name, rows, rule }) =>
      !own.some(
        (id) =>
          id.name === name &&
          (rule === 'mention' || rows.some(({ kind, spelling }) => spelling !== undefined || kind === id.kind)),
      ),
  );
}

/** A resource's name may look like a host. A Service's has no dots, so its field may hold a host instead. */
function holdsOnlyName(
  { key, text }: ScalarField,
  rows: readonly ReferenceRow[],
  whole: readonly Reference[],
): boolean {
  if (rows.length > 0) return rows.some(({ kind }) => kind !== 'Service' && kind !== 'Namespace');
  return whole.length > 0 && (/(?:^s|S)ecretName$/.test(key) || (key === 'name' && !/[:/]|\.svc/.test(text)));
}

/** Of a field that is a reference as a whole, and has names inside it too. */
function combined(whole: readonly Reference[], inText: readonly Reference[]): readonly Reference[] {
  if (whole.length === 0) return inText;
  const hosts = inText.filter(({ rule }) => rule !== 'mention');
  // The key may turn out to name no kind.
  if (hosts.length === 0) return whole.map((each) => ({ ...each, setting: inText[0]?.setting }));
  const isBeforeHosts = (each: Reference): boolean => each.nameAt + each.name.length < hosts[0]!.nameAt;
  return [...whole.filter(isBeforeHosts), ...hosts];
}

class Search {
  private readonly found: Reference[] = [];
  private readonly path: Key[] = [];
  private readonly isCustom: boolean;
  private readonly within: Path;
  private readonly texts: TextFields | undefined;
  /** Of the resource that the search is inside, if one is embedded and has a namespace of its own. */
  private embeddedNamespace: string | undefined;

  constructor(
    private readonly resource: Resource,
    private readonly table: ReferenceTable,
    { within = [], texts }: SearchOptions,
  ) {
    this.isCustom = !isBuiltInKind(resource.id);
    this.within = within;
    this.texts = texts && new TextFields(resource, texts);
  }

  references(): Reference[] {
    const { resource } = this;
    this.visit(searchedPart(resource), [this.table.fieldsOf(resource.id)], NO_TREES, {}, '');
    const found =
      this.isCustom && resource.id.kind === 'Template' ? withoutOwnObjects(this.found, resource) : this.found;
    const mayBePart = (each: Reference): boolean => namesNamespace(each) || each.rule === 'mention';
    if (!found.some(mayBePart)) return found;
    // A namespace beside a name is a part of that reference.
    const parts = new Set(found.map(({ namespacePath }) => JSON.stringify(namespacePath)));
    return found.filter((reference) => !mayBePart(reference) || !parts.has(JSON.stringify(reference.path)));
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
    const { isCustom, path } = this;
    const inText = typeof value === 'string' ? this.texts?.referencesIn(path, value, holder, key) : undefined;
    if (!inText && known.length === 0 && !isCustom && !mayBeGeneral(path, holder, key)) return;
    const field = { path: inText?.[0]!.path ?? [...path], text: textOf(value), holder, key };
    const tableRows = rowsOf(known);
    const rows = tableRows.length > 0 ? tableRows : rowsOf(pod);
    const whole =
      rows.length > 0
        ? knownReferences(field, rows, rows === tableRows ? 'table' : 'podSpec')
        : [generalReference(field, isCustom, this.resource.id.group) ?? []].flat();
    for (const each of inText && !holdsOnlyName(field, rows, whole) ? combined(whole, inText) : whole) this.add(each);
  }

  private add(reference: Reference): void {
    const namespace = this.embeddedNamespace;
    const inherits =
      namespace !== undefined &&
      reference.namespace === undefined &&
      reference.rule !== 'table' &&
      !namesNamespace(reference);
    this.found.push(inherits ? { ...reference, namespace, namespacePath: undefined } : reference);
  }
}
