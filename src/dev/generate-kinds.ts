// Writes src/kubernetes/kinds.tsv, field-types.tsv and merge-keys.tsv from a real API server. Needs etcd, kube-apiserver and kubectl on
// PATH.
import { writeFileSync } from 'node:fs';
import { startApiServer } from './testing/api-server.js';

interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}
interface Discovered {
  resources: { name: string; kind: string; namespaced: boolean }[];
}

const server = await startApiServer(['--runtime-config=api/all=true', '--feature-gates=AllAlpha=true,AllBeta=true']);
async function get<T>(path: string): Promise<T> {
  return JSON.parse((await server.kubectl(['get', '--raw', path])).stdout) as T;
}

try {
  const { gitVersion } = await get<{ gitVersion: string }>('/version');
  const { groups } = await get<{ groups: { name: string; versions: { version: string }[] }[] }>('/apis');
  const { definitions } = await get<{ definitions: Record<string, Schema> }>('/openapi/v2');

  const definitionOf = new Map<string, string>();
  for (const [name, schema] of Object.entries(definitions)) {
    for (const { group, kind, version } of schema['x-kubernetes-group-version-kind'] ?? []) {
      definitionOf.set(`${group}/${kind}/${version}`, name);
    }
  }

  const rows = new Map<string, string>();
  const mergeKeys: string[] = [];
  const typeOf = (schema: Schema): string => {
    if (schema.$ref) return named(schema.$ref.replace('#/definitions/', ''));
    if (schema.format === 'int-or-string') return 'x';
    if (schema.items) return `[${typeOf(schema.items)}`;
    if (schema.additionalProperties) return `{${typeOf(schema.additionalProperties)}`;
    return { string: 's', integer: 'i', number: 'n', boolean: 'b' }[schema.type ?? ''] ?? '?';
  };
  const named = (definition: string): string => {
    const schema = definitions[definition]!;
    if (definition.endsWith('.Quantity')) return 'q';
    if (!schema.properties) return typeOf(schema);
    const name = definition.split('.').slice(-3).join('.').replace('core.v1.', '');
    if (!rows.has(name)) {
      rows.set(name, '');
      for (const [field, list] of Object.entries(schema.properties)) {
        if (list['x-kubernetes-patch-strategy'] === 'replace') mergeKeys.push([name, field, '!'].join('\t'));
        if (!list.items || !list['x-kubernetes-patch-strategy']?.includes('merge')) continue;
        const keys = new Set([
          list['x-kubernetes-patch-merge-key'] ?? '=',
          ...(list['x-kubernetes-list-map-keys'] ?? []),
        ]);
        mergeKeys.push([name, field, [...keys].join(' ')].join('\t'));
      }
      rows.set(
        name,
        Object.entries(schema.properties)
          .map(([field, type]) => `${field}:${typeOf(type)}`)
          .join(' '),
      );
    }
    return name;
  };

  const kinds: string[] = [];
  for (const { name: group, versions } of [{ name: '', versions: [{ version: 'v1' }] }, ...groups]) {
    for (const { version } of versions) {
      const { resources } = await get<Discovered>(group === '' ? '/api/v1' : `/apis/${group}/${version}`);
      for (const { name, kind, namespaced } of resources.filter((resource) => !resource.name.includes('/'))) {
        const definition = definitionOf.get(`${group}/${kind}/${version}`);
        kinds.push(
          [
            `${group}/${kind}`,
            version,
            name,
            namespaced ? 'Namespaced' : 'Cluster',
            definition ? named(definition) : '?',
          ].join('\t'),
        );
      }
    }
  }

  const header = `# Generated from Kubernetes ${gitVersion} by "npm run generate:kinds".`;
  writeFileSync(
    'src/kubernetes/kinds.tsv',
    [header, '# group/kind, version (preferred first), plural, scope, type in field-types.tsv', ...kinds, ''].join(
      '\n',
    ),
  );
  const legend =
    '# s string, i integer, n number, b boolean, x int-or-string, q quantity, ? any, [T list of T, {T map of T';
  writeFileSync(
    'src/kubernetes/field-types.tsv',
    [header, legend, ...Array.from(rows, (row) => row.join('\t')).toSorted(), ''].join('\n'),
  );
  writeFileSync(
    'src/kubernetes/merge-keys.tsv',
    [
      header,
      '# type in field-types.tsv, a field of it, and how that merges: by these keys, = as a set of scalars, ! not at all',
      ...mergeKeys.toSorted(),
      '',
    ].join('\n'),
  );
} finally {
  await server.stop();
}
