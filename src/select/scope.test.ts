import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadSelector } from '../config/load.js';
import { forSeeds } from '../dev/testing/random.js';
import { Kinds } from '../kubernetes/kinds.js';
import { readDocument } from '../io/parse.js';
import { Report } from '../report/report.js';
import { Catalog } from './catalog.js';
import { judge } from './scope.js';
import { matchingId } from './selector.js';

const NAMES = ['a', 'ab', 'a-b', 'a.b', 'a.c', 'axc', 'b', 'web-a', 'web-ab', 'a-web'];
const VALUES = ['x', 'y', '1', '2'];

function randomResource(random) {
  const entries = () => Object.fromEntries(random.some(0, 2, () => [random.pick(['k', 'l']), random.pick(VALUES)]));
  const object = {
    apiVersion: random.pick(['v1', 'g.io/v1', 'gxio/v1']),
    kind: random.pick(['ConfigMap', 'Namespace']),
    metadata: {
      name: random.pick(NAMES),
      namespace: random.pick([undefined, 'default', 'n']),
      labels: entries(),
      annotations: entries(),
    },
  };
  const file = random.pick(['o/a/x.yaml', 'o/b/x.yaml', 'a/y.yaml', 'x.yaml']);
  const [resource] = readDocument({ text: JSON.stringify(object), file }).resources;
  return random.chance(0.3)
    ? resource.restarted({ [random.pick(['hostIds', 'settledIds'])]: [{ ...resource.id, name: random.pick(NAMES) }] })
    : resource;
}

const TERMS = ['k=x', 'l=y', 'k', '!l', 'k in (x,1)', 'l notin (x)', 'k!=y', 'l>1'];
const CONDITIONS = {
  name: [
    ...NAMES,
    'a.d',
    'w.b-a',
    'a|b',
    'a.*',
    'ab?',
    '.*-a',
    '.*ab?',
    '[a-z]+-web',
    'a{1}b',
    '(?i)A',
    '.*\\.b',
    '.+b$',
  ],
  nameGlob: ['a*', '*-a', '*b', 'a', '?b', '{a,b}', '!a', '[ab]', '+(a|b)', 'a.*'],
  pathGlob: ['o/a/**', '**/x.yaml', './o/*/x.yaml', 'o/{a,b}/*', 'a/../x.yaml', '!o/**', 'o//a/x.yaml', '*/?/x*'],
  kind: ['ConfigMap', 'Namespace', 'C.*'],
  group: ['^$', 'g.io'],
  namespace: ['default', 'n', '^$', '.+', 'n|default'],
  scope: ['Cluster', 'Namespaced'],
  fieldSelector: ['metadata.labels.k=x', 'metadata.*.l', '!metadata.namespace', 'metadata.labels.*!=1,kind=ConfigMap'],
  labelSelector: [...TERMS, 'k=x,l=y', 'l,k in (x,y)'],
  annotationSelector: [...TERMS, 'k=x,l=y'],
};

function randomSelector(random, least) {
  const keys = random.some(least, least + 2, () => random.pick(Object.keys(CONDITIONS)));
  return Object.fromEntries(keys.map((key) => [key, random.pick(CONDITIONS[key])]));
}

/** In a group, dots are a regex's. */
function inGroups(selector) {
  const grouped = (key) => /^[\w.-]+$/.test(selector[key] ?? '') && { [key]: `(${selector[key]})` };
  return { ...selector, ...grouped('name'), ...grouped('group') };
}

test('indexes choose what trying every selector on every resource would, also after changes, removals and additions', () => {
  const seen = { chosen: 0, rejected: 0 };
  forSeeds(5, (random) => {
    const catalog = new Catalog(random.some(80, 120, () => randomResource(random)));
    const run = { report: new Report(), kinds: new Kinds([]) };
    const takes = (selector) => (resource) => matchingId(selector, resource, run.kinds) !== undefined;
    const removed = new Set();
    for (let round = 0; round < 40; round++) {
      const select = loadSelector(randomSelector(random, 1));
      const written = random.some(0, random.pick([2, 40]), () => randomSelector(random, 4));
      const reject = written.map(loadSelector);
      const meant = reject.map((entry, index) =>
        catalog.resources.some((resource, position) => !removed.has(position) && takes(entry)(resource))
          ? entry
          : loadSelector(inGroups(written[index])),
      );
      const expected = catalog.resources.flatMap((resource, position) =>
        !removed.has(position) && takes(select)(resource)
          ? [[position, meant.some((entry) => takes(entry)(resource))]]
          : [],
      );
      const verdicts = judge(catalog, { select, reject }, run);
      assert.equal(
        verdicts.map(({ position, refusal }) => [position, refusal !== undefined]),
        expected,
      );
      for (const [, rejected] of expected) seen[rejected ? 'rejected' : 'chosen']++;
      for (const position of random.some(0, 5, () => random.below(80)).filter((each) => !removed.has(each))) {
        catalog.set(position, randomResource(random));
      }
      for (const position of random.some(0, 2, () => random.below(80))) {
        catalog.remove(position);
        removed.add(position);
      }
      random.some(0, 2, () => catalog.set(catalog.resources.length, randomResource(random)));
    }
  });
  assert.ok(seen.chosen > 200 && seen.rejected > 200, JSON.stringify(seen));
});

test('in a kustomize build, a scope takes its own resources, and those above only if it reaches up', () => {
  const text = ['own', 'above', 'outside'].map((name) => `{kind: Pod, metadata: {name: ${name}}}`).join('\n---\n');
  const resources = readDocument({ text }).resources.map((each) =>
    each.restarted({ placement: { ...each.placement, reach: each.id.name } }),
  );
  const run = { report: new Report(), kinds: new Kinds([]) };
  for (const select of [undefined, loadSelector({ kind: 'Pod' })]) {
    const chosen = (reachesUp) =>
      judge(new Catalog(resources), { select, reject: [], reachesUp }, run).map(({ selectedBy }) => selectedBy.name);
    assert.equal([chosen(false), chosen(true)], [['own'], ['own', 'above']]);
  }
});

test.run();
