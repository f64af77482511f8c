// An entry's path. It holds no positions, so that a list can be reordered.
import { child, isScalar, textOf, type Value } from '../../yaml/value.js';
import { groupBy } from './groups.js';

/** The list items with this name, or with `ANY_ITEM` all of them. */
export interface ItemStep {
  readonly key: string;
  readonly name: string;
}

export type EntryPath = readonly (string | ItemStep)[];

export const ANY_ITEM: ItemStep = { key: '', name: '' };

/** What Kubernetes' lists know their items by, in order of preference. */
const NAME_KEYS = ['name', 'mountPath', 'containerPort', 'port', 'key', 'path', 'host', 'ip', 'topologyKey'];
const FITS_BRACKETS = /^[^\]"\n]{1,100}$/;
const STEP = /\[("(?:[^"\\]|\\.)*")\]|\[(\w+)=([^\]]+)\]|\[([^\]]+)\]|([^.[\]]+)/y;

const FEW_ITEMS = 8;
const INDEXES = new WeakMap<readonly Value[], Map<string, Map<string, number[]>>>();

/** The positions of the items that have this name. */
export function itemsNamed(list: readonly Value[], { key, name }: ItemStep): readonly number[] {
  if (list.length <= FEW_ITEMS) {
    return [...list.keys()].filter((position) => textOf(child(list[position], key)) === name);
  }
  const byKey = INDEXES.get(list) ?? INDEXES.set(list, new Map()).get(list)!;
  if (!byKey.has(key)) {
    byKey.set(
      key,
      groupBy(list.keys(), (position) => textOf(child(list[position], key))),
    );
  }
  return byKey.get(key)!.get(name) ?? [];
}

/** The step to an item of `list`. A name must be the item's alone, and one that `other`, its other version, has too. */
export function stepTo(list: readonly Value[], position: number, other: Value = list[position]!): ItemStep {
  for (const key of NAME_KEYS) {
    const value = child(list[position], key);
    if (!isScalar(value)) continue;
    const step = { key, name: textOf(value) };
    const isKept = step.name === textOf(child(other, key));
    if (isKept && FITS_BRACKETS.test(step.name) && itemsNamed(list, step).length === 1) return step;
  }
  return ANY_ITEM;
}

export function isNamed(step: EntryPath[number]): boolean {
  return typeof step === 'object' && step !== ANY_ITEM;
}

export function withoutNames(address: EntryPath): EntryPath {
  return address.map((step) => (typeof step === 'string' ? step : ANY_ITEM));
}

function formatStep(step: EntryPath[number]): string {
  if (typeof step === 'object') return step === ANY_ITEM ? '*' : `[${step.key}=${step.name}]`;
  if (/^[^.[\]*]+$/.test(step)) return step;
  return /^[^\]="]+$/.test(step) ? `[${step}]` : `[${JSON.stringify(step)}]`;
}

export function formatAddress(address: EntryPath): string {
  return address.map(formatStep).join('.');
}

export function pathWithoutNames(path: string): string {
  return path.includes('=') ? formatAddress(withoutNames(parseAddress(path)!)) : path;
}

/** Many resources have the same paths. */
const PARSED = new Map<string, EntryPath | undefined>();
const MOST_REMEMBERED = 10_000;

/** Undefined if the text is no address. */
export function parseAddress(text: string): EntryPath | undefined {
  if (PARSED.size === MOST_REMEMBERED) PARSED.clear();
  if (!PARSED.has(text)) PARSED.set(text, stepsIn(text));
  return PARSED.get(text);
}

function stepsIn(text: string): EntryPath | undefined {
  const steps: EntryPath[number][] = [];
  for (let offset = 0; offset <= text.length; offset = STEP.lastIndex + 1) {
    STEP.lastIndex = offset;
    const [matched, quoted, key, name, bracketed, plain] = STEP.exec(text) ?? [];
    if (matched === undefined || (text[STEP.lastIndex] ?? '.') !== '.') return undefined;
    if (quoted) {
      try {
        steps.push(JSON.parse(quoted) as string);
      } catch {
        return undefined;
      }
    } else steps.push(key ? { key, name: name! } : plain === '*' ? ANY_ITEM : (bracketed ?? plain!));
  }
  return steps;
}
