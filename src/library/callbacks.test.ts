// The predicates and transforms that callers write: their types, and their errors.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, program, succeeded } from '../dev/testing/command.js';
import { Manifest, not } from './index.js';

const manifest = Manifest.parse('apiVersion: v1\nkind: Service\nmetadata: {name: web, namespace: shop}\n');

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  return assert.unreachable('it should have thrown');
}

test('an error thrown inside names the resource, and keeps its class and stack', () => {
  const careless = (object) => object.spec.replicas > 1;
  for (const action of [() => manifest.transform(careless), () => manifest.filter(not(careless))]) {
    const error = thrownBy(action);
    assert.instance(error, TypeError);
    assert.match(error.message, /^Service shop\/web \(line 1\): Cannot read/);
    assert.match(error.stack, /^TypeError: Service shop\/web .*\n +at careless/);
  }
  for (const cause of ['plain text', Object.freeze(new Error('plain text'))]) {
    const error = thrownBy(() =>
      manifest.transform(() => {
        throw cause;
      }),
    );
    assert.equal([error.message, error.cause], ['Service shop/web (line 1): plain text', cause]);
  }
});

test('a name that is a secret stays out of those errors', () => {
  const named = Manifest.of([
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'swordfish' }, stringData: { a: 'swordfish' } },
  ]);
  for (const faulty of [
    (object) => object.spec.a,
    (object) => (object.a = Number.NaN),
    (object) => delete object.kind,
  ]) {
    assert.match(thrownBy(() => named.transform(faulty)).message, 'Secret (hidden)');
  }
});

const PROGRAM = `
import type { Deployment } from 'kubernetes-types/apps/v1.js';
import { all, any, byKind, byLabel, crds, Manifest, matching, not, within, type Predicate } from 'krm-replace';

const web: Deployment = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' } };
const isScaled = ({ spec }: Deployment): boolean => (spec?.replicas ?? 1) > 1;
const untyped: Predicate = all(byKind('Pod'), not(crds), (object) => object.metadata.name === 'web');
const manifest = Manifest.of([web]);
manifest
  .filter(untyped, byLabel('a'), (object) => object.spec.replicas === 1)
  .filter(byKind('Deployment'), (object) => object.spec.replicas === 1)
  .filter(not(byKind('Pod')), any(crds, byLabel('a')), (object) => object.spec.replicas === 1)
  .filter<Deployment>(byKind('Deployment'), not(within(manifest)), any(crds, matching({})), ({ spec }) => !spec?.paused)
  .filter(all(byKind('Deployment'), not(isScaled)))
  .transform((object) => (object.anything = 1))
  .transform((deployment: Deployment) => ({ ...deployment, status: undefined }))
  .transform<Deployment>(({ spec }) => {
    spec!.replicas = 3;
    // @ts-expect-error
    spec!.replicas = 'three';
  });
`;

test('the types of kubernetes-types fit, and are checked', () => {
  const cwd = folderWith({ 'main.mts': PROGRAM });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(resolve('.'), join(cwd, 'node_modules/krm-replace'));
  symlinkSync(resolve('node_modules/kubernetes-types'), join(cwd, 'node_modules/kubernetes-types'));
  const flags = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  succeeded(program(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...flags, 'main.mts'], { cwd }));
});

test.run();
