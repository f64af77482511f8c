import { child, getIn, listOf, textOf, type Path, type Value } from '../yaml/value.js';
import {
  builtInFieldType,
  customFieldType,
  unknownBuiltInField,
  unknownCustomField,
  type FieldType,
  type UnknownField,
} from './field-types.js';
import { builtInListMerge, customListMerge, type ListMerge } from './merge-keys.js';
import { perKind, type GroupKind, type GroupVersionKind } from './scopes.js';
import { findRow, rowsOf, type Table } from './table.js';

/** What the tables need of a resource. */
export interface Readable {
  readonly id: GroupKind;
  read(path: Path): Value | undefined;
}

interface Schema {
  typeAt(path: Path): FieldType | undefined;
  listMergeAt(path: Path): ListMerge | undefined;
  unknownAt(path: Path): UnknownField | undefined;
}

const OBJECT_META = 'meta.v1.ObjectMeta';

function builtInKinds(): Table {
  return require('./kinds.tsv') as Table;
}

/** Whether the API server's own schema has the kind. */
export const isBuiltInKind = perKind(({ group, kind }) => findRow(builtInKinds(), `${group}/${kind}`) !== undefined);

function isOtherClusterKind(group: string, kind: string): boolean {
  return (
    findRow(require('./cluster-kinds.tsv') as Table, group)?.[0]
      ?.split(' ')
      .includes(kind) ?? false
  );
}

export function isCrd({ group, kind }: GroupKind): boolean {
  return kind === 'CustomResourceDefinition' && group === 'apiextensions.k8s.io';
}

/** As `group/kind`. */
export function kindDefinedBy(crd: Pick<Readable, 'read'>): string {
  return `${textOf(crd.read(['spec', 'group']))}/${textOf(crd.read(['spec', 'names', 'kind']))}`;
}

/** Scopes, plurals and field types of the built-in kinds, and of those that the input's CRDs declare. */
export class Kinds {
  private readonly schemas = new Map<string, Schema>();
  private crds: Map<string, Readable> | undefined;

  constructor(private readonly resources: readonly Readable[]) {}

  readonly isClusterScoped = perKind(({ group, kind }) => {
    const key = `${group}/${kind}`;
    const scope = findRow(builtInKinds(), key)?.[2] ?? this.customKinds().get(key)?.read(['spec', 'scope']);
    return scope === undefined ? isOtherClusterKind(group, kind) : scope === 'Cluster';
  });

  all(): (GroupKind & { readonly plural: string })[] {
    const custom = Array.from(this.customKinds(), ([key, crd]) => [
      key,
      '',
      textOf(crd.read(['spec', 'names', 'plural'])),
    ]);
    return [...rowsOf(builtInKinds()), ...custom].map(([key, , plural]) => ({
      group: key!.split('/')[0]!,
      kind: key!.split('/')[1]!,
      plural: plural!,
    }));
  }

  /** Undefined where no schema knows the field. */
  fieldType(kind: GroupVersionKind, path: Path): FieldType | undefined {
    return path[0] === 'metadata' ? builtInFieldType(OBJECT_META, path.slice(1)) : this.schemaOf(kind).typeAt(path);
  }

  /** Undefined where no schema says how the list merges. */
  listMerge(kind: GroupVersionKind, path: Path): ListMerge | undefined {
    return path[0] === 'metadata'
      ? builtInListMerge(OBJECT_META, path.slice(1))
      : this.schemaOf(kind).listMergeAt(path);
  }

  /** Undefined if the schema has the field, or if there is no schema for just this version. */
  unknownField(kind: GroupVersionKind, path: Path): UnknownField | undefined {
    if (path[0] !== 'metadata') return this.schemaOf(kind).unknownAt(path);
    const unknown = unknownBuiltInField(OBJECT_META, path.slice(1));
    return unknown && { ...unknown, depth: unknown.depth + 1 };
  }

  private schemaOf({ group, version, kind }: GroupVersionKind): Schema {
    const key = `${group}/${kind}\t${version}`;
    if (!this.schemas.has(key)) this.schemas.set(key, this.findSchema(`${group}/${kind}`, version));
    return this.schemas.get(key)!;
  }

  private findSchema(groupKind: string, version: string): Schema {
    const served = findRow(builtInKinds(), `${groupKind}\t${version}`);
    // A version that is no longer served mostly has the types of the one that is.
    const root = (served ?? findRow(builtInKinds(), groupKind))?.at(-1);
    if (root !== undefined) {
      return {
        typeAt: (path) => builtInFieldType(root, path),
        listMergeAt: (path) => builtInListMerge(root, path),
        unknownAt: (path) => served && unknownBuiltInField(root, path),
      };
    }
    const crd = this.customKinds().get(groupKind);
    const declared = listOf(crd?.read(['spec', 'versions'])).find((each) => child(each, 'name') === version);
    const schema =
      getIn(declared, ['schema', 'openAPIV3Schema']) ?? crd?.read(['spec', 'validation', 'openAPIV3Schema']);
    return {
      typeAt: (path) => customFieldType(schema, path),
      listMergeAt: (path) => customListMerge(schema, path),
      unknownAt: (path) => unknownCustomField(schema, path),
    };
  }

  private customKinds(): Map<string, Readable> {
    return (this.crds ??= new Map(
      this.resources.filter(({ id }) => isCrd(id)).map((crd) => [kindDefinedBy(crd), crd]),
    ));
  }
}
