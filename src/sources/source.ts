// Where a value comes from, as the config says it.
import type { Carried } from '../edit/target.js';
import type { Part } from '../edit/part.js';
import type { Location, Report } from '../report/report.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import type { Selector } from '../select/selector.js';
import type { Mapping, Value } from '../yaml/value.js';
import type { Filter } from './filters.js';

/** A value on its way from a source to the targets. */
export interface Payload extends Carried {
  /** Undefined for bytes that are not text. */
  readonly value: Value | undefined;
  /** Exactly what a file or a base64 field held. */
  readonly bytes?: Uint8Array;
  /** Set where nothing says whether the value is base64 already. */
  readonly plainFrom?: 'env' | 'file' | 'values' | 'template';
  /** A file of one line, less its line break. */
  readonly line?: string;
  /** It is from a Secret's data, and the source does not say whether it is meant to stay base64. */
  readonly undecoded?: boolean;
}

export interface SourceOptions {
  readonly part?: Part;
  readonly encoding?: 'base64' | 'none';
  /** The text is read as a map or a list. */
  readonly format?: 'yaml';
  /** Applied last. */
  readonly filters?: readonly Filter[];
  /** If it is absent, nothing is written. */
  readonly optional?: boolean;
}

interface SourceBase {
  readonly at: Location;
  readonly options: SourceOptions;
  readonly fallback?: Payload;
  /** Overrides the rules for what is secret. */
  readonly secret?: boolean;
}

/** A field of one resource. */
export interface FieldSource extends SourceBase {
  /** `self` is each target resource in turn. */
  readonly selector: Selector | Resource | 'self';
  readonly path: FieldPath;
}

/** `sourceValue`, `env`, `file` or `values`. */
export interface ExternalSource extends SourceBase {
  readonly title: string;
  /** Reads it, when the run first needs it. Undefined if it is absent. */
  readonly load: (values: Mapping, report: Report) => Payload | undefined;
  /** A field of the JSON or YAML that it holds. */
  readonly path?: FieldPath;
}

export type Source = FieldSource | ExternalSource;

export interface Template {
  readonly sources: ReadonlyMap<string, Source>;
  /** Literal text and the names of sources, in turn. */
  readonly pieces: readonly string[];
}

export function usesSelf(from: Source | Template): boolean {
  return 'pieces' in from ? [...from.sources.values()].some(usesSelf) : 'selector' in from && from.selector === 'self';
}
