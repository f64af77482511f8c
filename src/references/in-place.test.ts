import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../dev/testing/command.js';
import { inPlace, runText } from '../dev/testing/in-process.js';
import { forSeeds } from '../dev/testing/random.js';
import { changedPaths, getIn } from '../yaml/value.js';

// One name is the other with a prefix that the configs use.
const NAMES = ['web', 'x-web', 'db'];
const RBAC = 'rbac.authorization.k8s.io/v1';

/** Gives the resources as they must be once `name` and `namespace` have been applied to every id. */
function randomApplication(random, home = random.pick(['barn', 'barn', undefined])) {
  const declared = home !== undefined && random.chance(0.5);
  const picks = random.some(16, 16, () => random.pick([...NAMES, 'outside']));
  return (name = (text) => text, namespace = home) => {
    const at = (index) => (picks[index] === 'outside' ? 'outside' : name(picks[index]));
    const ownNamespace = namespace ?? 'default';
    const of = (index) => (picks[index] === 'outside' ? 'far' : ownNamespace);
    const make = (apiVersion, kind, own, body = {}, annotations = undefined) => ({
      apiVersion,
      kind,
      metadata: { name: name(own), namespace, annotations },
      ...body,
    });
    return [
      ...(declared ? [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }] : []),
      ...NAMES.flatMap((each) => [
        make('v1', 'Service', each, { spec: { ports: [{ port: 80 }] } }),
        make('v1', 'ServiceAccount', each),
        each === 'db' ? make('external-secrets.io/v1', 'ExternalSecret', each) : make('v1', 'Secret', each),
      ]),
      make('v1', 'Pod', 'pod', { spec: { serviceAccountName: at(0), imagePullSecrets: [{ name: at(1) }] } }),
      make(
        'v1',
        'ConfigMap',
        'site',
        { data: { hosts: `http://${at(2)}.${of(2)}.svc:80,${at(3)}.${of(3)}.svc.cluster.local\n`, plain: 'web' } },
        { 'config.kubernetes.io/depends-on': `/namespaces/${of(4)}/Service/${at(4)}` },
      ),
      make('v1', 'ConfigMap', 'short', {
        data: { DB_HOST: at(13), conf: `a=${at(14)}:80\nb=web\nurl=http://${at(15)}/web,${at(13)}.$(NAMESPACE)\n` },
      }),
      make('v1', 'Secret', 'login', { data: { url: btoa(`pg://user:hunter2@${at(14)}/db`) } }),
      make(RBAC, 'RoleBinding', 'binding', {
        subjects: [
          { kind: 'ServiceAccount', name: at(5), namespace: of(5) },
          {
            kind: 'ServiceAccount',
            name: at(6),
            namespace: at(6) === 'outside' || at(6) + namespace === picks[6] + home ? undefined : namespace,
          },
        ],
      }),
      {
        apiVersion: 'apiregistration.k8s.io/v1',
        kind: 'APIService',
        metadata: { name: 'v1.orchard.example' },
        spec: { service: { name: at(11), namespace: namespace === home ? of(11) : namespace } },
      },
      {
        apiVersion: RBAC,
        kind: 'ClusterRoleBinding',
        metadata: { name: name('all') },
        subjects: [
          {
            kind: 'ServiceAccount',
            name: 'default',
            namespace: namespace === home ? (picks[12] === 'db' ? undefined : of(12)) : namespace,
          },
        ],
      },
      make(RBAC, 'Role', 'signer', {
        rules: [{ resources: ['signers'], resourceNames: ['orchard.example/*', '!a > b'] }],
      }),
      make('orchard.example/v1', 'Press', 'press', {
        spec: {
          target: { kind: 'Service', name: at(7), namespace: of(7) },
          secretName: at(8),
          accountRef: { kind: 'ServiceAccount', name: at(9) },
          worker: { containers: [{ envFrom: [{ secretRef: { name: at(10) } }] }] },
          ...(home && { namespaceSelector: { matchNames: [namespace, 'far'] }, template: { metadata: { namespace } } }),
        },
      }),
    ];
  };
}

/** Two configs may not add the same text. */
function randomRenames(random, isSecond = false) {
  return {
    namespace: random.pick([undefined, 'shop', 'yard']),
    namePrefix: random.pick([undefined, ...(isSecond ? ['q-', 'r-'] : ['x-', 'p-'])]),
    nameSuffix: random.pick([undefined, undefined, isSecond ? '-t' : '-s']),
  };
}

function randomConfig(random, name) {
  const { namespace, namePrefix, nameSuffix } = randomRenames(random, name === 'b');
  const reject = random.some(0, 1, () => ({ kind: random.pick(['Press', 'Service', 'Pod|ConfigMap']) }));
  const ignoreReferences = random.some(0, 1, () => ({
    fieldPaths: [random.pick(['data', 'spec.secretName', 'subjects.0'])],
  }));
  return {
    metadata: { name },
    ...(name === 'b' && { after: ['a'] }),
    steps: [{ namePrefix: namePrefix ?? '', nameSuffix, reject }, { namespace: namespace ?? '' }],
    ignoreReferences,
  };
}

