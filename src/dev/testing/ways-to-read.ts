// Each way in which a kustomization can depend on a file. Changing "v1" in any of a way's files changes the build.
import { join } from 'node:path';
import { toYaml } from './command.js';
import { HEAD } from './kustomize.js';
import { configMap, type Links } from './repository.js';

export interface Way {
  /** Lists are added to those of the kustomization. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** From the kustomization's folder. */
  readonly files: Readonly<Record<string, string | object>>;
  readonly links?: Links;
}

/** The flags that the builds need. */
export const FLAGS = ['--enable-helm', '--load-restrictor=LoadRestrictionsNone'];

const target = (id: string): object => ({ kind: 'ConfigMap', name: id });
const jsonPatch = [{ op: 'add', path: '/data/patched', value: 'v1' }];
const builtIn = (kind: string, id: string, fields: object): object => ({
  apiVersion: 'builtin',
  kind,
  metadata: { name: id },
  ...fields,
});
const into = (id: string, key: string): object[] => [
  { select: target(id), fieldPaths: [`data.${key}`], options: { create: true } },
];
const copy = (id: string): object => ({ source: target(id), targets: into(id, 'v1') });
const ours = (id: string, fields: object): object => ({ ...HEAD, metadata: { name: `config-${id}` }, ...fields });
const fromFile = (id: string, file: string): object => ({
  replacements: [{ source: { file }, targets: into(id, 'read') }],
});

/** Adds a ConfigMap called `id`, for the way to work on. */
function onConfigMap(id: string, { fields, files, links }: Way): Way {
  const resources = [`${id}-map.yaml`, ...((fields.resources as string[] | undefined) ?? [])];
  return {
    fields: { ...fields, resources },
    files: { [`${id}-map.yaml`]: configMap(id, { a: 'b' }), ...files },
    links,
  };
}

function chart(folder: string, id: string): Way['files'] {
  const data = { own: 'v1', a: '{{ .Values.a }}', b: '{{ .Values.b }}', c: '{{ .Files.Get ".hidden" }}' };
  return {
    [`${folder}/Chart.yaml`]: { apiVersion: 'v2', name: id, version: '1.0.0' },
    [`${folder}/values.yaml`]: {},
    [`${folder}/.hidden`]: 'v1',
    [`${folder}/templates/map.yaml`]: configMap(id, data),
  };
}

