// Runs the config again on its own result, to see which writes it would not find or make in the same way.
import { KrmReplaceError, Report } from '../../report/report.js';
import { isOpening, outerPath, placeAt, routeKey, type Route } from '../../resource/paths/place.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { equal, getIn } from '../../yaml/value.js';
import { runPass, type Pass, type PassSetting } from '../pass.js';
import type { FieldWrite } from './write-log.js';

function asNextInput(resource: Resource): Resource {
  return resource.asRead === resource ? resource : resource.restarted({ written: [], aliases: [] });
}

/** A pass whose messages go nowhere, or why it failed. */
export function trialPass(input: readonly Resource[], setting: PassSetting): Pass | KrmReplaceError {
  try {
    return runPass(input.map(asNextInput), setting, new Report(), true);
  } catch (error) {
    if (error instanceof KrmReplaceError) return error;
    throw error;
  }
}

function sameRoute(a: Route, b: Route): boolean {
  return (
    a.length === b.length &&
    a.every((step, depth) => step === b[depth] || (isOpening(step) && routeKey(a) === routeKey(b)))
  );
}

function isSameWrite(a: FieldWrite, b: FieldWrite | undefined): boolean {
  return a.target === b?.target && a.pieces === b.pieces && sameRoute(a.route, b.route);
}

/** For each write, the same one among those of another pass. */
function counterparts(writes: readonly FieldWrite[], others: readonly FieldWrite[]): (FieldWrite | undefined)[] {
  if (writes.length === others.length && writes.every((write, index) => isSameWrite(write, others[index]))) {
    return [...others];
  }
  const byRoute = new Map<string, FieldWrite[]>();
  for (const other of others) {
    byRoute.set(routeKey(other.route), [...(byRoute.get(routeKey(other.route)) ?? []), other]);
  }
  return writes.map((write) => {
    const candidates = byRoute.get(routeKey(write.route)) ?? [];
    const index = candidates.findIndex((other) => isSameWrite(write, other));
    return index < 0 ? undefined : candidates.splice(index, 1)[0];
  });
}

export interface Rehearsal {
  /** The resources on which the next run would not do just the same, each with the writes that it would not find. */
  readonly unsettled: ReadonlyMap<Origin, readonly FieldWrite[]>;
  readonly next: Pass | KrmReplaceError;
}

/** `result` is the output of `pass` with its records. `isGone` tells the writes that are not meant to be found again. */
export function rehearse(
  pass: Pass,
  result: readonly Resource[],
  setting: PassSetting,
  isGone: (write: FieldWrite) => boolean,
): Rehearsal {
  const next = trialPass(result, setting);
  const unsettled = new Map<Origin, readonly FieldWrite[]>();
  const { log, undone } = pass.writes!;
  if (next instanceof KrmReplaceError) {
    for (const origin of log.resources.keys()) unsettled.set(origin, []);
    return { unsettled, next };
  }
  const again = new Map(next.output.map((resource) => [resource.origin, resource]));
  const edited = ({ writes }: Pass, origin: Origin): number =>
    writes!.undone.get(origin)?.own.filter(({ state }) => state === 'edited').length ?? 0;
  for (const resource of result) {
    const { origin } = resource;
    const [after, nextLog] = [again.get(origin), next.writes!.log.resources.get(origin)];
    if (after && after.asRead === after && !nextLog && !log.resources.has(origin)) continue;
    const writes = log.resources.get(origin)?.writes.filter((write) => !isGone(write)) ?? [];
    const found = counterparts(writes, nextLog?.writes ?? []);
    const isSettled =
      after !== undefined &&
      !nextLog?.failed &&
      found.every(Boolean) &&
      found.length === (nextLog?.writes.length ?? 0) &&
      (undone.size + next.writes!.undone.size === 0 || edited(next, origin) === edited(pass, origin)) &&
      equal(after.object, resource.object);
    const differsAt = ({ route }: FieldWrite): boolean =>
      !equal(getIn(after?.object, outerPath(placeAt(route))), getIn(resource.object, outerPath(placeAt(route))));
    if (!isSettled) {
      unsettled.set(
        origin,
        writes.filter(
          (write, index) => !found[index] || (write.pieces > 0 && found[index].changes && differsAt(write)),
        ),
      );
    }
  }
  return { unsettled, next };
}
