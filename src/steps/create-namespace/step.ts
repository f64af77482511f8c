import { showId } from '../../report/report.js';
import { idOf, isNamespace } from '../../resource/id.js';
import { madeOrigin } from '../../resource/origins.js';
import { Resource } from '../../resource/resource.js';
import type { Step } from '../step.js';

/** Runs after the move, which has given the name to a Namespace that the input had. */
export function createNamespaceStep(name: string): Step {
  return (run) => {
    const object = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
    const id = idOf(object);
    const isThere = run.resources.some((each) => isNamespace(each.id) && each.id.name === name);
    const first = run.resources.find((each) => each.id.namespace === name) ?? run.chosenBy({ reject: [] })[0];
    if (isThere || !first) {
      return run.report.explain?.(
        1,
        'skip',
        `${showId(id)}: not created, as ${isThere ? 'the input has it' : 'there is no resource'}`,
      );
    }
    run.report.explain?.(1, 'change', `${showId(id)}: created`);
    // kubectl applies a stream in order, so the Namespace must come before what is in it.
    const origin = { ...madeOrigin(object, first.origin), goesFirst: true };
    run.replace(new Map(), [new Resource({ id, origin, content: object, written: [[]] })]);
  };
}
