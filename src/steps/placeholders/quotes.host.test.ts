// kustomize drops the quotes of a placeholder before a plugin sees it.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, objectsIn, program, succeeded } from '../../dev/testing/command.js';
import { HEAD } from '../../dev/testing/kustomize.js';

const env = { KUSTOMIZE_PLUGIN_HOME: folderWith() };
succeeded(krmReplace(['--install-plugin'], { env }));

const FORMS = {
  'KRM function': { name: 'fill', annotations: { 'config.kubernetes.io/function': 'exec: {path: krm-replace}' } },
  'legacy plugin': { name: 'fill' },
};
const thing = (spec) => `apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nspec:\n${spec}`;
const SPEC = '  commit: "${commit}"\n  count: ${count}\n';

for (const [form, metadata] of Object.entries(FORMS)) {
  const build = (files, values = { commit: '1234567', count: '3' }) => {
    const config = { ...HEAD, metadata, values, substitute: {} };
    const cwd = folderWith({ 'base/app.yaml': thing(SPEC), ...files(config) });
    return program('kustomize', ['build', '--enable-alpha-plugins', '--enable-exec', cwd], { env, cwd: '/' });
  };
  const specOf = (outcome) => objectsIn(succeeded(outcome).stdout)[0].spec;
  const BASE = { 'base/kustomization.yaml': { resources: ['app.yaml'] } };
  const inOverlay = (config) => ({
    ...BASE,
    'kustomization.yaml': { resources: ['base'], transformers: ['fill.yaml'] },
    'fill.yaml': config,
  });
  const inComponent = (config) => ({
    ...BASE,
    'kustomization.yaml': { resources: ['base'], components: ['part'] },
    'part/kustomization.yaml': {
      kind: 'Component',
      patches: [{ patch: thing('  other: ${commit}\n') }],
      transformers: ['fill.yaml'],
    },
    'part/fill.yaml': config,
  });

  test(`${form}: a placeholder has the quotes that its file gives it`, () => {
    const inBase = (config) => ({
      'kustomization.yaml': { resources: ['base'] },
      'base/kustomization.yaml': { resources: ['app.yaml'], transformers: ['plugins'] },
      'base/plugins/kustomization.yaml': { resources: ['fill.yaml'] },
      'base/plugins/fill.yaml': config,
    });
    for (const files of [inOverlay, inBase]) assert.equal(specOf(build(files)), { commit: '1234567', count: 3 });
  });

  test(`${form}: where the quotes cannot be told, the run stops if they matter`, () => {
    const both = (config) => ({ ...inOverlay(config), 'base/app.yaml': thing(`${SPEC}  other: \${commit}\n`) });
    assert.match(build(both).stderr, 'both with and without them');
    assert.match(build(inComponent).stderr, /spec.commit: .*not all files of the build can be read.*\|lower/);
    assert.equal(specOf(build(inComponent, { commit: 'abc', count: 3 })), { commit: 'abc', other: 'abc', count: 3 });
  });
}

test.run();
