// Every kind that has a template or a selector, with each optional part there or not. It is kept clear of the
// deliberate differences from kustomize.
import type { Random } from './random.js';

const VALUES = ['north', 'true', '007', '1.10', 'yes', ''];

export function randomLabelled(random: Random): object[] {
  const maybe = (fields: object): object => (random.chance(0.7) ? fields : {});
  const pairs = (): object => ({ app: 'web', ...maybe({ tier: random.pick(VALUES) }) });
  const metadata = (): object => ({ ...maybe({ labels: pairs() }), ...maybe({ annotations: pairs() }) });
  const selector = (): object =>
    random.pick([
      { matchLabels: pairs() },
      { matchLabels: {} },
      { matchExpressions: [{ key: 'a', operator: 'Exists' }] },
      {},
    ]);
  const term = (): object => ({ topologyKey: 'zone', ...maybe({ labelSelector: selector() }) });
  const affinity = (): object => ({
    ...maybe({ requiredDuringSchedulingIgnoredDuringExecution: random.some(0, 2, term) }),
    ...maybe({ preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: term() }] }),
  });
  const pod = (): object => ({
    ...maybe({ metadata: metadata() }),
    spec: {
      containers: [{ name: 'main' }],
      ...maybe({ affinity: { podAffinity: affinity(), podAntiAffinity: affinity() } }),
      ...maybe({ topologySpreadConstraints: random.some(0, 2, term) }),
    },
  });
  const workload = (): object => ({ ...maybe({ selector: selector() }), ...maybe({ template: pod() }) });
  const peers = (): object[] =>
    random.some(0, 2, () => random.pick([{ podSelector: selector() }, { namespaceSelector: selector() }]));
  const claims = random.some(0, 2, () => ({ ...maybe({ metadata: metadata() }), spec: { selector: selector() } }));
  const kinds: [apiVersion: string, kind: string, spec: object][] = [
    ['v1', 'Service', { selector: pairs() }],
    ['v1', 'ReplicationController', { selector: pairs(), template: pod() }],
    ['v1', 'Pod', { containers: [{ name: 'main' }], topologySpreadConstraints: [term()] }],
    ['v1', 'PersistentVolumeClaim', { selector: selector() }],
    ['apps/v1', 'Deployment', workload()],
    ['apps/v1', 'DaemonSet', workload()],
    ['apps/v1', 'ReplicaSet', workload()],
    ['apps/v1', 'StatefulSet', { ...workload(), ...maybe({ volumeClaimTemplates: claims }) }],
    ['batch/v1', 'Job', workload()],
    ['batch/v1', 'CronJob', { jobTemplate: { ...maybe({ metadata: metadata() }), spec: workload() } }],
    ['policy/v1', 'PodDisruptionBudget', maybe({ selector: selector() })],
    [
      'networking.k8s.io/v1',
      'NetworkPolicy',
      { podSelector: selector(), ingress: [{ from: peers() }, {}], egress: [{ to: peers() }] },
    ],
    ['monitoring.coreos.com/v1', 'ServiceMonitor', { selector: selector() }],
    ['orchard.example/v1', 'Press', { template: pod(), parts: random.some(0, 2, () => maybe({ tags: pairs() })) }],
  ];
  return kinds.map(([apiVersion, kind, spec]) => ({
    apiVersion,
    kind,
    metadata: { name: 'web', ...metadata() },
    spec,
  }));
}

export function randomLabelling(random: Random): object {
  // kustomize shares a value among the fields that it creates, so a key that is set twice spills over.
  const keys = [
    ['app', 'example.com/new'],
    ['tier', 'zone'],
  ];
  const pairs = (entry: number): object =>
    Object.fromEntries(random.some(1, 2, () => [random.pick(keys[entry]!), random.pick(VALUES)]));
  const fields = [
    {
      kind: 'Press',
      path: random.pick(['spec/parts/tags', 'spec/parts[]/tags', 'spec/a\\/b/c']),
      create: random.chance(0.5),
    },
    { group: 'monitoring.coreos.com', version: 'v1', path: 'spec/selector/matchLabels' },
  ];
  return {
    labels: random.some(1, 2, (entry) => ({
      pairs: pairs(entry),
      includeSelectors: random.chance(0.6),
      includeTemplates: random.chance(0.5),
      fields: random.pick([undefined, fields]),
    })),
    commonAnnotations: random.pick([undefined, pairs(0)]),
  };
}
