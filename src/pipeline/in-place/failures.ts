// Why a run in place fails when no record can make the next run do the same.
import { fail, KrmReplaceError, showError } from '../../report/report.js';
import { placeAt } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { changedPaths } from '../../yaml/value.js';
import type { Rehearsal } from './rehearse.js';

export function notRepeatable(result: readonly Resource[], { unsettled, next }: Rehearsal): KrmReplaceError {
  const advice =
    'The history may hold no secret, so match a literal placeholder or the place itself, and read no field that the same run overwrites';
  if (next instanceof KrmReplaceError) {
    return fail(`a second run on this output would fail: ${showError(next)}. ${advice}`);
  }
  const resource = result.find(({ origin }) => unsettled.has(origin))!;
  const [write] = unsettled.get(resource.origin)!;
  const [changed] = changedPaths(resource.object, next.output.find(({ origin }) => origin === resource.origin)?.object);
  return fail(`a second run would not write this field in the same way, and no record can make it. ${advice}`, {
    resource,
    field: changed ?? (write && placeAt(write.route).path),
  });
}

export function disturbsEarlier(change: Resource | KrmReplaceError): KrmReplaceError {
  const text = 'an earlier config of the pipeline would see what this one wrote, and on its next run';
  const advice = 'The history may hold no secret, so write to a field that the earlier config does not read';
  return change instanceof KrmReplaceError
    ? fail(`${text} fail: ${showError(change)}. ${advice}`)
    : fail(`${text} change this resource. ${advice}`, { resource: change });
}
