// The annotation as versions 1 and 2 stored it. README.md, beside this file, is its specification.
import { fail, type KrmReplaceError } from '../../report/report.js';
import { HISTORY } from '../../resource/bookkeeping.js';
import type { Id } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { textOf } from '../../yaml/value.js';

const OPERATIONS = ['prefix', 'suffix', 'name', 'namespace', 'kind'] as const;

/** The config that made a rename or a write. */
export interface Author {
  /** Its name in version 3. */
  readonly config: string;
  /** How many folders above the resource's package its package is. */
  readonly up: number;
}

export interface StoredRename extends Author {
  readonly operation: (typeof OPERATIONS)[number];
  readonly text: string;
}

/** A key; the list items with this name; any item or key; or a step into a string. */
export type AddressStep = string | { readonly name?: string; readonly open?: 'base64' | 'document' };

export function isAny(step: AddressStep): boolean {
  return typeof step !== 'string' && Object.keys(step).length === 0;
}

export interface StoredWrite extends Author {
  readonly op: 'text' | 'set' | 'insert' | 'remove' | 'key' | 'gone';
  readonly at: readonly AddressStep[];
  readonly was?: string;
  readonly wasYaml?: string;
  readonly standIn?: true;
  readonly cut?: number;
  readonly length?: number;
  readonly digest?: string;
  readonly left?: string;
  readonly right?: string;
  readonly shape?: true;
  readonly label?: string;
  readonly nth?: number;
  readonly of?: number;
  readonly beside?: string;
  readonly unlike?: string;
  readonly rival?: number;
  readonly index?: number;
}

export interface StoredHistory {
  readonly version: 1 | 2;
  /** The id before the first rename. */
  readonly original: Id;
  readonly renames: readonly StoredRename[];
  readonly references: Readonly<Record<string, string>>;
  readonly writes: readonly StoredWrite[];
  readonly emptyAnnotations: boolean;
}

/** A config with neither a name nor a file was known by its steps and targets, so each of those counts as a config. */
export function unnamed(signature: string): string {
  return `unnamed:${signature}`;
}

export function configNamed(by: string): string {
  return /^\w+=/.test(by) ? unnamed(by) : by;
}

type Fields = Record<string, unknown>;
type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string';
const isFlag: Test = (value) => value === true;
const isCount: Test = (value) => Number.isInteger(value) && (value as number) >= 0;
const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function each(test: Test, ...keys: string[]): Record<string, Test> {
  return Object.fromEntries(keys.map((key) => [key, test]));
}

function fits(value: unknown, tests: Record<string, Test>, required: readonly string[] = []): value is Fields {
  return (
    isObject(value) &&
    required.every((key) => key in value) &&
    Object.entries(value).every(([key, field]) => Object.hasOwn(tests, key) && tests[key]!(field))
  );
}

const RENAME = { ...each(isText, 'by', ...OPERATIONS), up: isCount };
const ADDRESS_STEP: Record<string, Test> = { name: isText, open: (open) => open === 'base64' || open === 'document' };
const REQUIRED_BY_OP: Record<string, readonly string[]> = {
  text: ['was', 'length', 'left', 'right'],
  set: ['digest'],
  insert: ['digest', 'length'],
  remove: [],
  key: ['digest', 'was'],
  gone: [],
};
const WRITE: Record<string, Test> = {
  ...each(isText, 'by', 'target', 'was', 'wasYaml', 'digest', 'left', 'right', 'label', 'beside', 'unlike'),
  ...each(isCount, 'up', 'cut', 'length', 'nth', 'of', 'rival', 'index'),
  ...each(isFlag, 'standIn', 'shape'),
  op: (op) => Object.hasOwn(REQUIRED_BY_OP, op as string),
  at: (at) => Array.isArray(at) && isText(at[0]) && at.every((step) => isText(step) || fits(step, ADDRESS_STEP)),
};

function isRename(value: unknown): boolean {
  return fits(value, RENAME, ['by']) && OPERATIONS.filter((operation) => operation in value).length === 1;
}

function isWrite(value: unknown): boolean {
  return (
    fits(value, WRITE, ['target', 'op', 'at']) &&
    REQUIRED_BY_OP[value.op as string]!.every((key) => key in value) &&
    (value.op !== 'remove' || 'was' in value || 'wasYaml' in value)
  );
}

const VERSION_1: Record<string, Test> = {
  version: isCount,
  original: (id) => fits(id, each(isText, 'kind', 'name', 'namespace'), ['name']),
  renames: (renames) => Array.isArray(renames) && renames.every(isRename),
};
const VERSION_2: Record<string, Test> = {
  ...VERSION_1,
  references: (references) => isObject(references) && Object.values(references).every(isText),
  writes: (writes) => Array.isArray(writes) && writes.every(isWrite),
  emptyAnnotations: isFlag,
};

function checkedFields(resource: Resource): Fields {
  const refusal = (reason: string): KrmReplaceError => fail(`the annotation ${HISTORY} ${reason}`, { resource });
  const damage = (complaint: string): KrmReplaceError =>
    refusal(
      `is damaged: ${complaint}. Restore it from version control, or remove it to make the resource as it stands the original`,
    );
  let fields: Fields;
  try {
    fields = JSON.parse(textOf(resource.bookkeeping[HISTORY])) as Fields;
  } catch {
    throw damage('it is not JSON');
  }
  const { version } = fields;
  if (typeof version === 'number' && version > 3) {
    throw refusal(`has version ${version}, written by a newer krm-replace. Upgrade krm-replace`);
  }
  if (version !== 1 && version !== 2) throw damage('it has no valid version');
  const tests = version === 1 ? VERSION_1 : VERSION_2;
  const invalid = Object.keys(fields).find((key) => !fits({ [key]: fields[key] }, tests));
  if (invalid !== undefined) throw damage(`${JSON.stringify(invalid)} is not valid`);
  if ('original' in fields !== 'renames' in fields || (version === 1 && !fields.renames)) {
    throw damage('it needs both "original" and "renames"');
  }
  return fields;
}

export function parseAnnotation(resource: Resource): StoredHistory {
  const { version, original, renames = [], references = {}, writes = [], emptyAnnotations } = checkedFields(resource);
  const authorOf = ({ by, target, up = 0 }: Fields): Author => ({
    config: configNamed((by ?? `target=${target as string}`) as string),
    up: up as number,
  });
  return {
    version: version as StoredHistory['version'],
    original: original ? { ...resource.id, namespace: '', ...(original as Partial<Id>) } : resource.id,
    renames: (renames as Fields[]).map((rename) => {
      const operation = OPERATIONS.find((key) => key in rename)!;
      return { ...authorOf(rename), operation, text: rename[operation] as string };
    }),
    references: references as StoredHistory['references'],
    writes: (writes as Fields[]).map((write) => ({ ...write, ...authorOf(write) }) as StoredWrite),
    emptyAnnotations: emptyAnnotations === true,
  };
}
