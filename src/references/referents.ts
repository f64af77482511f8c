// Which of its candidates a reference means.
import { affixesOf } from '../resource/kustomize-ids.js';
import { namespaceOrDefault } from '../resource/id.js';
import { describeResource, fail } from '../report/report.js';
import { listSome, showValue } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import type { ReferenceContext } from './context.js';
import { isKnownToKustomize, type Reference } from './reference.js';
import { wasWritten } from './written.js';

export function affixesAgree(a: Resource, b: Resource, emptyMatchesAll: boolean): boolean {
  return (['prefix', 'suffix'] as const).every((operation) => {
    const [shorter, longer] = [affixesOf(a, operation), affixesOf(b, operation)].toSorted(
      (x, y) => x.length - y.length,
    ) as [string[], string[]];
    return shorter.length === 0
      ? emptyMatchesAll || longer.length === 0
      : shorter.every((text, index) => text === longer[longer.length - shorter.length + index]);
  });
}

/** Whether it makes no difference which of them is meant. */
export function agree(candidates: readonly Resource[], { namespace }: Reference): boolean {
  const first = candidates[0]?.id;
  return candidates.every(
    ({ id }) => id.name === first!.name && (namespace === undefined || id.namespace === first!.namespace),
  );
}

/** The candidates that are left after each tie-break. */
export function likeliest(
  candidates: readonly Resource[],
  referrer: Resource,
  reference: Reference,
  run: ReferenceContext,
): readonly Resource[] {
  let left = candidates;
  const prefer = (test: (candidate: Resource) => boolean): void => {
    const kept = agree(left, reference) ? left : left.filter(test);
    if (kept.length > 0) left = kept;
  };
  if (agree(left, reference)) return left;

  const { name, namespace } = reference;
  const firstNamespace = (resource: Resource): string => namespaceOrDefault(resource.ids[0]!);
  // A step writes names as they are by then; the input has them as they were when it came.
  if (wasWritten(referrer, reference)) prefer(({ id }) => id.name === name);
  if (run.underKustomize && isKnownToKustomize(reference)) {
    prefer(({ ids }) => ids.slice(0, -1).some((id) => id.name === name));
  }
  prefer((candidate) => candidate.asRead.id.name === name);
  if (namespace !== undefined) {
    prefer((candidate) => namespaceOrDefault(candidate.asRead.id) === namespace);
    prefer((candidate) => firstNamespace(candidate) === namespace);
  } else if (!run.kinds.isClusterScoped(referrer.id)) {
    prefer((candidate) => firstNamespace(candidate) === firstNamespace(referrer));
  }
  if (!left.some(({ id }) => id.name === name)) {
    prefer((candidate) => affixesAgree(candidate, referrer, true));
    prefer((candidate) => affixesAgree(candidate, referrer, false));
  }
  return left;
}

/** A known field that would dangle whichever is meant is an error. Any other reference stays as it is. */
export function reportAmbiguity(
  candidates: readonly Resource[],
  referrer: Resource,
  reference: Reference,
  { report }: ReferenceContext,
): void {
  const renamedNow = candidates.some((each) => each.id.name !== each.asRead.id.name);
  const stays = candidates.some(({ id }) => id.name === reference.name);
  const subject = { resource: referrer, field: reference.path };
  const doubt = `${showValue(reference.name)} could mean ${listSome(candidates, describeResource)}`;
  if (
    !stays &&
    reference.rule === 'table' &&
    (renamedNow || candidates.some((candidate) => affixesAgree(candidate, referrer, false)))
  ) {
    throw fail(`${doubt}; write the new name of the one that is meant, or rename them alike`, subject);
  }
  if (renamedNow || !stays) report.add('warning', `${doubt}, so it is left as it is`, subject);
}
