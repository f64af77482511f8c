// The README's ways to install, from a fresh repository that holds the working tree's files.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startApiServer } from './testing/api-server.js';
import { folderWith, program, succeeded } from './testing/command.js';
import { runExamples } from './testing/examples.js';

// npm needs the user's own settings and certificates, and none of those of the npm that runs this test.
const inherited = Object.keys(process.env).filter((name) =>
  /^npm_(?:config_(?:local_prefix|prefix|global_prefix)|package|lifecycle)/.test(name),
);
const env = {
  ...Object.fromEntries(inherited.map((name) => [name, undefined])),
  HOME: homedir(),
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
};
const shell = (cwd, command, more) => succeeded(program('bash', ['-ec', command], { cwd, env: { ...env, ...more } }));

function freshClone() {
  const clone = folderWith();
  for (const file of shell(process.cwd(), 'git ls-files --cached --others --exclude-standard')
    .stdout.trim()
    .split('\n')
    .filter(existsSync)) {
    cpSync(file, join(clone, file));
  }
  shell(clone, 'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test');
  return clone;
}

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
  for (const page of ['README.md', 'docs/recipes.md', 'docs/helm.md']) assertExamples(page, { env: { PATH } });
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
    assertExamples('docs/library.md', { cwd, env: { ...env, KUBECONFIG: server.kubeconfig } });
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
