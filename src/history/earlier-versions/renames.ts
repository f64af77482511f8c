// The ids that a resource had, from its stored renames.
import type { Id } from '../../resource/id.js';
import type { Author, StoredHistory, StoredRename } from './annotation.js';

export interface IdChange extends Author {
  readonly from: Id;
  readonly to: Id;
}

export type Rename = StoredRename & IdChange;

export function fieldOf({ operation }: StoredRename): 'name' | 'namespace' | 'kind' {
  return operation === 'prefix' || operation === 'suffix' ? 'name' : operation;
}

function idAfter(id: Id, rename: StoredRename): Id {
  const { operation, text } = rename;
  const value = operation === 'prefix' ? text + id.name : operation === 'suffix' ? id.name + text : text;
  return { ...id, [fieldOf(rename)]: value };
}

/** Undefined if the value does not show the rename. `stored` is what the history says that it was. */
function valueBefore(value: string, { operation, text }: StoredRename, stored: string): string | undefined {
  if (operation === 'prefix') return value.startsWith(text) ? value.slice(text.length) : undefined;
  if (operation === 'suffix') return value.endsWith(text) ? value.slice(0, value.length - text.length) : undefined;
  return value === text ? stored : undefined;
}

/**
 * The renames that lead to `id`, oldest first. They are worked out from the end, so that `dev-web` copied as `dev-api`
 * was `api`. A field that was edited in another way is in `edited`, and its earlier renames are left out.
 */
export function renamesLeadingTo(id: Id, history: StoredHistory): { renames: Rename[]; edited: Set<string> } {
  const storedIds = [history.original];
  for (const rename of history.renames) storedIds.push(idAfter(storedIds.at(-1)!, rename));
  const renames: Rename[] = [];
  const edited = new Set<string>();
  for (const [index, rename] of [...history.renames.entries()].toReversed()) {
    const [field, to] = [fieldOf(rename), renames[0]?.from ?? id];
    const value = edited.has(field) ? undefined : valueBefore(to[field], rename, storedIds[index]![field]);
    if (value === undefined) edited.add(field);
    else renames.unshift({ ...rename, from: { ...to, [field]: value }, to });
  }
  return { renames, edited };
}
