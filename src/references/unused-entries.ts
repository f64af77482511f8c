// An entry of `ignoreReferences` or `followReferences` with a slip in it would silently do nothing.
import { FieldWalk } from '../select/field-walk.js';
import type { Resource } from '../resource/resource.js';
import { Catalog } from '../select/catalog.js';
import { checkScope } from '../select/hints.js';
import { matchingId } from '../select/selector.js';
import type { ReferenceContext } from './context.js';

export function warnOfUnusedEntries(resources: readonly Resource[], run: ReferenceContext): void {
  warnOfUnused('ignoreReferences', resources, run);
  warnOfUnused('followReferences', resources, run);
}

function warnOfUnused(
  key: 'ignoreReferences' | 'followReferences',
  resources: readonly Resource[],
  run: ReferenceContext,
): void {
  for (const [index, { select, paths }] of (run[key] ?? []).entries()) {
    const selected = select ? resources.filter((each) => matchingId(select, each, run.kinds)) : resources;
    const hasField = ({ object }: Resource): boolean =>
      !paths || paths.some((path) => new FieldWalk(object, path, {}).found.length > 0);
    if (selected.length === 0) checkScope(new Catalog(resources), { select, reject: [] }, [], run);
    else if (!selected.some((each) => hasField(each) || hasField(each.asRead))) {
      run.report.add('warning', `the fieldPaths of entry ${index + 1} of ${key} match no field`, { at: select?.at });
    }
  }
}
