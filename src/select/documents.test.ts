import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, krmReplace, succeeded } from '../dev/testing/command.js';

const KUSTOMIZATION = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n';
const FILES = {
  'app.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata: {tag: old}\n',
  'dev/values.yaml': '# ours\ndata: {tag: old} # pinned\n',
  'prod/values.yaml': 'data: {tag: old}\n',
  'dev/kustomization.yaml': `${KUSTOMIZATION}data: {tag: old}\n`,
  'prod/kustomization.yaml': `${KUSTOMIZATION}metadata: {name: prod}\ndata: {tag: old}\n`,
};
const setting = (target) => ({ sourceValue: 'new', targets: [{ ...target, fieldPaths: ['data.tag'] }] });

/** The files that a run in place changes. Each must have changed in the one field, and no more. */
function changedBy(config, files = FILES) {
  const cwd = folderWith({ '.config.yaml': config, ...files });
  succeeded(krmReplace(['.config.yaml', '.', '--write', '--strict'], { cwd }));
  const after = filesIn(cwd);
  const changed = Object.keys(files).filter((file) => after[file] !== files[file]);
  for (const file of changed) assert.is(after[file], files[file].replace('old', 'new'));
  return changed;
}

test('document takes what is no ordinary resource, in the files that it names', () => {
  assert.equal(changedBy([setting({ select: { document: 'dev/values.yaml' } })]), ['dev/values.yaml']);
  assert.equal(changedBy([setting({ select: { document: '**' } })]), Object.keys(FILES).slice(1));
  assert.equal(
    changedBy([setting({ select: { document: '**', kind: 'Kustomization' } })]),
    Object.keys(FILES).slice(3),
  );
});

test('nothing else selects a document, also when the config reads one', () => {
  const source = { document: 'dev/values.yaml', fieldPath: 'next' };
  const files = { ...FILES, 'dev/values.yaml': 'next: new\ndata: {tag: old}\n' };
  for (const select of [{}, { pathGlob: '**' }]) {
    assert.equal(changedBy([{ source, targets: [{ select, fieldPaths: ['data.tag'] }] }], files), ['app.yaml']);
  }
  const values =
    'next: new\nref: {kind: ConfigMap, name: c}\nspec: {containers: [{envFrom: [{configMapRef: {name: c}}]}]}\n';
  const replacements = [{ source, targets: [{ select: {}, fieldPaths: ['data.tag'] }] }];
  const cwd = folderWith({
    '.config.yaml': { namespace: 'shop', namePrefix: 'qa-', replacements },
    ...files,
    'dev/values.yaml': values,
  });
  succeeded(krmReplace(['.config.yaml', '.', '--write'], { cwd }));
  assert.is(filesIn(cwd)['dev/values.yaml'], values);
});

test("a reject, and a step's select, hold for documents too", () => {
  const select = { document: '**/values.yaml' };
  for (const reject of [{ pathGlob: 'prod/*' }, { document: 'prod/*' }]) {
    assert.equal(changedBy([setting({ select, reject: [reject] })]), ['dev/values.yaml']);
  }
  const step = { select: { pathGlob: 'prod/*' }, replacements: [setting({ select })] };
  assert.equal(changedBy({ steps: [step] }), ['prod/values.yaml']);
});

test('a document that is not among the inputs warns', () => {
  const cwd = folderWith({ 'config.yaml': [setting({ select: { document: '*/values.yaml' } })], ...FILES });
  assert.match(krmReplace(['config.yaml', 'app.yaml'], { cwd }).stderr, 'selects nothing; such a file must be among');
});

test.run();
