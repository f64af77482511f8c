// A replacement as the step takes it.
import type { Target } from '../../edit/journal.js';
import type { Part } from '../../edit/part.js';
import type { Location } from '../../resource/messages/report.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import type { Selector } from '../../resource/selectors/selector.js';
import type { Source, Template } from '../../sources/source.js';
import type { Scope } from '../step.js';

export interface TargetOptions {
  readonly part?: Part;
  readonly encoding?: 'base64' | 'none';
  readonly create?: boolean;
  readonly optional?: boolean;
  readonly type?: 'string' | 'integer' | 'number' | 'boolean' | 'json' | 'yaml';
  readonly mode?: 'replace' | 'merge' | 'append';
}

export interface ReplacementTarget extends Target, Scope {
  readonly select: Selector;
  readonly paths: readonly FieldPath[];
  readonly options: TargetOptions;
}

export interface Replacement {
  readonly at: Location;
  readonly from: Source | Template;
  readonly targets: readonly ReplacementTarget[];
}
