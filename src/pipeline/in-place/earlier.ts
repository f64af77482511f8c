// The next run of a pipeline starts with its first config, which will see what this one has written.
import { KrmReplaceError } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { equal } from '../../yaml/value.js';
import type { PassSetting } from '../pass.js';
import { Authorship } from './authorship.js';
import { trialPass } from './rehearse.js';
import type { WriteLog } from './write-log.js';

interface Round {
  /** What the configs' sources read. */
  readonly reads: WriteLog['reads'];
  /** The first resource that came out changed, or why a config failed. */
  readonly change: Resource | KrmReplaceError | undefined;
}

function round(start: readonly Resource[], settings: readonly PassSetting[]): Round {
  const reads: WriteLog['reads'][] = [];
  let resources = start;
  for (const setting of settings) {
    const pass = trialPass(resources, setting);
    if (pass instanceof KrmReplaceError) return { reads: reads.flat(), change: pass };
    reads.push(pass.writes!.log.reads);
    resources = pass.output;
  }
  const after = new Map(resources.map((resource) => [resource.origin, resource]));
  return { reads: reads.flat(), change: start.find(({ origin, object }) => !equal(object, after.get(origin)?.object)) };
}

/** Undefined if the pipeline, up to this config, leaves `result` as it is. */
export function disturbanceOfEarlier(
  input: readonly Resource[],
  result: readonly Resource[],
  setting: PassSetting,
): { reads: Round['reads']; change: Resource | KrmReplaceError } | undefined {
  const { host, authorship } = setting;
  const earlier = authorship.earlierPlans.map((plan) => ({
    plan,
    host,
    logs: true,
    authorship: new Authorship(plan, host),
  }));
  if (earlier.length === 0) return undefined;
  const { change } = round(result, [...earlier, setting]);
  if (!change) return undefined;
  // If they would change this config's input too, they have not just run on it, and say nothing about its writes.
  const before = round(input, earlier);
  return before.change ? undefined : { reads: before.reads, change };
}
