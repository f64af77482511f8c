// Each addition to replacements on 10,000 resources, against the plain job.
import { ours, plain } from './contenders.js';
import { IMAGE_PATH, stream } from './inputs.js';
import { file, occurs, race, within } from './timing.js';

const DEPLOYMENTS = { kind: 'Deployment' };
const CONFIG_MAPS = { kind: 'ConfigMap' };
const ENV_VALUE = 'spec.template.spec.containers.0.env.[name=VERSION].value';

function writing(from: object, select: object, path: string, options: object = {}): object {
  return { replacements: [{ ...from, targets: [{ select, fieldPaths: [path], options }] }] };
}

const value = { sourceValue: 'marker' };

/** A name, a config, and a text that the output then has once for each app. */
const FEATURES: readonly (readonly [string, object, string])[] = [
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
  ['**', writing(value, {}, '**.containers.*.image', { optional: true }), 'marker'],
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

export function features(): void {
  const input = file('input.yaml', stream(10_000));
  file('value.txt', 'from-file');
  const [base, ...timings] = race(
    [plain(input, 2500), ...FEATURES.map(([, config, text]) => ours(config, input, occurs(text, 2500)))],
    30,
  );
  for (const [index, [name]] of FEATURES.entries()) {
    within(`10,000 resources, ${name}`, timings[index]!, 'one replacement', base, 2);
  }
}
