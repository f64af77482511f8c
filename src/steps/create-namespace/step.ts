import { showId } from '../../report/report.js';
import { idOf, isNamespace } from '../../resource/id.js';
import { madeOrigin } from '../../resource/origins.js';
import { Resource } from '../../resource/resource.js';
import type { Index } from '../../select/catalog.js';
import type { Step } from '../step.js';

const byNamespace: Index = ({ id }) => [isNamespace(id) ? id.name : id.namespace];

/** Runs after the move, which has given the name to a Namespace that the input had. */
export function createNamespaceStep(name: string): Step {
  return (run) => {
    const object = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
    const id = idOf(object);
    const { catalog } = run;
    const near = catalog.find(byNamespace, [name]).map((position) => catalog.resources[position]!);
    const isThere = near.some((each) => isNamespace(each.id) && each.id.name === name);
    const first = near.find((each) => each.id.namespace === name) ?? run.chosenBy({ reject: [] })[0];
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
