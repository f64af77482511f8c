import { isCollection, textOf, type Path, type Value } from '../../yaml/value.js';
import { FILE_INDEX, LEGACY_FILE_INDEX } from '../bookkeeping.js';
import { formatPath } from '../paths/field-path.js';
import { apiVersionOf, describeId } from '../id.js';
import type { Resource } from '../resource.js';

export type Severity = 'error' | 'warning' | 'info';

/** A result as the KRM function specification has it. The message stands alone. */
export interface Result {
  readonly severity: Severity;
  readonly message: string;
  readonly resourceRef?: {
    readonly apiVersion: string;
    readonly kind: string;
    readonly name: string;
    readonly namespace?: string;
  };
  readonly field?: { readonly path: string };
  readonly file?: { readonly path: string; readonly index?: number };
}

/** A place in a config, worked out only if a message needs it. */
export type Location = () => string;

export interface Subject {
  readonly at?: Location;
  readonly resource?: Resource;
  readonly field?: Path | string;
  readonly file?: string;
}

/** Something that the user can mend, as opposed to a fault of ours. */
export class KrmReplaceError extends Error {
  override readonly name: string = 'KrmReplaceError';

  constructor(readonly results: readonly Result[]) {
    super(
      results
        .filter((result) => result.severity === 'error')
        .map((result) => result.message)
        .join('\n'),
    );
  }
}

/** By its present id, and by where and under which name it stands in the input. */
export function describeResource({ id, asRead, origin }: Resource): string {
  const place =
    origin.line === undefined ? origin.file : `${origin.file ?? 'line '}${origin.file ? ':' : ''}${origin.line}`;
  const remarks = [asRead.id.name === id.name ? '' : `was ${asRead.id.name}`, place].filter(Boolean);
  return describeId(id) + (remarks.length > 0 ? ` (${remarks.join(', ')})` : '');
}

export function makeResult(
  severity: Severity,
  text: string,
  { at, resource, field, file = resource?.origin.file }: Subject = {},
): Result {
  const path = typeof field === 'object' ? formatPath(field) : field;
  const index = textOf(resource?.bookkeeping[FILE_INDEX] ?? resource?.bookkeeping[LEGACY_FILE_INDEX]);
  // A failed run leaves the resource under the id that it came with.
  const id = severity === 'error' ? resource?.asRead.id : resource?.id;
  return {
    severity,
    message: [at?.(), resource && describeResource(resource), path, text].filter(Boolean).join(': '),
    ...(id && {
      resourceRef: {
        apiVersion: apiVersionOf(id),
        kind: id.kind,
        name: id.name,
        ...(id.namespace && { namespace: id.namespace }),
      },
    }),
    ...(path && { field: { path } }),
    ...(file && { file: { path: file, ...(/^\d+$/.test(index) && { index: Number(index) }) } }),
  };
}

export function fail(text: string, subject?: Subject): KrmReplaceError {
  return new KrmReplaceError([makeResult('error', text, subject)]);
}

export const HIDDEN = '(hidden)';
const SHORTEST_SECRET = 5;

export interface Remark {
  readonly depth: number;
  readonly tone: 'heading' | 'plain' | 'change' | 'skip';
  readonly text: string;
}

/** What a run has to say: its results and, when asked for, its explanation. */
export class Report {
  /** By message, so that each is said once. */
  private readonly collected = new Map<string, Result>();
  private readonly counts = { error: 0, warning: 0, info: 0 };
  private readonly remarks: Remark[] = [];
  private readonly secrets = new Set<string>();
  /** Undefined unless an explanation is wanted, so that `explain?.(...)` builds no text. */
  readonly explain: ((depth: number, tone: Remark['tone'], text: string) => void) | undefined;

  constructor(explaining = false) {
    this.explain = explaining
      ? (depth, tone, text) => void this.remarks.push({ depth, tone, text: text.replaceAll('\0', '\\0') })
      : undefined;
  }

  add(severity: Severity, text: string, subject?: Subject): void {
    this.collect(makeResult(severity, text, subject));
  }

  /** Takes in the results of a failure. Anything else that was thrown is a fault, and goes on. */
  absorb(error: unknown): void {
    if (!(error instanceof KrmReplaceError)) throw error;
    for (const result of error.results) this.collect(result);
  }

  count(severity: Severity): number {
    return this.counts[severity];
  }

  /**
   * A second guard, for a secret that turns up somewhere else: in a name, a diff's context, or a later step's message.
   * Very short ones would blot out too much, unless they are known to be part of an id.
   */
  hide(secret: Value | undefined, shortest = SHORTEST_SECRET): void {
    if (isCollection(secret)) return Object.values(secret).forEach((each) => this.hide(each, shortest));
    for (const line of textOf(secret).split('\n')) if (line.trim().length >= shortest) this.secrets.add(line.trim());
  }

  redact(text: string): string {
    return [...this.secrets]
      .toSorted((a, b) => b.length - a.length)
      .reduce((redacted, secret) => redacted.replaceAll(secret, HIDDEN), text);
  }

  get results(): readonly Result[] {
    const results = [...this.collected.values()];
    if (this.secrets.size === 0) return results;
    const redacted = (key: string, value: unknown): unknown =>
      typeof value === 'string' && key !== 'severity' ? this.redact(value) : value;
    return JSON.parse(JSON.stringify(results, redacted)) as Result[];
  }

  get explanation(): readonly Remark[] {
    const texts = this.redact(this.remarks.map(({ text }) => text).join('\0')).split('\0');
    return this.remarks.map((remark, index) => ({ ...remark, text: texts[index]! }));
  }

  private collect(result: Result): void {
    if (!this.collected.has(result.message)) this.counts[result.severity]++;
    this.collected.set(result.message, result);
  }
}
