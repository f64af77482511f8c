// Labels, drops, selectors and paths into texts on 10,000 resources, against the plain job; and how the texts grow.
import { ours } from './contenders.js';
import { againstPlainJob, writing, type Feature } from './features.js';
import { stream } from './inputs.js';
import { within } from './table.js';
import { occurs, race, type Contender } from './timing.js';
import { file } from './workspace.js';

const DEPLOYMENTS = { kind: 'Deployment' };
const CONFIG_MAPS = { kind: 'ConfigMap' };
const CONTAINER = 'spec.template.spec.containers.0';
const value = { sourceValue: 'marker' };

const ROWS: readonly Feature[] = [
  ['labels, with selectors', { labels: [{ pairs: { a: 'marker' }, includeSelectors: true }] }, 'a: marker\n  template'],
  ['commonAnnotations', { commonAnnotations: { a: 'marker' } }, 'a: marker\n    spec'],
  ['createNamespace', { namespace: 'marker', createNamespace: true }, 'marker\ndata'],
  ['drop', { drop: [{ select: { kind: 'Service' } }] }, 'shop\n---\napiVersion: apps/v1'],
  ['fieldSelector', writing(value, { fieldSelector: 'spec.replicas=2' }, `${CONTAINER}.image`), 'marker'],
  ['scope', writing(value, { ...DEPLOYMENTS, scope: 'Namespaced' }, `${CONTAINER}.image`), 'marker'],
  ['a registry', { images: [{ registry: 'images.example', newRegistry: 'marker.example' }] }, 'marker'],
  [
    'a registry, with fieldPaths',
    { images: [{ registry: 'images.example', newRegistry: 'marker.example', fieldPaths: ['**.args.*'] }] },
    'marker',
  ],
  ['mode: prepend', writing(value, DEPLOYMENTS, `${CONTAINER}.args`, { mode: 'prepend' }), '[marker'],
  [
    'format: yaml',
    writing({ source: { file: 'labels.yaml', options: { format: 'yaml' } } }, DEPLOYMENTS, 'metadata.labels', {
      mode: 'merge',
    }),
    'marker',
  ],
  ['[a.b=x]', writing(value, DEPLOYMENTS, `${CONTAINER}.envFrom.[configMapRef.name=^app].configMapRef.name`), 'marker'],
];

const TEXT_ROWS: readonly Feature[] = ['properties', 'ini', 'env'].map((format) => [
  `a path into .${format}`,
  writing(value, CONFIG_MAPS, `data.[app.${format}].level`),
  'level=marker',
]);

function mergedInto(format: string, keys: number): Contender {
  const names = Array.from({ length: keys }, (_, index) => `key${index}`);
  const data = { [`app.${format}`]: names.map((name) => `${name}=old\n`).join('') };
  const input = file(`${format}-${keys}.yaml`, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data });
  const sourceValue = Object.fromEntries(names.map((name) => [name, 'marker']));
  return ours(writing({ sourceValue }, CONFIG_MAPS, 'data.*', { mode: 'merge' }), input, occurs('marker', keys));
}

/** One entry of `steps` for each namespace, which moves it and drops its Service. */
function entryPerNamespace(count: number): Contender {
  const names = Array.from({ length: count }, (_, index) => `team${index}`);
  const resources = names.flatMap((namespace) =>
    ['Service', 'ConfigMap'].map((kind) =>
      JSON.stringify({ apiVersion: 'v1', kind, metadata: { name: 'a', namespace } }),
    ),
  );
  const steps = names.map((name) => ({
    select: { namespace: name },
    namespace: `new-${name}`,
    createNamespace: true,
    drop: [{ select: { kind: 'Service' } }],
  }));
  return ours({ steps }, file(`namespaces-${count}.yaml`, resources.join('\n---\n')), occurs('new-team', 2 * count));
}

export function previews(): void {
  file('labels.yaml', { team: 'marker' });
  againstPlainJob(ROWS, stream(10_000), 12);
  const texts = ['properties', 'ini', 'env'].map((format) => `  app.${format}: |\n    workers=$1\n    level=info`);
  againstPlainJob(TEXT_ROWS, stream(10_000).replace(/ {2}settings\.json: .*"workers": (\d).*/g, texts.join('\n')), 4);
  const [many, few] = race([entryPerNamespace(5000), entryPerNamespace(500)], 1, 3);
  within('entries of steps that create and drop (5,000)', many, '500:', few, 12);
  for (const format of ['properties', 'ini', 'env']) {
    const [large, small] = race([mergedInto(format, 20_000), mergedInto(format, 2000)], 1, 3);
    within(`keys merged into one .${format} text (20,000)`, large, '2,000:', small, 12);
  }
}
