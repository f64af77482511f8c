import type { Workspace } from '../edit/workspace.js';
import type { Scope } from '../resource/selectors/scope.js';
import type { ReadValue } from '../sources/read.js';

export type { Scope };

/** What a step may see and do. */
export type Run = Pick<
  Workspace,
  | 'report'
  | 'kinds'
  | 'resources'
  | 'versionOf'
  | 'forEachInScope'
  | 'forEachTarget'
  | 'resolved'
  | 'dataUsedBy'
  | 'edit'
  | 'rename'
  | 'replace'
  | 'setAside'
  | 'bringBack'
> & {
  /** Reads a source or a template. `targets` are where its value will go. Undefined if it is optional and absent. */
  readonly read: ReadValue;
};

export type Step = (run: Run) => void;
