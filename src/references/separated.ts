// References that look only in their own namespace, and so cannot follow a move.
import { namespaceOrDefault } from '../resource/id.js';
import { describeResource } from '../report/report.js';
import { showValue } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import type { Candidates } from './candidates.js';
import type { ReferenceContext } from './context.js';
import { namesNamespace, type Reference } from './reference.js';

/** Warns if the referrer and its referent were in one namespace, and a move has parted them. */
export function warnIfSeparated(
  referrer: Resource,
  reference: Reference,
  candidates: Candidates,
  { report, kinds }: ReferenceContext,
): void {
  if (reference.namespace !== undefined || namesNamespace(reference) || kinds.isClusterScoped(referrer.id)) return;
  const home = namespaceOrDefault(referrer.asRead.id);
  const referent = candidates
    .reachable(referrer, { ...reference, namespace: home })
    .find((each) => namespaceOrDefault(each.asRead.id) === home);
  if (!referent || candidates.reachable(referrer, reference).length > 0) return;
  // These have a warning of their own.
  if (candidates.reachableIfUnsetFits(referrer, reference).some(({ id }) => id.name !== reference.name)) return;
  report.add(
    'warning',
    `${showValue(reference.name)} meant ${describeResource(referent)}, which is no longer in this resource's namespace, and this field names no other; move both, copy it with propagate, or list the field in ignoreReferences`,
    { resource: referrer, field: reference.path },
  );
}
