import type { Location } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import type { Scope } from '../step.js';

export const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems', 'minProperties'] as const;
export const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems', 'maxProperties'] as const;
export const VALIDATIONS = [
  'scope',
  'kind',
  'existingFieldRemoval',
  'storedVersionRemoval',
  'type',
  'description',
  'default',
  'enum',
  'required',
  'pattern',
  'nullable',
  ...LOWER_BOUNDS,
  ...UPPER_BOUNDS,
] as const;
export const ENFORCEMENTS = ['Error', 'Warn', 'None'] as const;

export type ValidationName = (typeof VALIDATIONS)[number];
export type Enforcement = (typeof ENFORCEMENTS)[number];

export interface Validation {
  readonly enforcement: Enforcement;
  readonly allowsAddition: boolean;
  readonly allowsRemoval: boolean;
}

/** The validations that a config lists; the others have their defaults. */
export type Validations = ReadonlyMap<ValidationName, Validation>;

export const IGNORE_KEYS = ['crd', 'version', 'path', 'validation'] as const;

/** Globs for findings that are known and accepted. A key that is left out matches all. */
export interface IgnoreEntry extends Partial<Record<(typeof IGNORE_KEYS)[number], string>> {
  readonly at: Location;
}

export interface CheckCrdsOptions {
  readonly at: Location;
  readonly baseline: readonly Resource[];
  readonly validations: Validations;
  readonly unhandledEnforcement: Enforcement;
  readonly trustsWebhooks: boolean;
  readonly comparesServedVersions: boolean;
  readonly ignore: readonly IgnoreEntry[];
  readonly scope: Scope;
}

export interface Finding {
  readonly validation: ValidationName | 'unhandled';
  /** One version, or `v1beta1 -> v1` for two that are served side by side. */
  readonly version?: string;
  readonly betweenVersions?: true;
  /** `^` is the root of the schema. */
  readonly path: string;
  readonly text: string;
}
