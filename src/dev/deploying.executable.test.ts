import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import YAML from 'yaml';
import { folderWith, objectsIn, program, succeeded } from './testing/command.js';
import { runExamples } from './testing/examples.js';

const repository = folderWith();
const examples = runExamples('docs/guides/deploying.md', { cwd: repository });

test('the examples of deploying.md give what it shows', () => {
  for (const { command, actual, expected } of examples) assert.fixture(actual, expected, command);
  assert.ok(examples.length > 0);
});

/** As Argo CD's sidecar would: as user 999, in the Application's folder, and able to write only temporary files. */
function generate(env) {
  const { command, args } = YAML.parse(readFileSync(join(repository, 'plugin.yaml'), 'utf8')).spec.generate;
  const TMPDIR = folderWith();
  const sandbox = ['--unshare-all', '--uid', '999', '--ro-bind', '/', '/', '--bind', TMPDIR, TMPDIR];
  return program('bwrap', [...sandbox, '--proc', '/proc', '--dev', '/dev', ...command, ...args], {
    cwd: join(repository, 'prod'),
    env: { TMPDIR, ...env },
  });
}

test("the Argo CD plugin's command prints the Application's resources and nothing else", () => {
  const { stdout, stderr } = succeeded(generate({ ARGOCD_ENV_TAG: '1.10' }));
  const spec = { containers: [{ image: 'shop/web:1.10', name: 'web' }] };
  assert.equal(objectsIn(stdout), [{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'prod-web' }, spec }]);
  assert.is(stderr, '');
});

test('it fails with a message, and with no resources, when the Application lacks a variable', () => {
  const { exitCode, stdout, stderr } = generate({});
  assert.equal([exitCode, stdout], [1, '']);
  assert.match(stderr, 'ARGOCD_ENV_TAG');
});

test.run();
