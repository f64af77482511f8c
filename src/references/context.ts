import type { Kinds } from '../kubernetes/kinds.js';
import type { ReferenceTable } from '../kubernetes/reference-table.js';
import type { Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import type { Path } from '../yaml/value.js';
import type { ListedEntry } from './listed.js';

/** What resolving references needs of a run. */
export interface ReferenceContext {
  readonly report: Report;
  readonly kinds: Kinds;
  readonly references: ReferenceTable;
  readonly ignoreReferences?: readonly ListedEntry[];
  readonly followReferences?: readonly ListedEntry[];
  /** After a kustomize build, references follow its renames and hashes too. */
  readonly followKustomize?: boolean;
  /** Told of each field that follows, and of the resource that it names, or else the old namespace. */
  readonly onFollow?: (referrer: Resource, path: Path, referent: Resource | string) => void;
  /** kustomize will fix the references that it knows, and add hash suffixes, after we are done. */
  readonly underKustomize: boolean;
}
