// Whether a config needs a history, or is an ordinary edit: one that only overwrites what it finds, and would find the
// same places again.
import type { Usage } from '../../edit/usage.js';
import type { Change } from '../../history/entries/compare.js';
import { isOfId } from '../../history/entries/conceal.js';
import { groupBy } from '../../history/entries/groups.js';
import { mapScalars } from '../../history/entries/marks.js';
import type { ConfigOrder } from '../../history/order.js';
import type { Recorded } from '../../history/read.js';
import type { Report } from '../../report/report.js';
import { unlessFailing } from '../../report/report.js';
import { ANNOTATIONS, LABELS } from '../../resource/id.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import type { Resource } from '../../resource/resource.js';
import { isSecretField } from '../../secrets/secret-fields.js';
import type { Secrets } from '../../secrets/secrets.js';
import { typeOf } from '../../yaml/scalar.js';
import { equal, isScalar, startsWith, textOf, type Key, type Path, type Value } from '../../yaml/value.js';
import { runPass, type Job, type Pass } from '../pass.js';
import type { Plan } from '../plan.js';
import { silent } from './rerun.js';

/** What can be told before the config runs. */
export function alwaysNeedsHistory(plan: Plan, order: ConfigOrder, input: readonly Recorded[]): boolean {
  const hasOwnOrLater = ({ resource, configs }: Recorded): boolean =>
    configs.some((config) => order.relationOf(config, resource) !== 'unordered');
  return (
    plan.steps.some(({ effect, phase }) => effect !== 'overwrites' && phase !== 'check') ||
    plan.hasOptionalSource ||
    order.identity.after.length > 0 ||
    order.pipeline.followsAnother ||
    input.some(hasOwnOrLater)
  );
}

function overlap(a: Path, b: Path): boolean {
  return startsWith(a, b) || startsWith(b, a);
}

export function writesWhatItUses({ output, usage }: Pass, { selectors }: Plan): boolean {
  const selected = selectors.flatMap(({ labels = [], annotations = [] }) => [
    ...labels.map(({ key }) => [...LABELS, key]),
    ...annotations.map(({ key }) => [...ANNOTATIONS, key]),
  ]);
  const selectedByName = new Set(selectors.flatMap(({ fields = [] }) => fields.map(({ path }) => lastKeyOf(path))));
  const matched = matchedKeys(usage);
  const reads = groupBy(usage.reads, ({ origin }) => origin);
  return output.some(({ origin, written }) =>
    written.some(
      (path) =>
        isOfId({ path }) ||
        selected.some((each) => overlap(each, path)) ||
        selectedByName.has(path.at(-1)) ||
        (typeof path.at(-2) === 'number' && matched.has(path.at(-1))) ||
        reads.get(origin)?.some((read) => overlap(read.path, path)),
    ),
  );
}

function lastKeyOf({ segments }: FieldPath): Key | undefined {
  return segments.findLast((segment) => segment.type === 'key')?.key;
}

/** The keys by which paths choose list items, as `name` in `[name=web]`. */
function matchedKeys({ paths }: Usage): Set<Key | undefined> {
  return new Set(
    [...paths].flatMap(({ segments }) => segments.flatMap((segment) => (segment.type === 'match' ? segment.key : []))),
  );
}

/** A field takes the type of what stands in it, so the next value would not get the type that a fresh run gives it. */
export function changesType({ was, now }: Change): boolean {
  return (
    was !== undefined &&
    now !== undefined &&
    (isScalar(was) && isScalar(now) ? typeOf(was) !== typeOf(now) : isScalar(was) !== isScalar(now) || was === null)
  );
}

/** Outside a Secret. */
export function writesSecret(change: Change, resource: Resource, secrets: Secrets): boolean {
  const { path, now = null } = change;
  let isFound = false;
  mapScalars(
    isSecretField(resource.object, path) ? null : now,
    (scalar: Value) => (isFound ||= secrets.findAt(textOf(scalar), path).some(({ moved }) => moved)),
  );
  return isFound;
}

/** The first of `watched` in which a second pass, over `input`, would not make the same writes. */
export function firstNotRepeated(
  input: readonly Resource[],
  watched: readonly Resource[],
  job: Job,
  report: Report,
): Resource | undefined {
  const again = input.map((resource) =>
    resource.pristine ? resource : resource.restarted({ renames: [], written: [] }),
  );
  const second = unlessFailing(() => runPass(again, job, silent(report)));
  const results = new Map(second?.output.map((resource) => [resource.origin, resource]));
  return watched.find((resource) => {
    const result = results.get(resource.origin);
    if (!result || (result.pristine && resource.pristine)) return !result;
    return !equal(result.written as Value, resource.written as Value) || !equal(result.object, resource.object);
  });
}
