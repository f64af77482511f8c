// The image archive, read by real tools, and run as kpt runs a function: read-only, as nobody, with no network.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, objectsIn, program, succeeded, toYaml } from './testing/command.js';

const ARCHIVE = resolve('release/krm-replace-image.tar');
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const bash = (script, ...args) => succeeded(program('bash', ['-o', 'pipefail', '-ec', script, 'bash', ...args]));

function buildImage(...args) {
  return program(process.execPath, ['--import', 'tsx', 'src/dev/build-image.ts', ...args], {
    cwd: process.cwd(),
    env: { PATH: process.env.PATH_WITH_NODE },
  });
}

function unpack(archive) {
  const root = folderWith();
  bash('crane validate --tarball "$1"; crane export - - < "$1" | tar -x -C "$2"', archive, root);
  // An engine makes these to mount on.
  bash('mkdir -p "$1"/{proc,dev}; chmod 755 "$1"', root);
  const { config } = JSON.parse(bash('skopeo inspect --config "docker-archive:$1"', archive).stdout);
  return { root, config };
}

function runImage({ root, config }, input) {
  const [, uid, gid] = /^nobody:x:(\d+):(\d+):/m.exec(readFileSync(join(root, 'etc/passwd'), 'utf8'));
  assert.is(config.User, `${uid}:${gid}`);
  const sandbox = [
    '--unshare-all',
    '--uid',
    uid,
    '--gid',
    gid,
    '--ro-bind',
    root,
    '/',
    '--proc',
    '/proc',
    '--dev',
    '/dev',
  ];
  const variables = config.Env.flatMap((variable) => ['--setenv', ...variable.split('=')]);
  return program('bwrap', [...sandbox, '--clearenv', ...variables, ...config.Entrypoint, ...(config.Cmd ?? [])], {
    input,
  });
}

function assertRunsAsFunction(image) {
  const list = (config) =>
    toYaml({
      apiVersion: 'config.kubernetes.io/v1',
      kind: 'ResourceList',
      items: [
        { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'web' } },
        { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web' }, spec: { serviceAccountName: 'web' } },
      ],
      functionConfig: {
        apiVersion: 'krm-replace/v1',
        kind: 'ReplacementTransformer',
        metadata: { name: 'c' },
        ...config,
      },
    });
  const steps = [{ namePrefix: 'p-', select: { name: 'w[a-e]+', nameGlob: 'w*' } }];
  const [{ items }] = objectsIn(succeeded(runImage(image, list({ steps }))).stdout);
  assert.equal([items[0].metadata.name, items[1].spec.serviceAccountName], ['p-web', 'p-web']);
  const failed = runImage(image, list({ namePrefx: 'p-' }));
  assert.equal([failed.exitCode, objectsIn(failed.stdout)[0].results[0].severity], [1, 'error']);
}

test('it runs a ResourceList', () => assertRunsAsFunction(unpack(ARCHIVE)));

test('with --as, it starts as that function', () => {
  const output = join(folderWith(), 'image.tar');
  succeeded(buildImage('--as=apply-setters', `--output=${output}`));
  const input = `kind: ResourceList
functionConfig: {kind: ConfigMap, data: {name: new}}
items:
- kind: Pod
  metadata:
    name: old # kpt-set: \${name}
`;
  assert.match(succeeded(runImage(unpack(output), input)).stdout, 'name: new # kpt-set');
});

test('it is an OCI archive too, whose digests hold, under the documented name', () => {
  const name = `localhost/krm-replace:${version}`;
  bash('skopeo --insecure-policy copy "oci-archive:$1:$2" "dir:$3"', ARCHIVE, name, folderWith());
  assert.equal(JSON.parse(bash('skopeo list-tags "docker-archive:$1"', ARCHIVE).stdout).Tags, [name]);
  assert.match(readFileSync('docs/guides/deploying.md', 'utf8'), `image: ${name}`);
});

test("on a base, it keeps the base's files and variables, and drops its command", () => {
  const [{ root }, folder] = [unpack(ARCHIVE), folderWith()];
  const [base, output] = [join(folder, 'base.tar'), join(folder, 'image.tar')];
  const config = { Env: ['FROM_BASE=1'], Cmd: ['sh'] };
  // skopeo makes the base, from the C library of our own image.
  bash(
    `rm -r "$1/usr"; echo base > "$1/marker"; cd "$2"; tar -cf layer.tar -C "$1" .
    echo "$3" | sed "s/DIGEST/$(sha256sum layer.tar | cut -c-64)/" > config.json
    echo '[{"Config": "config.json", "Layers": ["layer.tar"]}]' > manifest.json
    tar -cf raw.tar *; skopeo --insecure-policy copy docker-archive:raw.tar docker-archive:base.tar:base:1`,
    root,
    folder,
    JSON.stringify({
      os: 'linux',
      architecture: process.arch === 'x64' ? 'amd64' : process.arch,
      config,
      rootfs: { type: 'layers', diff_ids: ['sha256:DIGEST'] },
    }),
  );
  succeeded(buildImage(`--base=${base}`, `--output=${output}`));
  bash('skopeo --insecure-policy copy "oci-archive:$1" "dir:$2"', output, folderWith());
  const image = unpack(output);
  assert.is(readFileSync(join(image.root, 'marker'), 'utf8'), 'base\n');
  assert.ok(image.config.Env.includes('FROM_BASE=1'));
  assertRunsAsFunction(image);

  const other = process.arch === 'x64' ? 'linux-arm64' : 'linux-amd64';
  assert.match(buildImage(`--base=${base}`, `--system=${other}`).stderr, `and --system is ${other}`);
  assert.match(buildImage(`--system=${other}`).stderr, 'a --base for it');
  assert.match(buildImage(`--base=${join(folder, 'layer.tar')}`).stderr, 'is not an image archive');
});

test.run();
