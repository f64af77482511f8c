// A replacement as the step takes it: parsed, and with files and variables already read.
import type { FieldPath } from '../../resource/paths/field-path.js';
import type { Regex } from '../../resource/text/regex.js';
import type { Location } from '../../resource/messages/report.js';
import type { Resource } from '../../resource/resource.js';
import type { Selector } from '../../resource/selectors/selector.js';
import type { Value } from '../../yaml/value.js';
import type { Scope } from '../step.js';

/** A value on its way from a source to the targets. */
export interface Payload {
  /** Undefined for bytes that are not text. */
  readonly value: Value | undefined;
  /** Exactly what a file or a base64 field held. */
  readonly bytes?: Uint8Array;
  readonly secret?: boolean;
  /** Set where nothing says whether the value is base64 already. */
  readonly plainFrom?: 'env' | 'file' | 'template';
  /** It passed through kustomize's reading of the config, which turns 1.10 into 1.1. */
  readonly normalised?: boolean;
  /** What an earlier run may have written instead, before the config's renames were changed. */
  readonly formers?: readonly string[];
  /** A file of one line, less its line break. */
  readonly line?: string;
  /** It is from a Secret's data, and the source does not say whether it is meant to stay base64. */
  readonly undecoded?: boolean;
  /** It is the name of this resource, which kustomize has yet to give a hash suffix. */
  readonly hashed?: Resource;
}

export type Part = { readonly delimiter: string; readonly index: number } | { readonly pattern: Regex };

export interface Options {
  readonly part?: Part;
  readonly encoding?: 'base64' | 'none';
  readonly create?: boolean;
  readonly optional?: boolean;
  readonly type?: 'string' | 'integer' | 'number' | 'boolean' | 'json' | 'yaml';
  readonly mode?: 'replace' | 'merge' | 'append';
}

interface SourceBase {
  readonly at: Location;
  readonly options: Options;
  readonly fallback?: Payload;
}

export interface FieldSource extends SourceBase {
  readonly selector: Selector;
  readonly path: FieldPath;
}

/** `sourceValue`, `env` or `file`. */
export interface GivenSource extends SourceBase {
  readonly title: string;
  readonly payload: Payload | undefined;
  /** A field of the JSON or YAML that it holds. */
  readonly path?: FieldPath;
}

export type Source = FieldSource | GivenSource;

export interface Template {
  readonly sources: ReadonlyMap<string, Source>;
  /** Literal text and the names of sources, in turn. */
  readonly pieces: readonly string[];
}

export interface Target extends Scope {
  readonly at: Location;
  readonly select: Selector;
  readonly paths: readonly FieldPath[];
  readonly options: Options;
}

export interface Replacement {
  readonly at: Location;
  readonly from: Source | Template;
  readonly targets: readonly Target[];
}
