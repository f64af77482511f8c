import type { Mapping, Path } from '../yaml/value.js';
import { fileIndexIn } from '../resource/bookkeeping.js';
import { apiVersionOf, describeId, type Id } from '../resource/id.js';
import { formatPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import { explanationOf, type Remark } from './explanation.js';
import { mark, render } from './marks.js';
import { secretDepth } from '../secrets/secret-fields.js';
import { Secrets } from '../secrets/secrets.js';
import { showText } from './wording.js';

export type { Remark } from './explanation.js';
export { HIDDEN } from '../secrets/secrets.js';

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

/** A result as the user gets it. */
export function renderResult(result: Result, secrets?: Secrets): Result {
  const { message, resourceRef: ref, field } = result;
  const rendered = (text: string): string => render(text, { secrets });
  return {
    ...result,
    message: rendered(message),
    ...(ref && {
      resourceRef: { ...ref, name: rendered(ref.name), ...(ref.namespace && { namespace: rendered(ref.namespace) }) },
    }),
    ...(field && { field: { path: rendered(field.path) } }),
  };
}

function errorsIn(results: readonly Result[]): string {
  return results.flatMap(({ severity, message }) => (severity === 'error' ? [message] : [])).join('\n');
}

const UNRENDERED = new WeakMap<KrmReplaceError, readonly Result[]>();

/** Something that the user can mend, as opposed to a fault of ours. */
export class KrmReplaceError extends Error {
  override readonly name: string = 'KrmReplaceError';
  readonly results: readonly Result[];

  /** `secrets` is for an error that goes to the user without passing through a report. */
  constructor(results: readonly Result[], secrets?: Secrets) {
    const rendered = results.map((result) => renderResult(result, secrets));
    super(errorsIn(rendered));
    this.results = rendered;
    UNRENDERED.set(this, results);
  }
}

/** `describeId` for messages. */
export function showId({ kind, name, namespace }: Pick<Id, 'kind' | 'name' | 'namespace'>): string {
  return describeId({ kind, name: showText(name), namespace: showText(namespace) });
}

/** `formatPath` for messages. Given the object, it leaves out the keys inside a Secret's value, which are part of it. */
export function showPath(path: Path, object?: Mapping): string {
  const depth = object ? secretDepth(object, path) : -1;
  const shown = depth < 0 ? path : path.slice(0, depth + 2);
  return shown.map((key) => mark('key', formatPath([key]))).join('.') + (shown.length < path.length ? ' (inside)' : '');
}

/** By its present id, and by where and under which name it stands in the input. */
export function describeResource({ id, asRead, origin }: Resource): string {
  const place =
    origin.line === undefined ? origin.file : `${origin.file ?? 'line '}${origin.file ? ':' : ''}${origin.line}`;
  const remarks = [asRead.id.name === id.name ? '' : `was ${showText(asRead.id.name)}`, place].filter(Boolean);
  // A document that is no resource, such as Helm values, has no kind.
  const title = id.kind === '' ? 'document' : showId(id);
  return title + (remarks.length > 0 ? ` (${remarks.join(', ')})` : '');
}

/** Not yet fit to show: a report, an error or `renderResult` finishes it. */
export function makeResult(
  severity: Severity,
  text: string,
  { at, resource, field, file = resource?.origin.file }: Subject = {},
): Result {
  const path = typeof field === 'object' ? showPath(field, resource?.object) : field && mark('key', field);
  const index = resource ? fileIndexIn(resource.bookkeeping) : '';
  // A failed run leaves the resource under the id that it came with.
  const id = severity === 'error' ? resource?.asRead.id : resource?.id;
  return {
    severity,
    message: [at?.(), resource && describeResource(resource), path, text].filter(Boolean).join(': '),
    ...(id && {
      resourceRef: {
        apiVersion: apiVersionOf(id),
        kind: id.kind,
        name: showText(id.name),
        ...(id.namespace && { namespace: showText(id.namespace) }),
      },
    }),
    ...(path && { field: { path } }),
    ...(file && { file: { path: file, ...(/^\d+$/.test(index) && { index: Number(index) }) } }),
  };
}

export function fail(text: string, subject?: Subject): KrmReplaceError {
  return new KrmReplaceError([makeResult('error', text, subject)]);
}

/** Undefined if the work fails for a reason that the user can mend. A fault of ours goes on. */
export function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof KrmReplaceError) return undefined;
    throw error;
  }
}

/** What a run has to say: its results and, when asked for, its explanation. */
export class Report {
  /** By message, so that each is said once. */
  private readonly collected = new Map<string, Result>();
  private readonly counts = { error: 0, warning: 0, info: 0 };
  private readonly remarks: Remark[] = [];
  private readonly routine: (() => Result)[] = [];
  private config: string | undefined;
  /** Undefined unless an explanation is wanted, so that `explain?.(...)` builds no text. */
  readonly explain: ((depth: number, tone: Remark['tone'], text: string) => void) | undefined;

  /** A text for `explaining` keeps only the remarks about what contains it. */
  constructor(
    private readonly explaining: boolean | string = false,
    readonly secrets = new Secrets(),
    /** The paths of the values that the configs have read. */
    readonly valuesRead = new Set<string>(),
  ) {
    this.explain =
      explaining === false
        ? undefined
        : (depth, tone, text) =>
            void this.remarks.push({ depth, tone, text: tone === 'heading' ? this.withConfig(text) : text });
  }

  /** A report for work that may be done again. It says nothing until it is adopted. */
  draft(): Report {
    return new Report(this.explaining, this.secrets, this.valuesRead);
  }

  adopt(draft: Report): void {
    for (const result of draft.collected.values()) this.collect(result);
    for (const result of draft.routine) this.routine.push(result);
    for (const remark of draft.remarks) this.remarks.push(remark);
  }

  /** The messages and headings that follow belong to this config, and will name it. */
  nameConfig(name: string | undefined): void {
    this.config = name;
  }

  add(severity: Severity, text: string, subject?: Subject): void {
    this.collect(makeResult(severity, text, subject));
  }

  /** For a routine result, which only a ResourceList carries. It is worded only if one does. */
  tellHost(result: () => Result): void {
    this.routine.push(result);
  }

  get hostResults(): readonly Result[] {
    const routine = this.counts.error > 0 ? [] : this.routine;
    return [...routine.map((result) => renderResult(result(), this.secrets)), ...this.results];
  }

  /** Takes in the results of a failure. Anything else that was thrown is a fault, and goes on. */
  absorb(error: unknown): void {
    if (!(error instanceof KrmReplaceError)) throw error;
    for (const result of UNRENDERED.get(error)!) this.collect(result);
  }

  count(severity: Severity): number {
    return this.counts[severity];
  }

  get results(): readonly Result[] {
    return [...this.collected.values()].map((result) => renderResult(result, this.secrets));
  }

  get explanation(): readonly Remark[] {
    return explanationOf(this.remarks, this.secrets, typeof this.explaining === 'string' ? this.explaining : '');
  }

  private withConfig(text: string): string {
    return this.config === undefined || text.startsWith(`${this.config}:`) ? text : `${this.config}: ${text}`;
  }

  private collect(result: Result): void {
    const message = this.withConfig(result.message);
    if (!this.collected.has(message)) this.counts[result.severity]++;
    this.collected.set(message, { ...result, message });
  }
}