/** `id` is a name that no other way of the build has. */
export const WAYS: Readonly<Record<string, (id: string) => Way>> = {
  resource: (id) => ({ fields: { resources: [`${id}.yaml`] }, files: { [`${id}.yaml`]: configMap(id) } }),
  outsideItsFolder: (id) => ({
    fields: { resources: [`../../${id}.yaml`] },
    files: { [`../../${id}.yaml`]: configMap(id) },
  }),
  bases: (id) => ({
    fields: { bases: [`../../${id}`] },
    files: {
      [`../../${id}/Kustomization`]: { Resources: ['a.yaml'], namePrefix: 'v1-' },
      [`../../${id}/a.yaml`]: configMap(id),
    },
  }),
  component: (id) => ({
    fields: { components: [`../../${id}`] },
    files: {
      [`../../${id}/kustomization.yml`]: { kind: 'Component', resources: ['a.yaml'] },
      [`../../${id}/a.yaml`]: configMap(id),
    },
  }),
  linkedFile: (id) => ({
    fields: { resources: [`${id}.yaml`] },
    files: { [`../../${id}.yaml`]: configMap(id) },
    links: { [`${id}.yaml`]: `${id}-again.yaml`, [`${id}-again.yaml`]: `../../${id}.yaml` },
  }),
  linkedFolder: (id) => ({
    fields: { resources: [id] },
    files: {
      [`../../${id}/in/kustomization.yaml`]: { resources: ['../a.yaml'] },
      [`../../${id}/a.yaml`]: configMap(id),
    },
    links: { [id]: `../../${id}/in` },
  }),
  generatorFiles: (id) => ({
    fields: { configMapGenerator: [{ name: id, files: [`${id}.txt`, `key=${id}.more`], Envs: [`${id}.env`] }] },
    files: { [`${id}.txt`]: 'v1', [`${id}.more`]: 'v1', [`${id}.env`]: 'A=v1' },
  }),
  secretEnv: (id) => ({
    fields: { secretGenerator: [{ name: id, env: `${id}.env` }] },
    files: { [`${id}.env`]: 'A=v1' },
  }),
  patch: (id) =>
    onConfigMap(id, { fields: { patches: [{ Path: `${id}.yaml` }] }, files: { [`${id}.yaml`]: configMap(id) } }),
  strategicMerge: (id) =>
    onConfigMap(id, { fields: { patchesStrategicMerge: [`${id}.yaml`] }, files: { [`${id}.yaml`]: configMap(id) } }),
  json6902: (id) =>
    onConfigMap(id, {
      fields: { patchesJson6902: [{ path: `${id}.yaml`, target: { ...target(id), version: 'v1' } }] },
      files: { [`${id}.yaml`]: jsonPatch },
    }),
  replacement: (id) =>
    onConfigMap(id, { fields: { replacements: [{ path: `${id}.yaml` }] }, files: { [`${id}.yaml`]: copy(id) } }),
  configurations: (id) =>
    onConfigMap(id, {
      fields: { configurations: [`${id}.yaml`], commonAnnotations: { a: 'b' } },
      files: { [`${id}.yaml`]: { commonAnnotations: [{ kind: 'ConfigMap', path: `${id}/v1`, create: true }] } },
    }),
  inlineTransformer: (id) =>
    onConfigMap(id, {
      fields: { transformers: [toYaml(builtIn('PatchTransformer', id, { path: `${id}.yaml` }))] },
      files: { [`${id}.yaml`]: configMap(id) },
    }),
  folderOfTransformers: (id) =>
    onConfigMap(id, {
      fields: { transformers: [`../../${id}`] },
      files: {
        [`../../${id}/kustomization.yaml`]: { resources: ['a.yaml', 'b.yaml'] },
        [`../../${id}/a.yaml`]: builtIn('PatchStrategicMergeTransformer', id, { paths: [`${id}-a.yaml`] }),
        [`../../${id}/b.yaml`]: builtIn('ReplacementTransformer', id, { replacements: [{ path: `${id}-b.yaml` }] }),
        [`${id}-a.yaml`]: configMap(id),
        [`${id}-b.yaml`]: copy(id),
      },
    }),
  valueAdd: (id) =>
    onConfigMap(id, {
      fields: {
        transformers: [toYaml(builtIn('ValueAddTransformer', id, { value: 'x', targetFilePath: `${id}.yaml` }))],
      },
      files: { [`${id}.yaml`]: { targets: [{ selector: target(id), fieldPath: 'data/v1' }] } },
    }),
  builtInGenerator: (id) => ({
    fields: { generators: [`${id}.yaml`] },
    files: { [`${id}.yaml`]: builtIn('ConfigMapGenerator', id, { files: [`${id}.txt`] }), [`${id}.txt`]: 'v1' },
  }),
  chart: (id) => ({
    fields: { helmCharts: [{ name: id, valuesFile: `${id}-a.yaml`, additionalValuesFiles: [`${id}-b.yaml`] }] },
    files: { ...chart(`charts/${id}`, id), [`${id}-a.yaml`]: { a: 'v1' }, [`${id}-b.yaml`]: { b: 'v1' } },
  }),
  chartGenerator: (id) => ({
    fields: {
      generators: [toYaml(builtIn('HelmChartInflationGenerator', id, { name: id, chartHome: `../../${id}` }))],
    },
    files: chart(`../../${id}/${id}`, id),
  }),
  configAtItsLayer: (id) =>
    onConfigMap(id, {
      fields: { transformers: [`${id}/config.yaml`] },
      files: { [`${id}/config.yaml`]: ours(id, fromFile(id, `${id}.txt`)), [`${id}.txt`]: 'v1' },
    }),
  configWithGlob: (id) =>
    onConfigMap(id, {
      fields: { transformers: [`${id}.yaml`] },
      files: {
        [`${id}.yaml`]: ours(id, { replacements: [{ path: `${id}/*.yaml` }] }),
        [`${id}/a.yaml`]: { sourceValue: 'v1', targets: into(id, 'a') },
        [`${id}/b.yaml`]: { source: { file: `${id}.txt` }, targets: into(id, 'b') },
        [`${id}.txt`]: 'v1',
      },
    }),
};

/** These are right only in the kustomization that is built. */
export const WAYS_OF_THE_ROOT: typeof WAYS = {
  configAtTheEnd: (id) =>
    onConfigMap(id, {
      fields: { resources: [`${id}/config.yaml`] },
      files: { [`${id}/config.yaml`]: ours(id, fromFile(id, 'a.txt')), [`${id}/a.txt`]: 'v1' },
    }),
};

/** The "v1" that is a value, and no API version. */
export const MARK = /(?<!ersion: (?:krm-replace\/)?)v1/;

/** A kustomization with all these ways, in a folder that is two deep. Paths are from the top. */
export function kustomizationOf(folder: string, ways: readonly Way[]): { files: Record<string, string>; links: Links } {
  const fields: Record<string, unknown> = {};
  for (const [key, value] of ways.flatMap((way) => Object.entries(way.fields))) {
    fields[key] = Array.isArray(value) ? [fields[key] ?? [], value].flat() : value;
  }
  const files = [...ways.flatMap((way) => Object.entries(way.files)), ['kustomization.yaml', fields] as const];
  return {
    files: Object.fromEntries(
      files.map(([name, content]) => [join(folder, name), typeof content === 'string' ? content : toYaml(content)]),
    ),
    links: Object.fromEntries(
      ways.flatMap((way) => Object.entries(way.links ?? {})).map(([name, text]) => [join(folder, name), text]),
    ),
  };
}
