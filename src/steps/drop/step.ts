// Drops whole resources. The references to them are looked for once, after all the steps.
import type { Location } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import type { Scope, Step } from '../step.js';

export interface DropEntry extends Scope {
  readonly at: Location;
}

/** Every entry sees all the resources, so two that overlap are no mistake. */
export function dropStep(entries: readonly DropEntry[]): Step {
  return (run) => {
    const gone = new Map<Resource, undefined>();
    for (const entry of entries) {
      const { at, select, allowEmpty } = entry;
      run.report.explain?.(1, 'plain', at());
      run.forEachTarget(entry, (resource) => {
        run.report.explain?.(3, 'change', 'dropped');
        if (!gone.has(resource)) run.dropped.set(resource, at);
        gone.set(resource, undefined);
      });
      if (!select && !allowEmpty && gone.size > 0 && run.chosenBy({ reject: [] }).every((each) => gone.has(each))) {
        run.report.add('warning', 'reject keeps nothing, so all is dropped; check it, or set allowEmpty: true', { at });
      }
    }
    run.replace(gone, []);
  };
}
