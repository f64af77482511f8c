import type { Kinds } from '../kubernetes/kinds.js';
import type { ReferenceTable } from '../kubernetes/reference-table.js';
import type { Report } from '../report/report.js';
import type { IgnoredReferences } from './ignored.js';

/** What resolving references needs of a run. */
export interface ReferenceContext {
  readonly report: Report;
  readonly kinds: Kinds;
  readonly references: ReferenceTable;
  readonly ignoreReferences?: readonly IgnoredReferences[];
  /** No later run will see what references said at first, so that need not be worked out. */
  readonly forgetsOriginals?: boolean;
  /** kustomize will fix the references that it knows, and add hash suffixes, after we are done. */
  readonly underKustomize: boolean;
}