const plain = (text, ...configs) => objectsIn(configs.reduce((input, config) => runText(config, input).text, text));
const stripped = (text) =>
  objectsIn(text).map((object) => {
    delete object.metadata.annotations?.['krm-replace/history'];
    if (Object.keys(object.metadata.annotations ?? {}).length === 0) delete object.metadata.annotations;
    return object;
  });

/** Names the fields that differ, as a diff of the whole would hide them. */
function assertSame(actual, expected, ...configs) {
  const differences = changedPaths(actual, expected).map(
    (path) =>
      `${actual[path[0]].kind} ${path.slice(1).join('.')}: ${getIn(actual, path)}, not ${getIn(expected, path)}`,
  );
  assert.ok(differences.length === 0, [...differences, ...configs.map((each) => JSON.stringify(each))].join('\n'));
}

test('every kind of reference follows', () => {
  forSeeds(40, (random) => {
    const application = randomApplication(random);
    const config = randomRenames(random);
    const name = (text) => (config.namePrefix ?? '') + text + (config.nameSuffix ?? '');
    assert.equal(plain(toStream(application()), config), objectsIn(toStream(application(name, config.namespace))));
  });
});

test('a changed config gives what a fresh run gives, repeats quietly, and is undone exactly', () => {
  forSeeds(20, (random) => {
    const original = toStream(randomApplication(random)());
    let text = original;
    for (const config of random.some(2, 3, () => randomConfig(random, 'env'))) {
      text = inPlace(text, config);
      assertSame(stripped(text), plain(original, config), config);
      assert.fixture(inPlace(text, config), text);
      assert.not.match(text, 'hunter2');
    }
    assert.fixture(inPlace(text, { metadata: { name: 'env' } }), original);
  });
});

test('in a pipeline of two configs, either may change', () => {
  forSeeds(12, (random) => {
    const original = toStream(randomApplication(random)());
    const make = (name) => {
      const config = randomConfig(random, name);
      // A config that renames nothing leaves no trace of its place in the pipeline.
      return { ...config, steps: [...config.steps, { nameSuffix: `-${name}` }] };
    };
    const [first, second] = [make('a'), make('b')];
    const changed = random.pick([
      [make('a'), second],
      [first, make('b')],
    ]);
    const text = inPlace(original, first, second, ...changed);
    assertSame(stripped(text), plain(original, ...changed), first, second, ...changed);
    assertSame(objectsIn(inPlace(text, ...changed)), objectsIn(text), first, second, ...changed);
  });
});

test('a run on some of the files is completed by the next run on all of them', () => {
  forSeeds(25, (random) => {
    const original = toStream(randomApplication(random)());
    const [before, after] = [randomConfig(random, 'env'), randomConfig(random, 'env')];
    const files = (random.chance(0.8) ? inPlace(original, before) : original).split('---\n');
    const chosen = [...files.keys()].filter(() => random.chance(0.5));
    // A run that is killed has seen all the files, and written some.
    const killed = random.chance(0.5);
    const results = inPlace((killed ? files : chosen.map((index) => files[index])).join('---\n'), after).split('---\n');
    for (const [position, index] of chosen.entries()) files[index] = results[killed ? index : position];
    assertSame(stripped(inPlace(files.join('---\n'), after)), plain(original, after), before, after, {
      chosen,
      killed,
    });
  });
});

test("a run on the referrer's file alone leaves its references as they are", () => {
  const config = (namePrefix) => ({ metadata: { name: 'env' }, namePrefix });
  const input = toStream([
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'app' } },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web' }, spec: { serviceAccountName: 'app' } },
  ]);
  const [, pod] = inPlace(input, config('dev-')).split('---\n');
  for (const prefix of ['prod-', '']) {
    assert.is(objectsIn(inPlace(pod, config(prefix)))[0].spec.serviceAccountName, 'dev-app');
  }
});

test("a reference with no entry warns if it is one resource's name and another's original name", () => {
  const config = { metadata: { name: 'env' }, namePrefix: 'x-' };
  const accounts = toStream(
    ['web', 'x-web'].map((name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } })),
  );
  const pod = toStream([
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'new' }, spec: { serviceAccountName: 'x-web' } },
  ]);
  const { text, messages } = runText(config, `${inPlace(accounts, config)}---\n${pod}`, 'keep');
  assert.is(objectsIn(text)[2].spec.serviceAccountName, 'x-x-web');
  assert.match(messages.join(), /serviceAccountName: this is the name of one resource and the original name of/);
});

test.run();
