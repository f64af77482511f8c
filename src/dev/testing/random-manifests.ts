// Random resources and configs, kept clear of the deliberate differences from kustomize.
import type { Random } from './random.js';

const NAMES = ['web', 'db', 'cache', 'queue'];
const RBAC = 'rbac.authorization.k8s.io';
const WORDS = ['north', 'a/b/c', 'one:two', 'x-y', 'true', '007', '1.10', 'two words', 'yes', '', 'é: #'];

export function randomResources(random: Random): object[] {
  const name = (): string => random.pick([...NAMES, 'outside']);
  const word = (): string => random.pick(WORDS);
  const namespaces = random.pick([[undefined], ['barn'], ['barn', 'shed']]);
  const podSpec = (): object => ({
    serviceAccountName: name(),
    volumes: [{ name: 'files', secret: { secretName: name() } }],
    containers: random.some(1, 2, (index) => ({
      name: ['main', 'side'][index],
      image: `host/${name()}:1`,
      args: ['ONE', 'TWO'],
      env: [{ name: 'MODE', value: word() }],
      envFrom: [{ configMapRef: { name: name() } }],
    })),
  });
  const bodies: Record<string, (namespace: string | undefined) => object> = {
    ConfigMap: () => ({ apiVersion: 'v1', data: { text: word(), 'a.b': word(), count: String(random.below(9)) } }),
    Secret: () => ({ apiVersion: 'v1', stringData: { text: word() } }),
    ServiceAccount: () => ({ apiVersion: 'v1', imagePullSecrets: [{ name: name() }] }),
    Service: () => ({ apiVersion: 'v1', spec: { ports: [{ port: 80 }] } }),
    Deployment: () => ({ apiVersion: 'apps/v1', spec: { replicas: 1, template: { spec: podSpec() } } }),
    StatefulSet: () => ({
      apiVersion: 'apps/v1',
      spec: { replicas: 2, serviceName: name(), template: { spec: podSpec() } },
    }),
    ClusterRole: () => ({ apiVersion: `${RBAC}/v1`, rules: [{ verbs: ['get'] }] }),
    RoleBinding: (namespace) => ({
      apiVersion: `${RBAC}/v1`,
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: name() },
      subjects: [
        { kind: 'ServiceAccount', name: random.pick([...NAMES, 'default']), ...(random.chance(0.7) && { namespace }) },
      ],
    }),
    Press: () => ({ apiVersion: 'orchard.example/v1', spec: { speed: 3, text: word(), parts: { a: [1, 'b'] } } }),
  };
  const resources = Object.entries(bodies).flatMap(([kind, body]) =>
    NAMES.filter(() => random.chance(0.4)).map((each) => {
      const namespace = kind === 'ClusterRole' ? undefined : random.pick(namespaces);
      return {
        kind,
        metadata: {
          name: each,
          namespace,
          labels: { tier: random.pick(['front', 'back']) },
          annotations: { note: word() },
        },
        ...body(namespace),
      };
    }),
  );
  return [
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'source', namespace: namespaces[0], labels: { tier: 'none' }, annotations: { note: 'x' } },
      data: { text: 'p/q:r', 'a.b': word(), count: '4' },
    },
    ...resources,
  ];
}

export function randomConfig(random: Random): object {
  const [namePrefix, nameSuffix, namespace] = [
    random.pick([undefined, 'p-', 'q-']),
    random.pick([undefined, '-s']),
    random.pick([undefined, undefined, 'yard']),
  ];
  const name = (): string =>
    random.pick(['', namePrefix ?? '']) + random.pick(NAMES) + random.pick(['', '', nameSuffix ?? '']);
  const condition = (): object =>
    random.pick([
      {},
      {},
      { name: name() },
      { name: `${name()}|${name()}` },
      { name: '.*e.*' },
      { namespace: random.pick(['barn', 'yard', 'b.*']) },
      { labelSelector: random.pick(['tier=front', 'tier notin (front)']) },
    ]);
  const pod = 'spec.template.spec';
  const part = (): object => ({ delimiter: random.pick(['/', ':']), index: random.below(5) - 1 });
  const target = (select: object, path: string, options?: object): object => ({
    select: { ...select, ...condition() },
    reject: [{ name: 'source' }, ...random.some(0, 2, condition)],
    fieldPaths: [path],
    options,
  });
  const textTarget = (): object =>
    random.pick([
      () =>
        target(
          { kind: 'ConfigMap' },
          random.pick(['data.text', 'data.a\\.b', 'data.[a.b]']),
          random.pick([undefined, part()]),
        ),
      () =>
        target(
          { kind: 'Deployment|StatefulSet' },
          `${pod}.containers.${random.pick(['*', '0', '[name=main]', '[name=^ma.n$]'])}.image`,
          part(),
        ),
      () =>
        target(
          { group: 'apps' },
          `${pod}.containers.*.${random.pick(['env.[name=MODE].value', 'args.[=ONE]', 'args.1'])}`,
        ),
      () => target({}, 'metadata.annotations.note'),
      () => target({}, 'metadata.annotations.[example.com/new]', { create: true }),
      () => target({ kind: 'Press' }, random.pick(['spec.text', 'spec.absent'])),
    ])();
  const from = (fieldPath?: string, options?: object): object => ({
    source: { kind: 'ConfigMap', name: 'source', fieldPath, options },
  });
  const replacement = (): object =>
    random.pick([
      () => ({
        ...random.pick([
          from(),
          from('data.text'),
          from('data.[a.b]'),
          from('data.count'),
          from('data.text', { delimiter: '/', index: 1 }),
          { sourceValue: 'given' },
        ]),
        targets: random.some(1, 2, textTarget),
      }),
      () => ({ ...random.pick([from(), from('data.text')]), targets: [textTarget()] }),
      () => ({
        ...from('data.count'),
        targets: [
          target({ kind: 'Deployment' }, 'spec.replicas'),
          target({ kind: 'Press' }, random.pick(['spec.speed', 'spec.made.count']), { create: true }),
        ],
      }),
      () => ({
        ...from(),
        targets: [
          target(
            { group: 'apps' },
            `${pod}.containers.0.${random.pick(['env.[name=NEW].value', 'envFrom.0.configMapRef.name', 'command.0'])}`,
            { create: true },
          ),
        ],
      }),
      () => ({ ...from('data'), targets: [target({ kind: 'Press' }, 'spec.parts')] }),
    ])();
  return { namespace, namePrefix, nameSuffix, replacements: random.some(0, 3, replacement) };
}
