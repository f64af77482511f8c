// The stored form of a resource's history. docs/guides/history.md is its specification.
import type { Id } from '../resource/id.js';
import { fieldOf, idAfter, isEffective, OPERATIONS, type Change, type Rename } from '../resource/rename.js';
import { WRITE_KINDS, type WriteRecord } from './write-record.js';

const VERSION = 2;

export class HistoryError extends Error {}

/** What version 2 added. */
interface Additions {
  readonly references: Readonly<Record<string, string>>;
  readonly writes: readonly WriteRecord[];
  /** The resource had `annotations: {}` of its own. */
  readonly emptyAnnotations: boolean;
}

export interface History extends Additions {
  readonly version: number;
  readonly original: Id;
  readonly changes: readonly Change[];
}

/** Undefined if there is nothing to store. Without `additions`, it is the text that version 1 has for these renames. */
export function formatHistory(renames: readonly Rename[], additions?: Additions): string | undefined {
  const effective = renames.filter(isEffective);
  const references = Object.keys(additions?.references ?? {}).length > 0 ? additions!.references : undefined;
  const writes = additions?.writes.length ? additions.writes : undefined;
  if (effective.length === 0 && !references && !writes) return undefined;
  const first = effective[0]?.from;
  return JSON.stringify({
    version: additions ? VERSION : 1,
    original: first && {
      kind: effective.some((rename) => rename.operation === 'kind') ? first.kind : undefined,
      name: first.name,
      namespace: first.namespace || undefined,
    },
    renames:
      first && effective.map(({ by, level, operation, text }) => ({ by, up: level || undefined, [operation]: text })),
    references,
    writes,
    emptyAnnotations: additions?.emptyAnnotations || undefined,
  });
}

function expect(condition: boolean, complaint: string): asserts condition {
  if (!condition) {
    throw new HistoryError(
      `is damaged: ${complaint}. Restore it from version control, or remove it to make the resource as it stands the original`,
    );
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

function fieldsOf(value: unknown, what: string, allowed: readonly string[]): Record<string, unknown> {
  expect(isObject(value), `${what} is not an object`);
  expect(
    Object.keys(value).every((key) => allowed.includes(key)),
    `${what} has a key other than ${allowed.join(', ')}`,
  );
  return value;
}

function parseChange(entry: unknown): Change {
  const { by, up: level = 0, ...rest } = fieldsOf(entry, 'a rename', ['by', 'up', ...OPERATIONS]);
  const operation = OPERATIONS.find((each) => each in rest);
  const text = operation && rest[operation];
  expect(
    operation !== undefined && typeof text === 'string' && Object.keys(rest).length === 1,
    `a rename needs the text of exactly one of ${OPERATIONS.join(', ')}`,
  );
  expect(typeof by === 'string' && isCount(level), 'a rename does not say which config made it');
  return { operation, text, by, level };
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isFlag = (value: unknown): boolean => value === true;

function isAddressStep(step: unknown): boolean {
  if (typeof step === 'string') return true;
  const { name = '', open = 'base64' } = fieldsOf(step, "a write's place", ['name', 'open']);
  return isText(name) && (open === 'base64' || open === 'document');
}

const WRITE_FIELDS: Record<keyof WriteRecord, (value: unknown) => boolean> = {
  by: isText,
  up: isCount,
  target: isText,
  op: (value) => WRITE_KINDS.some((kind) => kind === value),
  at: (value) => Array.isArray(value) && isText(value[0]) && value.every(isAddressStep),
  was: isText,
  wasYaml: isText,
  standIn: isFlag,
  cut: isCount,
  length: isCount,
  digest: isText,
  left: isText,
  right: isText,
  shape: isFlag,
  label: isText,
  nth: isCount,
  of: isCount,
  beside: isText,
  unlike: isText,
  rival: isCount,
  index: isCount,
};

const NEEDED: Record<WriteRecord['op'], readonly (keyof WriteRecord)[]> = {
  text: ['was', 'length', 'left', 'right'],
  set: ['digest'],
  insert: ['digest', 'length'],
  remove: [],
  key: ['digest', 'was'],
  gone: [],
};

function parseWrite(entry: unknown): WriteRecord {
  const fields = fieldsOf(entry, 'a write', Object.keys(WRITE_FIELDS));
  const check = (key: string): void =>
    expect(WRITE_FIELDS[key as keyof WriteRecord](fields[key]), `a write has no valid "${key}"`);
  ['target', 'op', 'at', ...Object.keys(fields)].forEach(check);
  const record = fields as unknown as WriteRecord;
  NEEDED[record.op].forEach(check);
  if (record.op === 'remove' && record.was === undefined) check('wasYaml');
  return record;
}

export function parseHistory(annotation: string, current: Id): History {
  let parsed: { version?: unknown } | null;
  try {
    parsed = JSON.parse(annotation) as typeof parsed;
  } catch {
    expect(false, 'it is not JSON');
  }
  const version = parsed?.version;
  if (typeof version === 'number' && version > VERSION) {
    throw new HistoryError(
      `has version ${version}, written by a newer krm-replace; this one reads up to version ${VERSION}. Upgrade krm-replace`,
    );
  }
  expect(version === 1 || version === VERSION, 'it has no valid version');
  const added = version === 1 ? [] : ['references', 'writes', 'emptyAnnotations'];
  const fields = fieldsOf(parsed, 'it', ['version', 'original', 'renames', ...added]);
  const { references = {}, writes = [], emptyAnnotations = false } = fields;
  const isRenamed = version === 1 || 'original' in fields || 'renames' in fields;
  const { original, renames } = isRenamed
    ? fields
    : { original: { name: current.name, namespace: current.namespace }, renames: [] };
  const { kind = current.kind, name, namespace = '' } = fieldsOf(original, '"original"', ['kind', 'name', 'namespace']);
  expect(
    typeof kind === 'string' && typeof name === 'string' && typeof namespace === 'string',
    '"original" is not an id',
  );
  expect(Array.isArray(renames), '"renames" is not a list');
  expect(Array.isArray(writes), '"writes" is not a list');
  expect(isObject(references) && Object.values(references).every(isText), '"references" is not a map of texts');
  return {
    version,
    original: { ...current, kind, name, namespace },
    changes: renames.map(parseChange),
    references: references as Record<string, string>,
    writes: writes.map(parseWrite),
    emptyAnnotations: emptyAnnotations === true,
  };
}

/**
 * The renames that lead to `id`. Where one of its fields is not what they give, it was edited by hand and is the new
 * original.
 */
export function renamesLeadingTo(id: Id, { original, changes }: History): Rename[] {
  const expected = changes.reduce(idAfter, original);
  const start = (field: 'kind' | 'name' | 'namespace'): string =>
    (expected[field] === id[field] ? original : id)[field];
  let from: Id = { ...id, kind: start('kind'), name: start('name'), namespace: start('namespace') };
  return changes
    .filter(({ operation }) => expected[fieldOf(operation)] === id[fieldOf(operation)])
    .map((change) => {
      const rename = { ...change, from };
      from = idAfter(from, change);
      return rename;
    });
}
