// Each option of replacements, and each everyday edit, on 10,000 resources, against the plain job.
import { ours, plain } from './contenders.js';
import { IMAGE_PATH, stream } from './inputs.js';
import { within } from './table.js';
import { occurs, race } from './timing.js';
import { file } from './workspace.js';

const APPS = 2500;
const DEPLOYMENTS = { kind: 'Deployment' };
const CONFIG_MAPS = { kind: 'ConfigMap' };
const ENV_VALUE = 'spec.template.spec.containers.0.env.[name=VERSION].value';

export function writing(from: object, select: object, path: string, options: object = {}): object {
  return { replacements: [{ ...from, targets: [{ select, fieldPaths: [path], options }] }] };
}

const value = { sourceValue: 'marker' };

/** The output has the text once for each app. */
export type Feature = readonly [name: string, config: object, text: string, ...options: string[]];

const FEATURES: readonly Feature[] = [
  ['pattern', writing(value, DEPLOYMENTS, IMAGE_PATH, { pattern: '^([^/]+)/' }), 'marker'],
  [
    'template',
    writing(
      {
        sources: {
          a: { kind: 'Service', name: 'app-7' },
          b: { ...CONFIG_MAPS, name: 'app-9-config', fieldPath: 'data.version' },
        },
        template: '${a}:${b}',
      },
      DEPLOYMENTS,
      ENV_VALUE,
    ),
    'app-7:1.9',
  ],
  [
    'source by label, with a default',
    writing({ source: { labelSelector: 'app=absent', default: 'marker' } }, DEPLOYMENTS, ENV_VALUE),
    'marker',
  ],
  ['env', writing({ source: { env: 'BENCH_VALUE' } }, DEPLOYMENTS, ENV_VALUE), 'from-env'],
  ['file', writing({ source: { file: 'value.txt' } }, DEPLOYMENTS, ENV_VALUE), 'from-file'],
  ['nameGlob', writing(value, { ...DEPLOYMENTS, nameGlob: 'app-*' }, ENV_VALUE), 'marker'],
  ['a regex name', writing(value, { ...DEPLOYMENTS, name: 'app-[0-9]+' }, ENV_VALUE), 'marker'],
  ['optional', writing(value, {}, ENV_VALUE, { optional: true }), 'marker'],
  ['`**`', writing(value, {}, '**.containers.*.image', { optional: true }), 'marker'],
  ['embedded JSON', writing(value, CONFIG_MAPS, 'data.[settings.json].level'), 'marker'],
  ['encoding', writing(value, CONFIG_MAPS, 'data.token', { encoding: 'base64' }), 'bWFya2Vy'],
  ['type: json', writing({ sourceValue: { marker: 1 } }, DEPLOYMENTS, ENV_VALUE, { type: 'json' }), '{"marker":1}'],
  [
    'mode: merge',
    writing({ sourceValue: { team: 'marker' } }, DEPLOYMENTS, 'metadata.labels', { mode: 'merge' }),
    'marker',
  ],
  ['mode: append', writing(value, DEPLOYMENTS, 'spec.template.spec.containers.0.args', { mode: 'append' }), 'marker'],
  ['a scoped step', { steps: [{ namePrefix: 'marker-', select: { kind: 'Service' } }] }, 'marker'],
  [
    'nameReferences',
    {
      steps: [{ nameSuffix: '-m', select: { kind: 'Service' } }],
      nameReferences: [{ kind: 'Service', fieldSpecs: [{ ...DEPLOYMENTS, path: 'metadata/labels/app' }] }],
    },
    '-m\nspec:\n  replicas',
  ],
];

const STEPS: readonly Feature[] = [
  ['--values', writing({ source: { values: 'tag' } }, DEPLOYMENTS, ENV_VALUE), 'marker', '--values', 'values.yaml'],
  [
    'self, created in every $pod',
    writing({ source: { self: true } }, {}, '$pod.spec.containers.*.env.[name=SERVICE].value', { create: true }),
    'value: app-',
  ],
  ['key', writing(value, CONFIG_MAPS, 'data.token', { key: true }), 'marker'],
  [
    'mode: patch',
    writing(
      { sourceValue: { containers: [{ name: 'main', workingDir: '/marker' }] } },
      DEPLOYMENTS,
      'spec.template.spec',
      { mode: 'patch' },
    ),
    'marker',
  ],
  [
    'images, with an entry for each app',
    {
      images: Array.from({ length: APPS }, (_, index) => ({
        name: `images.example/shop/app-${index}`,
        newTag: 'marker',
      })),
    },
    'marker',
  ],
  [
    'remove',
    { remove: [{ select: DEPLOYMENTS, fieldPaths: ['spec.replicas'] }] },
    'spec:\n  selector:\n    matchLabels',
  ],
  ['checksum', { checksum: {} }, 'krm-replace/checksum'],
  [
    'assert on every image',
    { assert: [{ select: {}, fieldPaths: ['**.image'], notMatches: ':latest$' }] },
    'value: unset',
  ],
  ['assert on every string', { assert: [{ select: {}, notMatches: 'CHANGEME' }] }, 'value: unset'],
];

const PLACEHOLDER_STEPS: readonly Feature[] = [
  ['vars', { vars: [{ name: 'API', objref: { apiVersion: 'v1', kind: 'Service', name: 'app-7' } }] }, 'value: app-7/'],
  ['substitute', { values: { region: 'marker' }, substitute: {} }, 'marker'],
];

export function againstPlainJob(rows: readonly Feature[], text: string, budget: number): void {
  const input = file('input.yaml', text);
  const contenders = rows.map(([, config, expected, ...options]) =>
    ours(config, input, occurs(expected, APPS), ...options),
  );
  const [base, ...timings] = race([plain(input, APPS), ...contenders], budget);
  for (const [index, [name]] of rows.entries()) {
    within(`10,000 resources, ${name}`, timings[index]!, 'one replacement', base, 2);
  }
}

export function features(): void {
  file('value.txt', 'from-file');
  againstPlainJob(FEATURES, stream(APPS * 4), 16);
}

export function steps(): void {
  file('values.yaml', { tag: 'marker' });
  againstPlainJob(STEPS, stream(APPS * 4), 10);
  againstPlainJob(PLACEHOLDER_STEPS, stream(APPS * 4).replaceAll('value: unset', 'value: $(API)/${region}'), 3);
}
