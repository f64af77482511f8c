import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../../dev/testing/command.js';
import { inPlace, runText } from '../../dev/testing/in-process.js';

const HNC = 'hnc.x-k8s.io';
const FROM = `${HNC}/inherited-from`;
const namespace = (name, metadata) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, ...metadata } });
const hnc = (kind, name, inside, spec) => ({
  apiVersion: `${HNC}/v1alpha2`,
  kind,
  metadata: { name, namespace: inside },
  spec,
});
const under = (parent, name, spec) => hnc('HierarchyConfiguration', 'hierarchy', name, { parent, ...spec });
const modes = (...resources) => hnc('HNCConfiguration', 'config', undefined, { resources });
const role = (inside, metadata, rules = ['top']) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'Role',
  metadata: { name: 'r', namespace: inside, ...metadata },
  rules,
});
const core = (kind, name, rest) => ({
  apiVersion: 'v1',
  kind,
  ...rest,
  metadata: { name, namespace: 'root', ...rest?.metadata },
});
const except = (key, value) => ({ annotations: { [`propagate.${HNC}/${key}`]: value } });

/** root > mid > leaf, and root > side. */
const TREE = [
  namespace('root'),
  namespace('mid'),
  namespace('leaf', { labels: { live: 'true' } }),
  namespace('side'),
  under('root', 'mid'),
  under('mid', 'leaf'),
  under('root', 'side'),
];

const propagated = (objects, propagate = {}) =>
  objectsIn(inPlace(toStream([...TREE, ...objects]), { propagate, history: false }));
const copiesIn = (objects) => objects.filter(({ metadata }) => metadata.labels?.[FROM]);
const placesOf = (...args) =>
  copiesIn(propagated(...args))
    .map(({ metadata }) => metadata.namespace)
    .toSorted()
    .join(' ');

test("a copy has the body, labels and annotations, and nothing of the source's identity", () => {
  const metadata = {
    uid: 'u',
    resourceVersion: '5',
    ownerReferences: [{}],
    labels: { a: 'b' },
    annotations: { c: 'd', [`propagate.${HNC}/all`]: 'true', 'config.kubernetes.io/path': 'r.yaml' },
  };
  const leaf = copiesIn(propagated([{ ...role('root', metadata), status: {} }])).find(
    (copy) => copy.metadata.namespace === 'leaf',
  );
  assert.equal(
    leaf,
    role('leaf', { labels: { a: 'b', [FROM]: 'root', 'app.kubernetes.io/managed-by': HNC }, annotations: { c: 'd' } }),
  );
});

test('exceptions', () => {
  const expected = [
    ['select', 'live=true', 'leaf'],
    ['select', `mid.tree.${HNC}/depth in (0)`, 'mid'],
    ['select', 'kubernetes.io/metadata.name notin (mid)', 'leaf side'],
    ['select', 'kubernetes.io/metadata.name=mid', 'mid'],
    ['treeSelect', 'mid', 'leaf mid'],
    ['treeSelect', 'root, !leaf', 'mid side'],
    ['none', 'T', ''],
    ['none', 'false', 'leaf mid side'],
    ['select', '', 'leaf mid side'],
  ];
  for (const [key, value, places] of expected) {
    assert.is(placesOf([role('root', except(key, value))]), places, `${key}: ${value}`);
  }
});

test('modes, and what is never copied', () => {
  const stale = core('ConfigMap', 'old', { metadata: { namespace: 'mid', labels: { [FROM]: 'root' } } });
  const maps = [
    core('ConfigMap', 'plain'),
    core('ConfigMap', 'allowed', { metadata: except('treeSelect', 'side') }),
    stale,
  ];
  const places = (mode) => placesOf([...maps, modes({ resource: 'configmaps', mode })]);
  assert.equal([undefined, 'AllowPropagate', 'Remove', 'Ignore'].map(places), [
    'leaf mid side side',
    'side',
    '',
    'mid',
  ]);
  const never = [
    core('ConfigMap', 'kube-root-ca.crt'),
    core('Secret', 's', { type: 'helm.sh/release.v1' }),
    role('root', { finalizers: ['f'] }),
    core('Secret', 't', { metadata: { labels: { 'cattle.io/creator': 'norman' } } }),
  ];
  assert.is(placesOf(never, { kinds: ['Secret', 'configmaps'] }), '');
});

