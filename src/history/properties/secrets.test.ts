import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, toStream, writeInto } from '../../dev/testing/command.js';
import {
  asFiles,
  assertSameResources,
  configOf,
  freshRun,
  historiesIn,
  textIn,
  withAfter,
} from '../../dev/testing/in-place.js';
import { runText } from '../../dev/testing/in-process.js';
import { forSeeds } from '../../dev/testing/random.js';

/** Every planted secret has this in it, so the search needs nothing of the product's. */
const MARK = 'Zq8x';
const base64 = (text) => Buffer.from(text).toString('base64');

function assertHidden(text, context) {
  const decoded = (text.match(/[A-Za-z\d+/]{8,}/g) ?? []).map((word) => Buffer.from(word, 'base64').toString());
  const leak = [...text.split('\n'), ...decoded].find((line) => line.includes(MARK));
  assert.is(leak, undefined, `${context}\n${text}`);
}

function originalsWith(secret) {
  const env = [
    { name: 'DB_PASSWORD', value: secret() },
    { name: 'URL', value: 'pg://app:${pw}@${host}/db' },
    { name: 'KEY', value: 'none' },
  ];
  return toStream([
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { uid: 'keys', name: 'keys' },
      data: { conf: base64(`user=\${user:=${secret()}}\npass=${secret()}\nhost=\${host}\n`) },
      stringData: { dsn: `pg://admin:${secret()}@\${host}/shop`, key: secret(), spare: secret() },
    },
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { uid: 'files', name: 'files' },
      data: {
        apiToken: secret(),
        'app.conf': 'host=${host}\nlogin=LOGIN at ${host}\n',
        'app.json': '{"db": {"login": "none", "host": "${host}"}}',
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { uid: 'web', name: 'web' },
      spec: { containers: [{ name: 'web', args: ['--to=${host}'], env }] },
    },
  ]);
}

const SOURCES = [
  { source: { values: 'login', secret: true } },
  { source: { kind: 'Secret', fieldPath: 'stringData.spare' } },
  { sources: { login: { values: 'login', secret: true } }, template: 'as-${login}-only' },
];
const target = (kind, path, options = {}) => ({ select: { kind }, fieldPaths: [path], options });
const SECRET_TARGETS = [
  target('Secret', 'stringData.key'),
  target('Secret', 'stringData.added', { create: true }),
  target('Secret', 'stringData.dsn', { pattern: 'admin:([^@]*)@' }),
  target('Secret', 'data.conf', { pattern: 'pass=(.*)', encoding: 'base64' }),
  target('ConfigMap', 'data.[app.conf]', { pattern: 'LOGIN' }),
  target('ConfigMap', 'data.[app.json].db.login'),
  target('Pod', 'spec.containers.0.env.[name=KEY].value'),
  target('Pod', 'spec.containers.0.env.[name=URL].value', { pattern: 'app:([^@]*)@' }),
  target('Pod', 'spec.containers.0.args', { mode: 'append' }),
  target('Pod', 'spec.containers.0.args.0', { delimiter: '=', index: 9 }),
];
/** These read no secret, but write over one or beside one. */
const OTHER_STEPS = [
  { substitute: { unresolved: 'keep' } },
  { namePrefix: 'dev-' },
  { replacements: [{ source: { values: 'host' }, targets: [target('ConfigMap', 'data.apiToken')] }] },
  {
    replacements: [
      {
        source: { values: 'host' },
        targets: [target('Pod', 'spec.containers.0.env.[name=DB_PASSWORD].value', { optional: true })],
      },
    ],
  },
  { remove: [target('Pod', 'spec.containers.0.env.[name=DB_PASSWORD]', { optional: true })] },
  { remove: [target('ConfigMap', 'data.apiToken', { optional: true })] },
];

/** `run` gives the files as it left them, whether it failed, and all that it printed. */
function checkSecrets(random, run) {
  const secret = () =>
    `${random.pick(['', 'a', 'p-', '9_'])}${MARK}${random.below(1e6)}${random.pick(['', '!', '+x', '.y'])}`;
  const originals = originalsWith(secret);
  const writes = SECRET_TARGETS.map((each) => ({ replacements: [{ ...random.pick(SOURCES), targets: [each] }] }));
  const stepLists = random.some(1, 2, () => []);
  for (const step of [...writes, ...OTHER_STEPS]) if (random.chance(0.35)) random.pick(stepLists).push(step);
  const log = [];
  let text = originals;
  let hasLostStep = false;
  for (let state = 0; state < 3; state++) {
    const [login, host] = [secret(), random.pick(['db1', 'north.example'])];
    const configs = stepLists.map((steps, index) => {
      const values = JSON.stringify(steps).includes('"login"') ? { login, host } : { host };
      return configOf(`c${index}`, steps, { values, history: true });
    });
    log.push(...configs.map((config) => JSON.stringify(config)));
    for (const config of withAfter(configs)) {
      const ran = run(config, text);
      const context = `${log.join('\n')}\nrunning ${config.metadata.name}`;
      assertHidden(`${ran.printed}\n${historiesIn(ran.text).join('\n')}`, context);
      // Only a step that is taken away can make a run need a text that was not stored.
      if (ran.failed) {
        return assert.ok(hasLostStep || freshRun(configs, originals).failed, `${context}\n${ran.printed}`);
      }
      ({ text } = ran);
    }
    assertSameResources(text, freshRun(configs, originals).text, log.join('\n'));
    if (random.chance(0.3)) hasLostStep = random.pick(stepLists).splice(random.below(3), 1).length > 0 || hasLostStep;
  }
}

test('no secret reaches the annotation or a message, as secrets rotate and other configs run', () => {
  forSeeds(80, (random) =>
    checkSecrets(random, (config, input) => {
      const { text, messages } = runText(config, input, 'keep');
      return { text: text ?? input, failed: text === undefined, printed: messages.join('\n') };
    }),
  );
});

test('nor does one reach --diff or --explain', () => {
  forSeeds(3, (random) =>
    checkSecrets(random, (config, input) => {
      const cwd = writeInto(folderWith(asFiles(input)), { 'config.yaml': config });
      const shown = krmReplace(['config.yaml', 'app', '--diff', '--explain'], { cwd });
      const { exitCode, stderr } = krmReplace(['config.yaml', 'app', '--write'], { cwd });
      // A line that the run leaves as it is may be shown as context, and is secret only if the run knows it to be.
      const changes = shown.stdout.replace(/^ .*(?:apiToken|value): .*$/gm, '');
      return { text: textIn(cwd), failed: exitCode !== 0, printed: changes + shown.stderr + stderr };
    }),
  );
});

test.run();
