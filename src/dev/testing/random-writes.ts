// Resources, and random steps with every kind of write into them.
import type { Random } from './random.js';

/* oxlint-disable typescript/no-explicit-any -- the resources are plain test data */
export type Objects = Record<string, any>[];

/** Some hold a delimiter, match a pattern, or are part of the text or of each other. */
const TEXTS = [
  'north',
  'north-1',
  'nor',
  'a/b',
  'a/b/c',
  'x:1',
  'true',
  '80',
  '8080',
  '',
  'HOST',
  'HOST2',
  'my HOST',
  'web',
  'tls=on',
  '$(API)',
  'q"r\\s',
  'one\ntwo',
];
const PASSWORDS = ['swordfish', 'Xk7@q/z:1', 'two\nlines', 'p4ss w0rd'];
export const WORDS = ['north', 'south', 'nor', 'web', 'b'];

function container(name: string): object {
  return {
    name,
    workingDir: `/${name}`,
    image: `reg/${name}:dev`,
    args: ['--api=$(API):80', '$(API)', '--peer=north', 'OLD', '--hub=$(HUB).svc'],
    env: [
      { name: 'MODE', value: 'slow' },
      { name: 'URL', value: 'http://HOST/path?via=HOST' },
      { name: 'DEBUG', value: 'on' },
      { name: 'HUB_ADDR', value: 'hub.barn.svc:80' },
      { name: 'HUB_URL', value: 'http://hub:80/' },
    ],
  };
}

/** No step writes `metadata.uid`, so a test knows a resource by that. */
export function pod(name: string, tier: string): Objects[number] {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { uid: name, name, namespace: 'barn', labels: { tier, track: 'stable' } },
    spec: {
      containers: [container('web'), container('side')],
      tolerations: [
        { key: 'a', value: 'in-${stage}' },
        { key: 'b', value: 'in-north' },
      ],
      volumes: [{ name: 'v', configMap: { name: 'files' } }],
    },
  };
}

export function originalObjects(): Objects {
  const metadata = (name: string): object => ({ uid: name, name, namespace: 'barn' });
  return [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: metadata('hub'),
      spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
    },
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { ...metadata('files'), labels: { tier: 'back' } },
      data: {
        'app.properties': 'metrics=true\ntls=false\nhost=HOST\nbackup=north\nname=${stage}\n',
        'app.json': '{"db": {"url": "pg://HOST:5432", "pool": "small"}, "list": ["a"]}',
        route: 'edge/sample/store',
        left: 'L',
        right: 'R',
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: metadata('keys'),
      data: { conf: Buffer.from('user=admin\npass=$(PASS)\n').toString('base64') },
      stringData: { dsn: 'pg://admin:$(PASS)@db/shop', zone: 'zone ${pin}' },
    },
    pod('web', 'front'),
    pod('job', 'back'),
    {
      apiVersion: 'orchard.example/v1',
      kind: 'Press',
      metadata: { ...metadata('cider'), annotations: {} },
      spec: { limits: { cpu: 1 }, blank: null, fill: 'FILL' },
    },
    {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'RoleBinding',
      metadata: metadata('reader'),
      subjects: [{ kind: 'ServiceAccount', name: 'default' }],
    },
  ];
}

/** A step whose place is fixed, and whose value can be drawn again and again. */
export interface RandomWrite {
  /** The field that it writes, so that a test can keep two writes apart. */
  readonly field: string;
  readonly draw: (random: Random) => object;
}

function replacement(
  field: string,
  kind: string,
  path: string,
  options: (random: Random) => object,
  from: (random: Random) => object = text,
): (random: Random) => RandomWrite {
  return (once) => {
    const targets = [{ select: { kind }, fieldPaths: [path], options: options(once) }];
    return { field, draw: (random) => ({ replacements: [{ ...from(random), targets }] }) };
  };
}

function text(random: Random): object {
  return { sourceValue: random.pick(TEXTS) };
}

function word(random: Random): object {
  return { sourceValue: random.pick(WORDS) };
}

/** A value that is aimed at a Secret is secret wherever it stands, so these are like no other text. */
function password(random: Random): object {
  return { sourceValue: random.pick(PASSWORDS) };
}

function hubName(random: Random): object {
  return random.chance(0.5)
    ? { source: { kind: 'Service' } }
    : { sources: { n: { kind: 'Service', fieldPath: 'metadata.namespace' } }, template: 'in-${n}' };
}

function someOf(random: Random, keys: readonly string[], value: () => unknown): object {
  return Object.fromEntries(keys.filter(() => random.chance(0.5)).map((key) => [key, value()]));
}

