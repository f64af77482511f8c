import type { Workspace } from '../edit/workspace.js';
import type { Scope } from '../select/scope.js';
import type { SourceReader } from '../sources/read.js';

export type { Scope };

/** In a kustomize build: how its files write a field that has this text. */
export type QuotesInFiles = (text: string) => 'quoted' | 'plain' | 'both' | 'unknown';

/** What a step may see and do. */
export type Run = Pick<
  Workspace,
  | 'report'
  | 'kinds'
  | 'context'
  | 'resources'
  | 'catalog'
  | 'dropped'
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
> & { readonly sources: SourceReader; readonly quotesInFiles?: QuotesInFiles };

export type Step = (run: Run) => void;
