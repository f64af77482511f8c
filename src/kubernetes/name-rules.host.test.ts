import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startApiServer } from '../dev/testing/api-server.js';
import { folderWith } from '../dev/testing/command.js';
import { brokenLabelKeyRule, brokenLabelValueRule, brokenNameRule } from './name-rules.js';
import { splitApiVersion } from './scopes.js';

const labels = { app: 'a' };
const template = { metadata: { labels }, spec: { containers: [{ name: 'a', image: 'a' }] } };
const job = { template: { spec: { ...template.spec, restartPolicy: 'Never' } } };
const KINDS = [
  ['v1', 'ConfigMap'],
  ['v1', 'Namespace'],
  ['v1', 'ServiceAccount'],
  ['v1', 'Service', { ports: [{ port: 80 }] }],
  ['apps/v1', 'Deployment', { selector: { matchLabels: labels }, template }],
  ['apps/v1', 'StatefulSet', { selector: { matchLabels: labels }, template }],
  ['batch/v1', 'Job', job],
  ['batch/v1', 'CronJob', { schedule: '@daily', jobTemplate: { spec: job } }],
  ['policy/v1', 'PodDisruptionBudget', {}],
  ['rbac.authorization.k8s.io/v1', 'Role'],
];
const TEXTS = [
  'a',
  'a.b',
  'A',
  'a_b',
  'a:b',
  'a-',
  '1a',
  'a..b',
  ...[52, 53, 63, 64, 253, 254].map((length) => 'a'.repeat(length)),
];

test('a name or a label breaks a rule just when the API server refuses it', async () => {
  const labelled = (key, value) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'a', labels: { [key]: value } },
  });
  const samples = [
    ...KINDS.flatMap(([apiVersion, kind, spec]) =>
      TEXTS.map((name) => [
        { apiVersion, kind, metadata: { name }, spec },
        brokenNameRule({ ...splitApiVersion(apiVersion), kind }, name),
      ]),
    ),
    ...[...TEXTS, '', 'a/b', 'A/b', '/b', 'a/b/c'].flatMap((text) => [
      [labelled('a', text), brokenLabelValueRule(text)],
      [labelled(text, 'a'), brokenLabelKeyRule(text)],
    ]),
  ];
  const folder = folderWith(
    Object.fromEntries(
      samples.map(([object], index) => [
        `n${index}.json`,
        JSON.stringify({ ...object, metadata: { ...object.metadata, annotations: { index: `${index}` } } }),
      ]),
    ),
  );
  const server = await startApiServer();
  try {
    const { stdout } = await server.kubectl([
      'create',
      '--dry-run=server',
      `--filename=${folder}`,
      '--output=jsonpath={.metadata.annotations.index},',
    ]);
    const accepted = new Set(stdout.split(','));
    const wrong = samples.filter(([, rule], index) => accepted.has(`${index}`) !== (rule === undefined));
    assert.equal(
      wrong.map(([{ kind, metadata }]) => `${kind} ${JSON.stringify(metadata)}`),
      [],
    );
  } finally {
    await server.stop();
  }
});

test.run();
