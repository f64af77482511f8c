import { rename, type Rename } from '../resource/rename.js';
import { isNamespace, NAMESPACE } from '../resource/id.js';
import { describeResource } from '../report/report.js';
import { showText } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import { startsWith } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { ListedFields } from './listed.js';

/** What is in a Namespace that a replacement has renamed moves with it, as a rename of the same config. */
export function moveNamespaceContents(resources: readonly Resource[], run: ReferenceContext): readonly Resource[] {
  const renamed = new Map<string, Rename>();
  for (const { id, renames } of resources) {
    for (const each of isNamespace(id) ? renames : []) {
      if (each.byReplacement && each.operation === 'name') renamed.set(each.from.name, { ...each, text: id.name });
    }
  }
  if (renamed.size === 0) return resources;
  // A namesake that was not renamed keeps the namespace there.
  for (const { id, renames } of resources) {
    if (isNamespace(id) && (!renames.some((each) => each.byReplacement) || renamed.get(id.name)?.text === id.name)) {
      renamed.delete(id.name);
    }
  }
  run.report.explain?.(0, 'heading', 'contents of renamed Namespaces');
  return resources.map((resource) => {
    const { id, placement, written } = resource;
    const change = renamed.get(id.namespace);
    if (!change || placement.locked || run.kinds.isClusterScoped(id)) return resource;
    const isIgnored = new ListedFields(resource, run.ignoreReferences, run.kinds).has({ path: NAMESPACE });
    if (isIgnored || written.some((path) => startsWith(NAMESPACE, path))) return resource;
    const moved = rename(resource, { ...change, operation: 'namespace' });
    run.report.explain?.(
      1,
      'change',
      `${describeResource(resource)} → ${showText(change.text)} (a namespace that is gone)`,
    );
    return moved;
  });
}
