// For each built-in reference field: a referrer that holds it, and the referent that it names.
import { Kinds } from '../../kubernetes/kinds.js';
import {
  ANY_KIND,
  NO_KIND,
  ReferenceTable,
  type FieldTree,
  type ReferenceRow,
} from '../../kubernetes/reference-table.js';
import { rowsOf, type Table } from '../../kubernetes/table.js';
import { setIn, type Key, type Mapping } from '../../yaml/value.js';

export interface Sample {
  readonly title: string;
  readonly row: ReferenceRow;
  readonly path: readonly Key[];
  readonly referent: Mapping;
  readonly referrer: Mapping;
}

const kinds = new Kinds([]);

function typeOf(kind: string, custom: string | undefined): { group: string; version: string; kind: string } {
  const [groupKind, version] =
    rowsOf(require('../../kubernetes/kinds.tsv') as Table).find(([key]) => key!.endsWith(`/${kind}`)) ?? [];
  return custom
    ? { group: custom, version: 'v1', kind }
    : { group: groupKind!.split('/')[0]!, version: version!, kind };
}

function resource(type: ReturnType<typeof typeOf>, name: string): Mapping {
  return {
    apiVersion: [type.group, type.version].filter(Boolean).join('/'),
    kind: type.kind,
    metadata: { name, ...(!kinds.isClusterScoped(type) && { namespace: 'barn' }) },
  };
}

function leavesOf(tree: FieldTree, keys: readonly string[] = []): { keys: readonly string[]; row: ReferenceRow }[] {
  return [
    // Rows for any kind, for namespaces and for names that have a namespace in them have cases of their own.
    ...tree.rows
      .filter(
        ({ kind, notes }) =>
          ![ANY_KIND, NO_KIND, 'Namespace'].includes(kind) && !notes.has('account') && !notes.has('hyphen'),
      )
      .map((row) => ({ keys, row })),
    ...[...tree.fields].flatMap(([key, below]) => leavesOf(below, [...keys, key === '*' ? 'any' : key])),
  ];
}

export function referenceSamples(): Sample[] {
  const referrers = new Set(
    rowsOf(require('../../kubernetes/references.tsv') as Table)
      .flatMap(([cell]) => cell!.split(','))
      .filter((name) => !name.startsWith('@') && name !== ANY_KIND),
  );
  return [...referrers].flatMap((name) => {
    const [kind, ...group] = name.split('.') as [string, ...string[]];
    const type = typeOf(kind, group.join('.'));
    return leavesOf(new ReferenceTable([]).fieldsOf(type)).map(({ keys, row }, index): Sample => {
      const path = keys.reduce<Key[]>(
        (start, key) => (kinds.fieldType(type, [...start, key]) === 'list' ? [...start, key, 0] : [...start, key]),
        [],
      );
      const own = `${name.toLowerCase().replaceAll('.', '-')}-${index}`;
      const holder = path.slice(0, typeof path.at(-1) === 'number' ? -2 : -1);
      const condition = row.notes.get('if')?.split(':') as [string, string] | undefined;
      let referrer = setIn(resource(type, `from-${own}`), path, `to-${own}`);
      if (condition) referrer = setIn(referrer, [...holder, condition[0]], condition[1]);
      return {
        title: `${name} ${keys.join('.')} to ${row.kind}`,
        row,
        path,
        referent: resource(typeOf(row.kind, row.group), `to-${own}`),
        referrer,
      };
    });
  });
}
