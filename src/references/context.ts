import type { Kinds } from '../kubernetes/kinds.js';
import type { ReferenceTable } from '../kubernetes/reference-table.js';
import type { Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import type { Path } from '../yaml/value.js';
import type { IgnoredReferences } from './ignored.js';

/** What resolving references needs of a run. */
export interface ReferenceContext {
  readonly report: Report;
  readonly kinds: Kinds;
  readonly references: ReferenceTable;
  readonly ignoreReferences?: readonly IgnoredReferences[];
  readonly followReferences?: readonly IgnoredReferences[];
  /** After a kustomize build, references follow its renames and hashes too. */
  readonly followKustomize?: boolean;
  /** Told of each field that follows, and of the resource that it names, or else the old namespace. */
  readonly onFollow?: (referrer: Resource, path: Path, referent: Resource | string) => void;
  /** No later run will see what references said at first, so that need not be worked out. */
  readonly forgetsOriginals?: boolean;
  /** kustomize will fix the references that it knows, and add hash suffixes, after we are done. */
  readonly underKustomize: boolean;
}
