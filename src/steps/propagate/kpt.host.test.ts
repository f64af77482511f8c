import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, program, succeeded, writeInto } from '../../dev/testing/command.js';

test('under kpt, path places new copies', () => {
  const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: { name: 'r', namespace: 'top' } };
  const cwd = folderWith({
    Kptfile: {
      apiVersion: 'kpt.dev/v1',
      kind: 'Kptfile',
      metadata: { name: 'shop' },
      pipeline: { mutators: [{ exec: 'krm-replace', configPath: 'env.yaml' }] },
    },
    'env.yaml': {
      apiVersion: 'krm-replace/v1',
      kind: 'ReplacementTransformer',
      metadata: { name: 'env' },
      propagate: { parents: { dev: 'top', qa: 'top' }, path: 'teams/${namespace}.yaml' },
    },
    'roles/a.yaml': role,
    'roles/b.yaml': { ...role, metadata: { ...role.metadata, name: 's' } },
  });
  const render = () => {
    succeeded(program('kpt', ['fn', 'render', '--allow-exec'], { cwd }));
    return Object.entries(filesIn(cwd)).filter(([, text]) => text.includes('inherited-from'));
  };
  const first = render();
  assert.equal(
    first.map(([file, text]) => [file, text.match(/kind: Role/g).length, text.includes('path')]),
    [
      ['teams/dev.yaml', 2, false],
      ['teams/qa.yaml', 2, false],
    ],
  );
  assert.equal(render(), first);
  writeInto(cwd, { 'roles/c.yaml': { ...role, metadata: { ...role.metadata, name: 't' } } });
  assert.equal(render()[0][1].match(/(?<=^ {2}name: )\w/gm), ['r', 's', 't']);
});

test.run();