const none = (): object => ({});
const pattern =
  (...patterns: string[]) =>
  (random: Random): object => ({ pattern: random.pick(patterns) });
const piece =
  (delimiter: string) =>
  (random: Random): object => ({ delimiter, index: random.pick([-1, 0, 1, 2, 3, 9]) });
const ALL = 'spec.containers.*';

export const WRITES: readonly ((random: Random) => RandomWrite)[] = [
  replacement('route', 'ConfigMap', 'data.route', piece('/')),
  replacement('route', 'ConfigMap', 'data.route', none),
  replacement('image', 'Pod', `${ALL}.image`, () => ({ delimiter: '/', index: 0 })),
  replacement('image', 'Pod', `${ALL}.image`, () => ({ pattern: ':([^:/]*)$' }), word),
  replacement('args', 'Pod', `${ALL}.args.*`, pattern('\\$\\(API\\)')),
  replacement('hub', 'Pod', `${ALL}.args.*`, pattern('\\$\\(HUB\\)'), hubName),
  replacement('old', 'Pod', `${ALL}.args.[=^OLD$]`, none),
  replacement('args', 'Pod', `${ALL}.args.[=^ABSENT$]`, () => ({ create: true })),
  replacement('url', 'Pod', `${ALL}.env.[name=URL].value`, pattern('HOST', '//([^/]*)/', '^', '$')),
  replacement('mode', 'Pod', `${ALL}.env.[name=MODE].name`, none, word),
  replacement('new', 'Pod', `${ALL}.volumeMounts.[name=v].mountPath`, () => ({ create: true })),
  replacement(
    'env',
    'Pod',
    `${ALL}.env`,
    () => ({ mode: 'append' }),
    (random) => ({ sourceValue: { name: random.pick(['ONE', 'TWO', 'DEBUG']), value: random.pick(TEXTS) } }),
  ),
  replacement(
    'args',
    'Pod',
    `${ALL}.args`,
    () => ({ mode: 'append' }),
    (random) => ({ sourceValue: random.some(0, 3, () => random.pick(TEXTS)) }),
  ),
  replacement(
    'properties',
    'ConfigMap',
    'data.[app.properties]',
    pattern('HOST', '(?m)^tls=(.*)', '(?m)^tls=(\\w+)', 'false'),
  ),
  replacement('json', 'ConfigMap', 'data.[app.json].db.url', pattern('HOST', '//(.*):')),
  replacement('json', 'ConfigMap', 'data.[app.json].list', () => ({ mode: 'append' })),
  replacement(
    'json',
    'ConfigMap',
    'data.[app.json].db',
    () => ({ mode: 'merge' }),
    (random) => ({ sourceValue: someOf(random, ['pool', 'ttl'], () => random.pick(TEXTS)) }),
  ),
  replacement(
    'limits',
    'Press',
    'spec',
    () => ({ mode: 'merge' }),
    (random) => ({
      sourceValue: someOf(random, ['limits', 'requests'], () =>
        someOf(random, ['cpu', 'disk'], () => random.pick([1, 2, '3'])),
      ),
    }),
  ),
  replacement('blank', 'Press', 'spec.blank', none, (random) => ({
    sourceValue: random.pick([1, 'one', true, { a: 1 }]),
  })),
  replacement('fill', 'Press', 'spec.fill', none, (random) => ({
    sourceValue: random.pick([1, 'one', [1], { a: 1 }]),
  })),
  replacement('dsn', 'Secret', 'stringData.dsn', pattern('\\$\\(PASS\\)'), password),
  replacement('conf', 'Secret', 'data.conf', () => ({ pattern: '\\$\\(PASS\\)', encoding: 'base64' }), password),
  replacement('left', 'ConfigMap', 'data.left', none, (random) => ({
    sources: { a: { kind: 'ConfigMap', fieldPath: 'data.left' } },
    template: `\${a}-${random.pick(WORDS)}`,
  })),
  () => ({
    field: 'right',
    draw: (random) => ({
      replacements: [
        {
          source: { kind: 'ConfigMap', fieldPath: 'data.right' },
          targets: [{ select: { kind: 'Press' }, fieldPaths: ['spec.copy'], options: { create: true } }],
        },
        { ...word(random), targets: [{ select: { kind: 'ConfigMap' }, fieldPaths: ['data.right'] }] },
      ],
    }),
  }),
  () => ({
    field: 'tier',
    draw: (random) => ({
      replacements: [
        {
          ...word(random),
          targets: [{ select: { labelSelector: 'tier=front' }, fieldPaths: ['metadata.labels.tier'] }],
        },
      ],
    }),
  }),
  replacement(
    'patch',
    'Pod',
    '$pod.spec',
    () => ({ mode: 'patch' }),
    (random) => ({
      sourceValue: {
        containers: [
          {
            name: 'side',
            ...someOf(random, ['terminationMessagePath'], () => random.pick(TEXTS)),
            env: [
              random.pick([
                { name: 'DEBUG', $patch: 'delete' },
                { name: 'DEBUG', value: 'off' },
                { name: 'ONE', value: 'x' },
              ]),
            ],
          },
        ],
        ...someOf(random, ['volumes'], () => null),
      },
    }),
  ),
  replacement(
    'key',
    'ConfigMap',
    'metadata.labels.*',
    (random) => ({ key: true, ...random.pick([{}, { pattern: 'ti' }, { delimiter: '.', index: -1 }]) }),
    word,
  ),
  (once) => {
    const remove = [
      {
        select: { kind: 'Pod' },
        fieldPaths: [`${ALL}.${once.pick(['env.[name=DEBUG]', 'args.[=--peer=north]', 'env.[name=URL].value'])}`],
      },
    ];
    return { field: 'env', draw: () => ({ remove }) };
  },
  () => ({
    field: 'json',
    draw: () => ({ remove: [{ select: { kind: 'ConfigMap' }, fieldPaths: ['data.[app.json].list.0'] }] }),
  }),
  (once) => {
    const keys = once.pick([['newTag'], ['newName'], ['newName', 'newTag'], ['tagSuffix']]);
    return {
      field: 'image',
      draw: (random) => ({
        images: [
          {
            name: 'reg/web',
            ...Object.fromEntries(
              keys.map((key) => [key, random.pick(key === 'newName' ? ['reg/web', 'host:1/web', 'web'] : WORDS)]),
            ),
          },
        ],
      }),
    };
  },
  () => ({
    field: 'hub',
    draw: (random) => ({
      vars: [
        {
          name: 'HUB',
          objref: { kind: 'Service' },
          fieldref: { fieldPath: random.pick(['metadata.name', 'spec.ports[0].port']) },
        },
      ],
    }),
  }),
  () => ({
    field: 'properties',
    draw: (random) => ({
      values: {
        ...someOf(random, ['stage'], () => random.pick([...TEXTS, '${stage}'])),
        ...someOf(random, ['pin'], () => random.pick(PASSWORDS)),
      },
      substitute: { unresolved: 'keep' },
    }),
  }),
  () => ({ field: 'checksum', draw: () => ({ checksum: {} }) }),
  () => ({ field: 'namespace', draw: (random) => ({ namespace: random.pick(['shed', 'barn', 'hub']) }) }),
  () => ({ field: 'name', draw: (random) => ({ namePrefix: random.pick(['dev-', 'prod-', 'hub']) }) }),
  () => ({ field: 'name', draw: (random) => ({ nameSuffix: random.pick(['-2', '-b']) }) }),
  replacement('name', 'ConfigMap', 'metadata.name', none, word),
  () => ({
    field: 'namespace',
    draw: (random) => ({ namespace: random.pick(['shed', 'loft']), createNamespace: true }),
  }),
  () => ({
    field: 'name',
    draw: (random) => ({ values: { branch: random.pick(['Fix/It', 'main']) }, namePrefix: '${branch|slug}-' }),
  }),
  (once) => {
    const reach = once.pick([{}, { includeSelectors: true }, { includeTemplates: true }]);
    const pairs = (random: Random): object => ({ [random.pick(['tier', 'team'])]: random.pick(WORDS) });
    return { field: 'tier', draw: (random) => ({ labels: [{ pairs: pairs(random), ...reach }] }) };
  },
  () => ({ field: 'note', draw: (random) => ({ commonAnnotations: { [random.pick(WORDS)]: random.pick(WORDS) } }) }),
  replacement('args', 'Pod', `${ALL}.args`, () => ({ mode: 'prepend' })),
  replacement('properties', 'ConfigMap', 'data.[app.properties].backup', none, word),
  replacement('properties', 'ConfigMap', 'data.[app.properties].pool', () => ({ create: true }), word),
  () => ({
    field: 'properties',
    draw: () => ({ remove: [{ select: { kind: 'ConfigMap' }, fieldPaths: ['data.[app.properties].metrics'] }] }),
  }),
  () => ({
    field: 'image',
    draw: (random) => ({ images: [{ registry: 'docker.io', newRegistry: `${random.pick(WORDS)}.example/hub` }] }),
  }),
  (once) => {
    const substitute = { dialect: 'flux', fieldPaths: once.pick([undefined, ['**.value']]) };
    return { field: 'properties', draw: (random) => ({ values: { stage: random.pick(WORDS) }, substitute }) };
  },
];
