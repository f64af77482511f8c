// Placeholders and stand-ins: on 10,000 resources against the plain job, and with many in one place.
import { ours, plain } from './contenders.js';
import { stream } from './inputs.js';
import { within } from './table.js';
import { occurs, race, type Contender } from './timing.js';
import { file } from './workspace.js';

const APPS = 2500;
const MARK = 'marker';
const values = { region: MARK };
const SETTERS = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'setters' }, data: values };

type Job = readonly [name: string, config: object, ...options: string[]];

const JOBS: readonly Job[] = [
  ['a filter in the config', { values, commonAnnotations: { region: '${region|slug}' } }],
  ['substitute with fieldPaths', { values, substitute: { fieldPaths: ['spec'] } }],
  ['the dialect flux', { values, substitute: { dialect: 'flux' } }],
  ['the dialect clusterctl', { values, substitute: { dialect: 'clusterctl' } }],
  ['setters', { values, setters: {} }],
  ['--as apply-setters', SETTERS, '--as', 'apply-setters'],
  ['--as set-labels', SETTERS, '--as', 'set-labels'],
];

function againstPlainJob(): void {
  const text = stream(APPS * 4).replaceAll('value: unset', 'value: in-${region} # kpt-set: in-${region}');
  const input = file('input.yaml', text);
  const check: Contender['check'] = (output) => output.split(MARK).length > APPS;
  const contenders = JOBS.map(([, config, ...options]) => ours(config, input, check, ...options));
  const [base, ...timings] = race([plain(input, APPS), ...contenders], 10);
  JOBS.forEach(([name], index) => within(`10,000 resources, ${name}`, timings[index]!, 'one replacement', base, 2));
}

const SUBSTITUTE = { values, substitute: {} };

/** What the resource is, what opens the place, each of its lines, and the config. */
const SHAPES: readonly (readonly [name: string, kind: string, head: string, line: string, config: object])[] = [
  ['Placeholders in one text', 'ConfigMap', 'data:\n  text: |', '    keyN=${region}', SUBSTITUTE],
  ['Placeholders in one Secret', 'Secret', 'stringData:\n  text: |', '    keyN=${region}', SUBSTITUTE],
  ['Placeholders in one list', 'Thing', 'list:', '- "${region}"', SUBSTITUTE],
  ['Placeholders in the keys of one map', 'Thing', 'map:', '  keyN-${region}: x', SUBSTITUTE],
  [
    "Flux's forms in one text",
    'ConfigMap',
    'data:\n  text: |',
    '    keyN=${region%/*}',
    { values, substitute: { dialect: 'flux' } },
  ],
  ['Setters in one map', 'Thing', 'map:', '  keyN: x # kpt-set: ${region}', { values, setters: {} }],
];

function manyInOnePlace(): void {
  for (const [name, kind, head, line, config] of SHAPES) {
    const withLines = (count: number): Contender => {
      const lines = Array.from({ length: count }, (_, index) => line.replace('N', String(index)));
      const text = `apiVersion: v1\nkind: ${kind}\nmetadata: {name: a}\n${head}\n${lines.join('\n')}\n`;
      return ours(config, file(`many-${count}.yaml`, text), occurs(MARK, count));
    };
    const [large, small] = race([withLines(20_000), withLines(2000)], 0, 2);
    within(`${name} (20,000)`, large, '2,000:', small, 12);
  }
}

export function placeholders(): void {
  againstPlainJob();
  manyInOnePlace();
}