test('a custom kind, by its plural, and sources limited by select and reject', () => {
  const policy = (name) => ({ apiVersion: 'orchard.example/v1', kind: 'Policy', metadata: { name, namespace: 'mid' } });
  assert.is(
    placesOf([policy('a'), policy('b'), role('root'), modes({ group: 'orchard.example', resource: 'policies' })], {
      select: { kind: 'Policy' },
      reject: [{ name: 'b' }],
    }),
    'leaf',
  );
});

test('tree labels, managed labels and anchors', () => {
  const input = [
    namespace('root', { labels: { own: 'x', [`gone.tree.${HNC}/depth`]: '1' } }),
    under(undefined, 'root', { labels: [{ key: 'team', value: 'top' }] }),
    hnc('SubnamespaceAnchor', 'sub', 'root', {
      labels: [{ key: 'team', value: 'low' }],
      annotations: [{ key: 'note', value: 'n' }],
    }),
    namespace('kube-system'),
  ];
  const once = inPlace(toStream(input), { propagate: {}, history: false });
  const included = { [`${HNC}/included-namespace`]: 'true', team: 'top' };
  assert.equal(
    objectsIn(once)
      .filter(({ kind }) => kind === 'Namespace')
      .map(({ metadata }) => metadata),
    [
      { name: 'root', labels: { own: 'x', [`root.tree.${HNC}/depth`]: '0', ...included } },
      { name: 'kube-system' },
      {
        name: 'sub',
        labels: { [`root.tree.${HNC}/depth`]: '1', [`sub.tree.${HNC}/depth`]: '0', ...included },
        annotations: { [`${HNC}/subnamespace-of`]: 'root', note: 'n' },
      },
    ],
  );
  assert.fixture(inPlace(once, { propagate: {} }), once);
});

test('with overwrite, the topmost source wins in every descendant', () => {
  const objects = propagated(
    [role('root'), role('mid', { resourceVersion: '7' }, ['mid']), role('leaf', {}, ['leaf'])],
    { onConflict: 'overwrite' },
  );
  assert.equal(
    copiesIn(objects).map(({ metadata, rules }) => [
      metadata.namespace,
      metadata.labels[FROM],
      metadata.resourceVersion,
      ...rules,
    ]),
    [
      ['mid', 'root', '7', 'top'],
      ['leaf', 'root', undefined, 'top'],
      ['side', 'root', undefined, 'top'],
    ],
  );
});

test("with keep, a descendant's own resource wins for its subtree", () => {
  const inherited = (own) =>
    copiesIn(propagated([role('root'), role('mid', own, ['mid'])], { onConflict: 'keep' })).map(
      ({ metadata, rules }) => `${metadata.namespace} ${rules}`,
    );
  assert.equal(inherited({}), ['leaf mid', 'side top']);
  assert.equal(inherited(except('none', 'true')), ['leaf top', 'side top']);
});

test('a selector on a label that only the cluster knows neither makes a copy nor removes one', () => {
  const earlier = role('old', { labels: { [FROM]: 'root' } });
  const run = (selector) => {
    const input = toStream([role('root', except('select', selector)), earlier]);
    const { text, messages } = runText({ propagate: { parents: { old: 'root', fresh: 'root' } } }, input);
    return [copiesIn(objectsIn(text)).map(({ metadata }) => metadata.namespace), messages.length];
  };
  assert.equal(run('env notin (prod)'), [['old'], 1]);
  assert.equal(run('env=dev'), [['old'], 1]);
  assert.equal(run('env=dev, kubernetes.io/metadata.name=other'), [[], 0]);
  assert.equal(run('kubernetes.io/metadata.name notin (old)'), [['fresh'], 0]);
});

