// The README's ways to install, from a fresh repository that holds the working tree's files.
import { readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startApiServer } from './testing/api-server.js';
import { freshClone, NPM_ENV, shell } from './testing/clone.js';
import { folderWith } from './testing/command.js';
import { runExamples } from './testing/examples.js';

function assertExamples(page, invocation) {
  const examples = runExamples(page, invocation);
  for (const { command, actual, expected } of examples) assert.fixture(actual, expected, command);
  assert.ok(examples.length > 0);
}

test('the demo runs straight after a clone, and the tarball installs globally', () => {
  const [clone, prefix] = [freshClone(), folderWith()];
  const [demo, install] = /```sh\n(.*?)```/s.exec(readFileSync('README.md', 'utf8'))[1].split('\n');
  assert.match(shell(clone, demo).stdout, '+        image: shop/web:1.10 # set at release');
  assert.is(shell(clone, 'git status --short').stdout, '');
  shell(clone, install, { npm_config_prefix: prefix });
  rmSync(clone, { recursive: true });
  const PATH = join(prefix, 'bin') + delimiter + process.env.PATH;
  for (const page of ['README.md', 'docs/guides/recipes.md', 'docs/guides/helm.md']) {
    assertExamples(page, { env: { PATH } });
  }
});

test('a global install from git works with --install-links, and asks for that option otherwise', () => {
  const [clone, prefix] = [freshClone(), folderWith()];
  const install = `npm install --global --prefix "${prefix}" "git+file://${clone}"`;
  assert.match(shell(prefix, `! ${install}`).stderr, 'add --install-links');
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  assert.is(shell(prefix, `${install} --install-links > /dev/null; bin/krm-replace --version`).stdout, `${version}\n`);
});

test("a project installs it from git, and type-checks and runs the library's examples", async () => {
  const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const [clone, cwd] = [freshClone(), folderWith({ 'package.json': '{}' })];
  shell(
    cwd,
    `npm install --no-audit "git+file://${clone}" typescript@${devDependencies.typescript} @types/node@${devDependencies['@types/node']}`,
  );
  rmSync(clone, { recursive: true });
  assertExamples('README.md', { env: { PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH } });
  const server = await startApiServer();
  try {
    assertExamples('docs/reference/library.md', { cwd, env: { ...NPM_ENV, KUBECONFIG: server.kubeconfig } });
  } finally {
    await server.stop();
  }
  const misuse = "import { Manifest } from 'krm-replace'; Manifest.of([]).run({ namePrefx: 'a' });";
  assert.match(
    shell(cwd, `echo "${misuse}" > misuse.mts; ! npx tsc --noEmit --module nodenext misuse.mts`).stdout,
    'namePrefx',
  );
});

test.run();
