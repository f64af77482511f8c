import { isDeepStrictEqual } from 'node:util';
import { dirname } from 'node:path';
import sortBy from 'lodash/sortBy.js';
import YAML from 'yaml';
import { ONE_REPLACEMENT, REGISTRY } from './inputs.js';
import { OTHER_BUILD } from './options.js';
import { krmReplace, occurs, type Contender } from './timing.js';
import { file } from './workspace.js';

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
  return { command: krmReplace(configFile(config), ...args), input, check };
}

/** The plain job: a new registry for the image of every Deployment's containers. */
export function plain(input: string, images: number): Contender {
  return ours(ONE_REPLACEMENT, input, occurs(REGISTRY, images));
}

/** One of our jobs, as the build that --compare names does it. */
export function onOtherBuild(contender: Contender): Contender | undefined {
  if (OTHER_BUILD === undefined) return undefined;
  const [, ...args] = (contender.command as ReturnType<typeof krmReplace>).executable;
  return { ...contender, command: [...(OTHER_BUILD.endsWith('.cjs') ? [process.execPath] : []), OTHER_BUILD, ...args] };
}

/** Gives a new folder, whose kustomization lists `text` as its resources. */
export function kustomization(config: object, text: string): string {
  const folder = `kustomization-${made++}`;
  file(`${folder}/input.yaml`, text);
  return dirname(file(`${folder}/kustomization.yaml`, { resources: ['input.yaml'], ...config }));
}

export function kustomize(config: object, text: string): Contender {
  return { command: ['kustomize', 'build', kustomization(config, text)], check: (output) => output !== '' };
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
  command: { node: [process.execPath, file('empty.cjs', '')] },
  check: (output) => output === '',
};

export function checkSameResources(a: string, b: string): void {
  const [first, second] = [a, b].map((text) =>
    sortBy(
      YAML.parseAllDocuments(text).map((document): unknown => document.toJS()),
      ['kind', 'metadata.name'],
    ),
  );
  if (!isDeepStrictEqual(first, second)) throw new Error('kustomize and krm-replace gave different resources');
}