test('mistakes in the config', () => {
  const mistakes = [
    [{ steps: [{ propagate: {} }, { propagate: {} }] }, 'can have only one'],
    [{ propagate: { kinds: ['NetworkPolicies'] } }, 'did you mean "NetworkPolicy"?'],
    [{ propagate: { kinds: ['configmap'] } }, 'did you mean "ConfigMap"?'],
    [{ propagate: { path: '${team}/a.yaml' } }, 'not ${team}'],
    [{ propagate: { path: '${name/a.yaml' } }, 'takes only'],
    [{ propagate: { path: '../${name}.yaml' } }, 'must be a relative path'],
    [{ propagate: { path: '/${name}.yaml' } }, 'must be a relative path'],
    [{ propagate: { path: 'teams/${name}' } }, 'must end in .yaml'],
  ];
  for (const [config, complaint] of mistakes) {
    const { text, messages } = runText(config, toStream(TREE));
    assert.is(text, undefined, complaint);
    assert.match(messages[0], complaint);
  }
});

test('where an exception keeps a source out, the local resource propagates', () => {
  const copies = copiesIn(propagated([role('root', except('treeSelect', '!mid')), role('mid', {}, ['mid'])]));
  assert.equal(
    copies.map(({ metadata, rules }) => [metadata.namespace, ...rules]),
    [
      ['leaf', 'mid'],
      ['side', 'top'],
    ],
  );
});

test('what is refused', () => {
  const refused = [
    [[role('root'), role('leaf')], /conflict: namespace leaf .* from namespace root/],
    [[under('leaf', 'root')], /cycle: root, leaf, mid/],
    [[under('ghost', 'root')], /ghost, is missing/],
    [[under('kube-system', 'root')], /system namespace/],
    [[hnc('SubnamespaceAnchor', 'side', 'mid')], /not a subnamespace of mid/],
    [[modes({ resource: 'nodes' })], /cluster-scoped/],
    [[modes({ resource: 'secret' })], /not a known kind/],
    [[modes({ resource: 'secrets' }, { resource: 'secrets' })], /twice/],
    [[modes({ group: 'rbac.authorization.k8s.io', resource: 'roles' })], /must not be listed/],
    [[role('root', except('select', 'a!=b'))], /operator/],
    [[role('root', except('treeSelect', 'mid,'))], /not the name of a namespace/],
    [[role('root', except('all', 'yes'))], /neither true nor false/],
    [[role('root', except('selct', 'a'))], /did you mean/],
    [
      [role('root', { annotations: { ...except('none', 'false').annotations, ...except('all', 'true').annotations } })],
      /only one of/,
    ],
  ];
  for (const [objects, complaint] of refused) {
    const { text, messages } = runText({ propagate: {} }, toStream([...TREE, ...objects]));
    assert.is(text, undefined, String(complaint));
    assert.match(messages[0], complaint);
  }
});

test('among renames and replacements, references follow and a second run changes nothing', () => {
  const binding = { ...role('root'), kind: 'RoleBinding', roleRef: { kind: 'Role', name: 'r' } };
  const user = { ...binding, metadata: { name: 'own', namespace: 'leaf' } };
  const copying = {
    replacements: [
      {
        source: { kind: 'Role' },
        targets: [{ select: { kind: 'Role' }, fieldPaths: ['metadata.labels.of'], options: { create: true } }],
      },
    ],
  };
  const config = (namePrefix) => ({
    metadata: { name: 'env' },
    steps: [{ namePrefix }, copying, { propagate: {} }, { nameSuffix: '-s' }],
  });
  const once = inPlace(toStream([...TREE, role('root'), binding, user]), config('dev-'));
  assert.fixture(inPlace(once, config('dev-')), once);
  for (const [text, name] of [
    [once, 'dev-r-s'],
    [inPlace(once, config('prod-')), 'prod-r-s'],
  ]) {
    const objects = objectsIn(text);
    assert.equal(
      objects.flatMap(({ kind, metadata, roleRef }) => (kind === 'Role' ? metadata.name : (roleRef?.name ?? []))),
      Array(9).fill(name),
    );
    assert.is(objects.filter(({ metadata }) => metadata.name === 'hierarchy').length, 3);
  }
});

test.run();
