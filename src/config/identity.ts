// What a part of a config means, as text that the history can digest.
import type { Target } from '../edit/journal.js';
import { digestOfText } from '../pipeline/in-place/fingerprint.js';
import { signature } from '../resource/rename.js';
import { mappingOf, isList, isMapping, textOf, type Value } from '../yaml/value.js';
import type { ConfigNode } from './node.js';

/** Keys that say what to do when nothing is found, and not where to write. */
const LEFT_OUT = new Set(['optional', 'allowempty']);

function canonical(value: Value): unknown {
  if (isList(value)) {
    return value.length === 0 ? undefined : value.map((item) => JSON.stringify(canonical(item))).toSorted();
  }
  if (!isMapping(value)) return value === false || value === 0 || textOf(value) === '' ? undefined : textOf(value);
  const entries = Object.entries(value)
    .map(([key, item]) => [key.toLowerCase(), canonical(item)] as const)
    .filter(([key, item]) => item !== undefined && !LEFT_OUT.has(key));
  return entries.length === 0 ? undefined : Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same whatever the order and case of its keys, and whether or not it spells out defaults. Stored: never change it. */
export function identityOf(value: Value): string {
  return JSON.stringify(canonical(value)) ?? '';
}

/** Makes a part of a config a target: something whose writes the history can record. `what` is all that says where it writes. */
export function asTarget(node: ConfigNode, what: Value = mappingOf(node.value)): Target {
  let text: string | undefined;
  const identity = (): string => (text ??= identityOf(what));
  node.reading.targets.push(identity);
  return { at: node.at, identity };
}

/** What a step's renames are known by in a config that has neither a name nor a file. */
export function signaturesOf(key: string, targets: readonly Target[]): string[] {
  return [
    signature(
      key,
      digestOfText(
        targets
          .map((target) => target.identity())
          .toSorted()
          .join(),
      ),
    ),
  ];
}
