// Trees of kustomizations that use most of what kustomize can do.
import { folderWith, program, succeeded, toStream, type Files } from './command.js';
import type { Random } from './random.js';

export const COMPONENT = { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component' };

export const CHART: Files = {
  'Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
  'templates/service.yaml':
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Release.Name }}\nspec: {ports: [{port: 80}]}\n',
};

export function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

/** The URL of a new repository on this machine, with the files on its branch `main`. */
export function repositoryWith(files: Files): string {
  const cwd = folderWith(files);
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  for (const args of [
    ['init', '--initial-branch=main'],
    ['add', '.'],
    [...identity, 'commit', '--message=test'],
  ]) {
    succeeded(program('git', args, { cwd }));
  }
  return `file://${cwd}`;
}

/** Scalars as they are written. A JSON patch respells the numbers and dates among them. */
const SCALARS = [
  '1',
  'text',
  '"yes"',
  '1.10',
  '0755',
  '20000000',
  '2020-01-01',
  '12345678901234567890',
  '-9007199254740993',
];
const TEXTS = [
  'plain',
  'two\n---\nlines\n',
  'kept\n\n\n',
  'word '.repeat(30),
  '\nmetadata:\n  annotations:\n',
  'é😀',
  '',
];

function resourcesOf(random: Random, name: string): string {
  const annotations = (): object =>
    random.pick([
      {},
      {},
      { annotations: {} },
      { annotations: { [random.pick(['a', 'z', 'k'.repeat(140)])]: random.pick(TEXTS) } },
    ]);
  const local = { annotations: { 'config.kubernetes.io/local-config': random.pick(['true', 'false', 'yes']) } };
  const container = {
    name: 'main',
    image: 'shop/web:1',
    args: [`--size=$(SIZE_${name})`, `$(SIZE_${name})`, '$$HOME', `$(SERVICE_${name})`],
    envFrom: [{ configMapRef: { name } }, { secretRef: { name: `x-${name}` } }],
  };
  const objects = [
    { apiVersion: 'v1', kind: 'Service', metadata: { name, ...annotations() } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, ...annotations() } },
    // With the prefix x-, one takes the other's name.
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: `x-${name}`, ...annotations() } },
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: `${name}-local`, ...local },
      data: { a: random.pick(TEXTS) },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name, ...annotations() },
      spec: {
        template: { spec: { serviceAccountName: random.chance(0.1) ? `x-${name}` : name, containers: [container] } },
      },
    },
  ];
  const widget = `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: ${name}}\nspec: {size: ${random.pick(SCALARS)}}\n`;
  return `${toStream(objects)}---\n${widget}`;
}

function sometimes(random: Random, probability: number, fields: object): object {
  return random.chance(probability) ? fields : {};
}

function transformations(random: Random, name: string): object {
  const annotating = `apiVersion: v1\nkind: Service\nmetadata:\n  name: any\n  annotations: {version: ${random.pick(SCALARS)}}\n`;
  const patches = [
    { target: { kind: 'Service' }, patch: annotating },
    { target: { kind: 'Deployment' }, patch: '- {op: add, path: /spec/replicas, value: 3}' },
    { target: { kind: 'Deployment' }, patch: '- {op: add, path: /metadata/annotations, value: {only: this}}' },
  ];
  const copying = (fieldPath: string, target: string): object => ({
    source: { kind: 'Service', name, fieldPath },
    targets: [{ select: { kind: 'Widget', name }, fieldPaths: [target], options: { create: true } }],
  });
  return {
    ...sometimes(random, 0.4, { namePrefix: random.pick(['x-', 'p-']) }),
    ...sometimes(random, 0.2, { nameSuffix: '-s' }),
    ...sometimes(random, 0.2, { namespace: random.pick(['shop', 'other']) }),
    ...sometimes(random, 0.2, { labels: [{ pairs: { team: name } }] }),
    ...sometimes(random, 0.2, { commonAnnotations: { note: random.pick(TEXTS) } }),
    ...sometimes(random, 0.2, { images: [{ name: 'shop/web', newTag: name }] }),
    ...sometimes(random, 0.3, { patches: [random.pick(patches)] }),
    ...sometimes(random, 0.15, {
      replacements: [random.pick([copying('metadata.name', 'metadata.name'), copying('metadata', 'spec.copy')])],
    }),
    ...sometimes(random, 0.2, {
      sortOptions: random.pick([
        { order: 'fifo' },
        { order: 'legacy', legacySortOptions: { orderFirst: ['Widget'], orderLast: ['Service'] } },
      ]),
    }),
    ...sometimes(random, 0.15, {
      buildMetadata: [random.pick(['originAnnotations', 'transformerAnnotations', 'managedByLabel'])],
    }),
  };
}

/** The root is the folder `k0`. `remote` is the URL of a base. The build needs --enable-helm. */
export function randomKustomizations(random: Random, remote: string): Files {
  const files: Record<string, Files[string]> = {};
  let count = 0;
  let mayUseRemote = true;
  const add = (depth: number, head: object, mayHaveVars: boolean): string => {
    const name = `k${count++}`;
    const isLeaf = depth === 2 || head === COMPONENT;
    const resources = ['resources.yaml', ...random.some(0, isLeaf ? 0 : 2, () => add(depth + 1, {}, mayHaveVars))];
    if (!isLeaf && random.chance(0.2)) {
      const base = add(2, {}, false);
      for (const use of ['a', 'b']) {
        files[`${name}${use}/kustomization.yaml`] = { resources: [base], nameSuffix: `-${use}` };
        resources.push(`../${name}${use}`);
      }
    }
    if (mayUseRemote && mayHaveVars && random.chance(0.1)) {
      mayUseRemote = false;
      resources.push(remote);
    }
    const vars = [
      {
        name: `SIZE_${name}`,
        objref: { apiVersion: 'example.com/v1', kind: 'Widget', name },
        fieldref: { fieldPath: 'spec.size' },
      },
      { name: `SERVICE_${name}`, objref: { apiVersion: 'v1', kind: 'Service', name } },
    ];
    const hasChart = random.chance(0.1);
    if (hasChart) Object.assign(files, inFolder(`${name}/charts/shop`, { ...CHART, 'values.yaml': '{}' }));
    files[`${name}/resources.yaml`] = resourcesOf(random, name);
    files[`${name}/kustomization.yaml`] = {
      ...head,
      resources,
      ...(!isLeaf && random.chance(0.3) && { components: [add(depth + 1, COMPONENT, mayHaveVars)] }),
      ...sometimes(random, 0.6, { configMapGenerator: [{ name, literals: ['a=1'] }] }),
      ...sometimes(random, 0.3, { secretGenerator: [{ name: `x-${name}`, literals: ['b=2'] }] }),
      ...sometimes(random, mayHaveVars ? 0.15 : 0, { vars }),
      ...(hasChart && { helmCharts: [{ name: 'shop', releaseName: `chart-${name}` }] }),
      ...transformations(random, name),
    };
    return `../${name}`;
  };
  add(0, random.chance(0.1) ? COMPONENT : {}, true);
  return files;
}
