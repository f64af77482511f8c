import type { Workspace } from '../edit/workspace.js';
import type { Scope } from '../select/scope.js';
import type { SourceReader } from '../sources/read.js';

export type { Scope };

/** What a step may see and do. */
export type Run = Pick<
  Workspace,
  | 'report'
  | 'kinds'
  | 'context'
  | 'resources'
  | 'versionOf'
  | 'forEachInScope'
  | 'forEachTarget'
  | 'chosenBy'
  | 'resolved'
  | 'dataUsedBy'
  | 'edit'
  | 'rename'
  | 'replace'
  | 'setAside'
  | 'bringBack'
> & { readonly sources: SourceReader };

export type Step = (run: Run) => void;
