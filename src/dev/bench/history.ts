// Runs that keep a history, against the plain run of the same config.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import YAML from 'yaml';
import { bundles } from './bundles.js';
import { configFile } from './contenders.js';
import { IMAGE_PATH, stream } from './inputs.js';
import { within } from './table.js';
import { krmReplace, PROGRAMS, race, RUNTIMES, type Contender } from './timing.js';
import { file } from './workspace.js';

const MOST_AGAINST_PLAIN = 3;
const MOST_GROWTH = 12;
const MARK = 'marker';
const DEPLOYMENTS = { kind: 'Deployment' };

/** Each writes its value somewhere. */
type Job = (value: string) => object;

function replacement(path: string, options: object): Job {
  return (sourceValue) => ({
    replacements: [{ sourceValue, targets: [{ select: DEPLOYMENTS, fieldPaths: [path], options }] }],
  });
}

const substitute: Job = (value) => ({ values: { datasource: value }, substitute: { unresolved: 'keep' } });
const namePrefix: Job = (value) => ({ namePrefix: `${value}-` });

const STEPS: Record<string, Job> = {
  namePrefix,
  namespace: (value) => ({ steps: [{ namespace: value, reject: [{ kind: 'Role|RoleBinding' }] }] }),
  substitute,
  'a replacement that overwrites': replacement(IMAGE_PATH, {}),
  'a replacement that prepends': replacement(IMAGE_PATH, { delimiter: '/', index: -1 }),
  images: (value) => ({ images: [{ name: '.*', tagSuffix: `-${value}` }] }),
  remove: () => ({ remove: [{ select: DEPLOYMENTS, fieldPaths: ['spec.replicas'], options: { optional: true } }] }),
  checksum: () => ({ checksum: {} }),
};

function inputs(): { title: string; text: string }[] {
  const generated = stream(10_000).replaceAll('value: unset', 'value: ${datasource}');
  return [{ title: '10,000 resources', text: generated }, ...bundles().filter(({ size }) => size === 'large')];
}

function named(job: Job, value = MARK): string {
  return configFile({ metadata: { name: 'env' }, ...job(value) });
}

function printing(job: Job, text: string, ...flags: string[]): Contender {
  return { command: krmReplace(named(job), file('input.yaml', text), ...flags), check: (output) => output !== '' };
}

function writing(job: Job, text: string): Contender {
  const path = file('written.yaml', text);
  return {
    command: krmReplace(named(job), path, '--write'),
    prepare: () => void file('written.yaml', text),
    check: () => readFileSync(path, 'utf8').includes(MARK),
  };
}

function withHistory(job: Job, text: string): string {
  const args = [PROGRAMS.node, named(job, 'earlier'), '--keep-history'];
  return execFileSync(process.execPath, args, { input: text, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
}

export function writesWithHistory(): void {
  for (const { title, text } of inputs()) {
    for (const [name, job] of Object.entries({ namePrefix, substitute })) {
      const written = withHistory(job, text);
      const [plain, first, again] = race([printing(job, text), writing(job, text), writing(job, written)], 3, 1);
      within(`${title}, ${name}, first --write`, first, 'plain', plain, MOST_AGAINST_PLAIN);
      within(`${title}, ${name}, --write of another value`, again, 'plain', plain, MOST_AGAINST_PLAIN);
    }
  }
}

export function diffOfEachStep(): void {
  for (const { title, text } of inputs()) {
    for (const [name, job] of Object.entries(STEPS)) {
      const [plain, diff] = race([printing(job, text), printing(job, text, '--diff')], 1, 1);
      within(`${title}, ${name}, --diff`, diff, 'plain', plain, MOST_AGAINST_PLAIN);
    }
  }
}

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function resource(kind: string, fields: object): string {
  return YAML.stringify({ apiVersion: 'v1', kind, metadata: { name: 'one' }, ...fields }, { lineWidth: 0 });
}

const PLACEHOLDER = '${datasource}';
const HOLDERS: Record<string, (count: number) => string> = {
  'one string': (count) =>
    resource('ConfigMap', {
      data: { text: times(count, (index) => `- id: ${index}\n  from: ${PLACEHOLDER}\n`).join('') },
    }),
  'one line': (count) =>
    resource('ConfigMap', { data: { text: times(count, (index) => `k${index}=${PLACEHOLDER}`).join() } }),
  'one list': (count) =>
    resource('Pod', {
      spec: { containers: [{ name: 'one', args: times(count, (index) => `--k${index}=${PLACEHOLDER}`) }] },
    }),
  'one map': (count) =>
    resource('ConfigMap', { data: Object.fromEntries(times(count, (index) => [`k${index}`, PLACEHOLDER])) }),
  'one Secret': (count) =>
    resource('Secret', { stringData: { text: times(count, (index) => `k${index}=${PLACEHOLDER}\n`).join('') } }),
};

export function placeholderGrowth(): void {
  for (const [name, holder] of Object.entries(HOLDERS)) {
    const [many, few] = [2000, 200].map((count) => withHistory(substitute, holder(count))) as [string, string];
    const text = holder(2000);
    const [plain, diff, large, small] = race(
      [
        printing(substitute, text),
        printing(substitute, text, '--diff'),
        writing(substitute, many),
        writing(substitute, few),
      ],
      2,
    );
    within(`2,000 placeholders in ${name}, --diff`, diff, 'plain', plain, MOST_AGAINST_PLAIN);
    within(`2,000 placeholders in ${name}, --write of another value`, large, '200:', small, MOST_GROWTH);
  }
}

/** The first render of a package in which each config appends an argument to every container. */
function render(configs: number): Contender {
  const append = replacement('spec.template.spec.containers.*.args', { mode: 'append' });
  const folders = RUNTIMES.map((runtime) => {
    const folder = `package-${configs}-${runtime}`;
    const mutators = times(configs, (index) => {
      const head = { apiVersion: 'krm-replace/v1', kind: 'ReplacementTransformer', metadata: { name: `c${index}` } };
      file(`${folder}/c${index}.yaml`, { ...head, ...append(`--${MARK}${index}`) });
      return { exec: PROGRAMS[runtime], configPath: `c${index}.yaml` };
    });
    file(`${folder}/Kptfile`, {
      apiVersion: 'kpt.dev/v1',
      kind: 'Kptfile',
      metadata: { name: 'app' },
      pipeline: { mutators },
    });
    return dirname(file(`${folder}/app.yaml`, stream(20)));
  });
  // The Kptfile names the runtime's own program, and all other output must be the same.
  const script = 'set -o pipefail; kpt fn render "$0" --allow-exec --output=unwrap | grep -v exec:';
  const command = (index: number): string[] => ['bash', '-c', script, folders[index]!];
  return {
    command: Object.fromEntries(RUNTIMES.map((runtime, index) => [runtime, command(index)])),
    check: (output) => output.includes(`--${MARK}${configs - 1}`),
  };
}

export function configGrowth(): void {
  const [many, few] = race([render(40), render(4)], 0, 1);
  within('kpt fn render of 40 configs', many, '4:', few, MOST_GROWTH);
}
