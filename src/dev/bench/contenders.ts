import { isDeepStrictEqual } from 'node:util';
import { dirname, resolve } from 'node:path';
import sortBy from 'lodash/sortBy.js';
import YAML from 'yaml';
import { ONE_REPLACEMENT, REGISTRY } from './inputs.js';
import { BIN, file, occurs, type Contender } from './timing.js';

let made = 0;

export function configFile(config: object): string {
  return file(`config-${made++}.yaml`, config);
}

export function ours(
  config: object,
  input: string | undefined,
  check: Contender['check'],
  ...args: string[]
): Contender {
  return { command: [process.execPath, BIN, configFile(config), ...args], input, check };
}

/** The plain job: a new registry for the image of every Deployment's containers. */
export function plain(input: string, images: number): Contender {
  return ours(ONE_REPLACEMENT, input, occurs(REGISTRY, images));
}

export function kustomize(config: object, text: string): Contender {
  const folder = `kustomization-${made++}`;
  file(`${folder}/input.yaml`, text);
  return {
    command: [
      'kustomize',
      'build',
      dirname(file(`${folder}/kustomization.yaml`, { resources: ['input.yaml'], ...config })),
    ],
    check: (output) => output !== '',
  };
}

export function yq(input: string, images: number): Contender {
  return {
    command: [
      'yq',
      `(select(.kind == "Deployment") | .spec.template.spec.containers[].image) |= sub("^[^/]*", "${REGISTRY}")`,
    ],
    input,
    check: occurs(REGISTRY, images),
  };
}

export const BARE_NODE: Contender = {
  command: [process.execPath, file('empty.cjs', '')],
  check: (output) => output === '',
};

/** What any program on js-yaml's parser must spend: it reads and parses, and does nothing else. */
export function parserAlone(input: string): Contender {
  const script = `const { parseEvents } = require(${JSON.stringify(resolve('node_modules/js-yaml'))});
    for (const text of require('fs').readFileSync(0, 'utf8').split('\\n---\\n')) parseEvents(text);`;
  return { command: [process.execPath, file('parse.cjs', script)], input, check: (output) => output === '' };
}

export function checkSameResources(a: string, b: string): void {
  const [first, second] = [a, b].map((text) =>
    sortBy(
      YAML.parseAllDocuments(text).map((document): unknown => document.toJS()),
      ['kind', 'metadata.name'],
    ),
  );
  if (!isDeepStrictEqual(first, second)) throw new Error('kustomize and krm-replace gave different resources');
}
