// The names under which versions 1 and 2 kept the changes of a config that had neither a name nor a file.
import { createHash } from 'node:crypto';
import { renderFlow, YAML_FLOW } from '../../yaml/render.js';
import { isList, isMapping, listOf, mappingOf, textOf, type Mapping, type Value } from '../../yaml/value.js';
import { unnamed } from './annotation.js';
import { digestOfText } from './digests.js';

const RENAME_KEYS = ['namespace', 'namePrefix', 'nameSuffix'];

function canonical(value: Value): unknown {
  if (isList(value)) {
    return value.length === 0 ? undefined : value.map((item) => JSON.stringify(canonical(item))).toSorted();
  }
  if (!isMapping(value)) return value === false || value === 0 || textOf(value) === '' ? undefined : textOf(value);
  const entries = Object.entries(value)
    .map(([key, item]) => [key.toLowerCase(), canonical(item)] as const)
    .filter(([key, item]) => item !== undefined && key !== 'optional' && key !== 'allowempty');
  return entries.length === 0 ? undefined : Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same whatever the order and case of its keys, and whether or not it spells out defaults. */
function identityOf(value: Value): string {
  return JSON.stringify(canonical(value)) ?? '';
}

/** A config's keys may be in any case. */
function setting(holder: Value | undefined, key: string): Value | undefined {
  return Object.entries(mappingOf(holder)).find(([each]) => each.toLowerCase() === key.toLowerCase())?.[1];
}

/** What the renames of a step with these targets were stored under. */
function signatureOf(key: string, targets: readonly Value[]): string {
  return `${key}=${digestOfText(targets.map(identityOf).toSorted().join())}`;
}

function version1SignatureOf(targets: readonly Value[]): string {
  const spelt = targets.map((target) => {
    const paths = listOf(setting(target, 'fieldPaths')).map(textOf);
    return [renderFlow(mappingOf(setting(target, 'select')), YAML_FLOW), ...(paths[0] ? paths : ['metadata.name'])];
  });
  return `replacements=${createHash('sha256').update(JSON.stringify(spelt)).digest('hex').slice(0, 8)}`;
}

function signaturesOfStep(step: Mapping, included: readonly Value[]): string[] {
  const entries = (key: string): readonly Value[] => listOf(setting(step, key));
  const replacements = [...entries('replacements'), ...(entries('replacements').length > 0 ? included.flat() : [])];
  const targets: Record<string, readonly Value[]> = {
    replacements: replacements.flatMap((replacement) => listOf(setting(replacement, 'targets'))),
    remove: entries('remove').map((target) => ({ remove: target })),
    images: entries('images').map((image) => ({ images: setting(image, 'name') ?? '' })),
    vars: setting(step, 'vars') ? ['vars'] : [],
    substitute: setting(step, 'substitute') ? ['substitute'] : [],
  };
  return [
    ...RENAME_KEYS.flatMap((key) => {
      const from = setting(step, key);
      return from ? `${key}=${isMapping(from) ? `(${digestOfText(identityOf(from))})` : textOf(from)}` : [];
    }),
    ...Object.entries(targets).flatMap(([key, list]) => [
      ...(list.length > 0 ? [signatureOf(key, list)] : []),
      ...list.map((target) => `target=${digestOfText(identityOf(target))}`),
    ]),
    version1SignatureOf(targets.replacements!),
  ];
}

/** Takes a config, and then the documents that it includes with `path`. */
export function formerNames([config, ...included]: readonly Value[]): string[] {
  const steps = isList(config) ? [{ replacements: config }] : [config, ...listOf(setting(config, 'steps'))];
  return steps.flatMap((step) => signaturesOfStep(mappingOf(step), included)).map(unnamed);
}
