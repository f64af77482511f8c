// The keys and scalars of a resource, for steps that look at all its text.
import { ALIAS, SCALAR } from '../yaml/tree.js';
import { isCollection, isList, type Key, type Path, type Value } from '../yaml/value.js';
import { Item } from './document.js';
import type { Resource } from './resource.js';

export interface FoundText {
  readonly path: Path;
  readonly text: string;
  /** It is the key at the end of the path, and not that field's value. */
  readonly isKey: boolean;
}

/** The keys and strings at or below `path` that meet the test. A key comes after all that lies below it. */
export function stringsIn(root: Value, test: (text: string) => boolean, start: Path = []): FoundText[] {
  const found: FoundText[] = [];
  const path: Key[] = [...start];
  const visit = (value: Value): void => {
    if (typeof value === 'string' && test(value)) found.push({ path: [...path], text: value, isKey: false });
    if (!isCollection(value)) return;
    for (const key of isList(value) ? value.keys() : Object.keys(value)) {
      path.push(key);
      visit((value as Record<Key, Value>)[key]!);
      if (typeof key === 'string' && test(key)) found.push({ path: [...path], text: key, isKey: true });
      path.pop();
    }
  };
  visit(root);
  return found;
}

/** False only if no key or scalar of the resource meets the test. One that is still as it was read is not built for this. */
export function mayHaveText(resource: Resource, test: (text: string) => boolean): boolean {
  const { origin } = resource;
  if (!resource.pristine || !(origin instanceof Item)) return true;
  const { tree } = origin;
  for (let node = origin.node, end = tree.next(node); node < end; node++) {
    const type = tree.type(node);
    if (type === ALIAS || (type === SCALAR && test(tree.scalarText(node)))) return true;
  }
  return false;
}
