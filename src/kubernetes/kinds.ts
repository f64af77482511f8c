import { child, getIn, listOf, textOf, type Path, type Value } from '../yaml/value.js';
import { builtInFieldType, customFieldType, type FieldType } from './field-types.js';
import { OTHER_CLUSTER_KINDS, type GroupKind, type GroupVersionKind } from './scopes.js';
import { findRow, rowsOf, type Table } from './table.js';

/** What is asked of a resource that may be a CRD. */
interface Definition {
  readonly id: GroupKind;
  read(path: Path): Value | undefined;
}

const OBJECT_META = 'meta.v1.ObjectMeta';

function builtInKinds(): Table {
  return require('./kinds.tsv') as Table;
}

const builtIn = new Map<string, boolean>();

/** Whether the API server's own schema has the kind. */
export function isBuiltInKind({ group, kind }: GroupKind): boolean {
  const key = `${group}/${kind}`;
  if (!builtIn.has(key)) builtIn.set(key, findRow(builtInKinds(), key) !== undefined);
  return builtIn.get(key)!;
}

export function isCrd({ group, kind }: GroupKind): boolean {
  return kind === 'CustomResourceDefinition' && group === 'apiextensions.k8s.io';
}

/** As `group/kind`. */
export function kindDefinedBy(crd: Pick<Definition, 'read'>): string {
  return `${textOf(crd.read(['spec', 'group']))}/${textOf(crd.read(['spec', 'names', 'kind']))}`;
}

/** Scopes, plurals and field types of the built-in kinds, and of those that the input's CRDs declare. */
export class Kinds {
  private readonly scopes = new Map<string, boolean>();
  private readonly schemas = new Map<string, (path: Path) => FieldType | undefined>();
  private crds: Map<string, Definition> | undefined;

  constructor(private readonly resources: readonly Definition[]) {}

  isClusterScoped({ group, kind }: GroupKind): boolean {
    const key = `${group}/${kind}`;
    let cluster = this.scopes.get(key);
    if (cluster === undefined) {
      const scope = findRow(builtInKinds(), key)?.[2] ?? this.customKinds().get(key)?.read(['spec', 'scope']);
      this.scopes.set(key, (cluster = scope === undefined ? OTHER_CLUSTER_KINDS.has(key) : scope === 'Cluster'));
    }
    return cluster;
  }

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
  fieldType({ group, version, kind }: GroupVersionKind, path: Path): FieldType | undefined {
    if (path[0] === 'metadata') return builtInFieldType(OBJECT_META, path.slice(1));
    const key = `${group}/${kind}\t${version}`;
    if (!this.schemas.has(key)) this.schemas.set(key, this.schemaOf(`${group}/${kind}`, version));
    return this.schemas.get(key)!(path);
  }

  private schemaOf(groupKind: string, version: string): (path: Path) => FieldType | undefined {
    // A version that is no longer served mostly has the types of the one that is.
    const root = (findRow(builtInKinds(), `${groupKind}\t${version}`) ?? findRow(builtInKinds(), groupKind))?.at(-1);
    if (root !== undefined) return (path) => builtInFieldType(root, path);
    const crd = this.customKinds().get(groupKind);
    const declared = listOf(crd?.read(['spec', 'versions'])).find((each) => child(each, 'name') === version);
    const schema =
      getIn(declared, ['schema', 'openAPIV3Schema']) ?? crd?.read(['spec', 'validation', 'openAPIV3Schema']);
    return (path) => customFieldType(schema, path);
  }

  private customKinds(): Map<string, Definition> {
    return (this.crds ??= new Map(
      this.resources.filter(({ id }) => isCrd(id)).map((crd) => [kindDefinedBy(crd), crd]),
    ));
  }
}
