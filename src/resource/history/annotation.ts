// The stored form of our renames. docs/history.md is its specification.
import type { Id } from '../id.js';
import { fieldOf, idAfter, isEffective, OPERATIONS, type Change, type Rename } from './rename.js';

const VERSION = 1;

export class HistoryError extends Error {}

export interface History {
  readonly original: Id;
  readonly changes: readonly Change[];
}

/** Undefined if no rename changed anything. */
export function formatHistory(renames: readonly Rename[]): string | undefined {
  const effective = renames.filter(isEffective);
  if (effective.length === 0) return undefined;
  const { kind, name, namespace } = effective[0]!.from;
  return JSON.stringify({
    version: VERSION,
    original: {
      kind: effective.some((rename) => rename.operation === 'kind') ? kind : undefined,
      name,
      namespace: namespace || undefined,
    },
    renames: effective.map(({ by, level, operation, text }) => ({ by, up: level || undefined, [operation]: text })),
  });
}

function expect(condition: boolean, complaint: string): asserts condition {
  if (!condition) {
    throw new HistoryError(
      `is damaged: ${complaint}. Restore it from version control, or remove it to make the present name the original`,
    );
  }
}

function fieldsOf(value: unknown, what: string, allowed: readonly string[]): Record<string, unknown> {
  expect(typeof value === 'object' && value !== null && !Array.isArray(value), `${what} is not an object`);
  expect(
    Object.keys(value).every((key) => allowed.includes(key)),
    `${what} has a key other than ${allowed.join(', ')}`,
  );
  return value as Record<string, unknown>;
}

function parseChange(entry: unknown): Change {
  const { by, up: level = 0, ...rest } = fieldsOf(entry, 'a rename', ['by', 'up', ...OPERATIONS]);
  const operation = OPERATIONS.find((each) => each in rest);
  const text = operation && rest[operation];
  expect(
    operation !== undefined && typeof text === 'string' && Object.keys(rest).length === 1,
    `a rename needs the text of exactly one of ${OPERATIONS.join(', ')}`,
  );
  expect(
    typeof by === 'string' && typeof level === 'number' && Number.isInteger(level) && level >= 0,
    'a rename does not say which config made it',
  );
  return { operation, text, by, level };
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
      `has version ${version}, written by a newer krm-replace; this one reads version ${VERSION}. Upgrade krm-replace`,
    );
  }
  expect(version === VERSION, 'it has no valid version');
  const { original, renames } = fieldsOf(parsed, 'it', ['version', 'original', 'renames']);
  const { kind = current.kind, name, namespace = '' } = fieldsOf(original, '"original"', ['kind', 'name', 'namespace']);
  expect(
    typeof kind === 'string' && typeof name === 'string' && typeof namespace === 'string',
    '"original" is not an id',
  );
  expect(Array.isArray(renames), '"renames" is not a list');
  return { original: { ...current, kind, name, namespace }, changes: renames.map(parseChange) };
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
