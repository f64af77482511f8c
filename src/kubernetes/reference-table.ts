// The rows of references.tsv, and those that a config adds, as one tree of fields for each kind.
import type { KindKey } from './kind-keys.js';
import { ANY_GROUP, perKind, type GroupVersionKind } from './scopes.js';
import { rowsOf, type Table } from './table.js';

export const ANY_KEY = '*';
export const ANY_KIND = '*';
/** For a field that only looks like a reference, so that no general rule takes it for one. */
export const NO_KIND = '-';

export interface ReferenceRow {
  /** Of the referent. No group means a built-in one. */
  readonly kind: string;
  readonly group: string | undefined;
  readonly version?: string;
  /** If `kind` is not the kind itself, but its plural or a key that ends with it. */
  readonly spelling?: 'plural' | KindKey['spelling'];
  readonly knownToKustomize: boolean;
  /** The notes column, such as `anyKind` or `namespace=secretNamespace`. */
  readonly notes: ReadonlyMap<string, string>;
}

const NO_NOTES = new Map<string, string>();

/** A row for a reference that is not in the table. */
export function rowFor(kind: string, group: string, note?: string): ReferenceRow {
  return { kind, group, knownToKustomize: false, notes: note ? new Map([[note, '']]) : NO_NOTES };
}

/** For a name whose kind nothing says. */
export const EVERY_KIND = [rowFor(ANY_KIND, ANY_GROUP, 'everyKind')];

/** A config's own row. Parts of `from` that are left out match anything. */
export interface CustomReference {
  readonly from: Partial<GroupVersionKind>;
  readonly field: readonly string[];
  readonly row: ReferenceRow;
}

/** Lists are passed through: a path names only the keys of maps. */
export interface FieldTree {
  readonly rows: ReferenceRow[];
  readonly fields: Map<string, FieldTree>;
}

let builtIn: Map<string, string[][]> | undefined;

function rowsFrom(referrer: string): string[][] {
  if (!builtIn) {
    builtIn = new Map();
    for (const row of rowsOf(require('./references.tsv') as Table)) {
      for (const each of row[0]!.split(',')) (builtIn.get(each) ?? builtIn.set(each, []).get(each)!).push(row);
    }
  }
  return builtIn.get(referrer) ?? [];
}

function descend(tree: FieldTree, field: readonly string[]): FieldTree {
  return field.reduce(
    (holder, key) => holder.fields.get(key) ?? holder.fields.set(key, { rows: [], fields: new Map() }).get(key)!,
    tree,
  );
}

/** `knownFor` limits the rows that kustomize knows, in a part that it follows for some referents only. */
function addRows(tree: FieldTree, referrer: string, knownFor: (kind: string) => boolean): void {
  for (const [, field, referent, notesText] of rowsFrom(referrer)) {
    const notes = new Map(
      (notesText?.split(' ') ?? []).map((note): [string, string] => [note.split('=')[0]!, note.split('=')[1] ?? '']),
    );
    const only = notes.get('kustomize');
    const known = (kind: string): boolean =>
      knownFor(kind) && (only === '' || only?.split(',').includes(kind) === true);
    const leaf = descend(tree, field!.match(/(?<=\[)[^\]]+|[^.[\]]+/g)!);
    const [kind, ...group] = referent!.split('.') as [string, ...string[]];
    if (kind.startsWith('@')) addRows(leaf, kind, known);
    else leaf.rows.push({ kind, group: group.join('.') || undefined, knownToKustomize: known(kind), notes });
  }
}

export class ReferenceTable {
  private readonly treesByVersion = perKind(() => new Map<string, FieldTree>());
  private pod: FieldTree | undefined;

  constructor(private readonly custom: readonly CustomReference[]) {}

  get hasConfiguredRows(): boolean {
    return this.custom.length > 0;
  }

  /** For a pod spec that stands where the table has none. */
  get podSpec(): FieldTree {
    if (!this.pod) addRows((this.pod = { rows: [], fields: new Map() }), '@PodSpec', () => false);
    return this.pod;
  }

  fieldsOf(id: GroupVersionKind): FieldTree {
    const { group, version, kind } = id;
    const trees = this.treesByVersion(id);
    let tree = trees.get(version);
    if (!tree) {
      trees.set(version, (tree = { rows: [], fields: new Map() }));
      for (const referrer of [kind, `${kind}.${group}`, ANY_KIND]) addRows(tree, referrer, () => true);
      for (const { from, field, row } of this.custom) {
        if ((from.kind || kind) === kind && (from.group || group) === group && (from.version || version) === version) {
          descend(tree, field).rows.push(row);
        }
      }
    }
    return tree;
  }
}
