// A replacement as the step takes it.
import type { Part } from '../../edit/part.js';
import type { Location } from '../../report/report.js';
import type { Source, Template } from '../../sources/source.js';
import type { FieldsTarget } from '../targets.js';

export interface TargetOptions {
  readonly part?: Part;
  readonly encoding?: 'base64' | 'none';
  readonly create?: boolean;
  readonly optional?: boolean;
  readonly key?: boolean;
  readonly type?: 'string' | 'integer' | 'number' | 'boolean' | 'json' | 'yaml';
  readonly mode?: 'replace' | 'merge' | 'patch' | 'append' | 'prepend';
}

export interface ReplacementTarget extends FieldsTarget {
  readonly options: TargetOptions;
}

export interface Replacement {
  readonly at: Location;
  readonly from: Source | Template;
  readonly targets: readonly ReplacementTarget[];
}
