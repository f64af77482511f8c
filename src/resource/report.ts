import { textOf, type Path } from '../yaml/value.js';
import { FILE_INDEX, LEGACY_FILE_INDEX } from './bookkeeping.js';
import { formatPath } from './field-path.js';
import { apiVersionOf, describeId } from './id.js';
import type { Resource } from './resource.js';

export type Severity = 'error' | 'warning' | 'info';

/** A result as the KRM function specification has it. The message stands alone. */
export interface Result {
  readonly severity: Severity;
  readonly message: string;
  readonly resourceRef?: { readonly apiVersion: string; readonly kind: string; readonly name: string; readonly namespace?: string };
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
    super(results.filter((result) => result.severity === 'error').map((result) => result.message).join('\n'));
  }
}

/** By its present id, and by where and under which name it stands in the input. */
export function describeResource({ id, arrival, origin }: Resource): string {
  const place = origin.line === undefined ? origin.file : `${origin.file ?? 'line '}${origin.file ? ':' : ''}${origin.line}`;
  const remarks = [arrival.id.name === id.name ? '' : `was ${arrival.id.name}`, place].filter(Boolean);
  return describeId(id) + (remarks.length > 0 ? ` (${remarks.join(', ')})` : '');
}

export function makeResult(severity: Severity, text: string, { at, resource, field, file = resource?.origin.file }: Subject = {}): Result {
  const path = typeof field === 'object' ? formatPath(field) : field;
  const index = textOf(resource?.bookkeeping[FILE_INDEX] ?? resource?.bookkeeping[LEGACY_FILE_INDEX]);
  // A failed run leaves the resource under the id that it came with.
  const id = severity === 'error' ? resource?.arrival.id : resource?.id;
  return {
    severity,
    message: [at?.(), resource && describeResource(resource), path, text].filter(Boolean).join(': '),
    ...(id && { resourceRef: { apiVersion: apiVersionOf(id), kind: id.kind, name: id.name, ...(id.namespace && { namespace: id.namespace }) } }),
    ...(path && { field: { path } }),
    ...(file && { file: { path: file, ...(/^\d+$/.test(index) && { index: Number(index) }) } }),
  };
}

export function fail(text: string, subject?: Subject): KrmReplaceError {
  return new KrmReplaceError([makeResult('error', text, subject)]);
}

export const HIDDEN = '(hidden)';

export interface Remark {
  readonly depth: number;
  readonly tone: 'heading' | 'plain' | 'change' | 'skip';
  readonly text: string;
}

/** What a run has to say: its results and, when asked for, its explanation. */
export class Report {
  private readonly collected: Result[] = [];
  private readonly remarks: Remark[] = [];
  private readonly secrets = new Set<string>();
  /** Undefined unless an explanation is wanted, so that `explain?.(...)` builds no text. */
  readonly explain: ((depth: number, tone: Remark['tone'], text: string) => void) | undefined;

  constructor(explaining = false) {
    this.explain = explaining ? (depth, tone, text) => void this.remarks.push({ depth, tone, text }) : undefined;
  }

  add(severity: Severity, text: string, subject?: Subject): void {
    this.collected.push(makeResult(severity, text, subject));
  }

  /** Takes in the results of a failure. Anything else that was thrown is a fault, and goes on. */
  absorb(error: unknown): void {
    if (!(error instanceof KrmReplaceError)) throw error;
    for (const result of error.results) this.collected.push(result);
  }

  count(severity: Severity): number {
    return this.collected.filter((result) => result.severity === severity).length;
  }

  /** For a secret that has become part of an id, and so turns up wherever the resource is named. */
  hide(secret: string): void {
    if (secret !== '') this.secrets.add(secret);
  }

  redact(text: string): string {
    return [...this.secrets].reduce((redacted, secret) => redacted.replaceAll(secret, HIDDEN), text);
  }

  get results(): readonly Result[] {
    if (this.secrets.size === 0) return this.collected;
    const redacted = (key: string, value: unknown): unknown => (typeof value === 'string' && key !== 'severity' ? this.redact(value) : value);
    return JSON.parse(JSON.stringify(this.collected, redacted)) as Result[];
  }

  get explanation(): readonly Remark[] {
    return this.remarks.map((remark) => ({ ...remark, text: this.redact(remark.text) }));
  }
}
