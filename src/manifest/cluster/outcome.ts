import { apiVersionOf, describeId, type Id } from '../../resource/id.js';
import { KrmReplaceError, makeResult } from '../../resource/messages/report.js';
import { listSome } from '../../resource/messages/wording.js';

/** What was done, or would be, to one object. */
export interface Outcome {
  /** `applied` is from apply, `create` and `change` from dryRun, and `deleted` and `kept` from delete. */
  readonly action: 'applied' | 'create' | 'change' | 'deleted' | 'kept';
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  /** For `change`: the fields that would differ. */
  readonly paths?: readonly string[];
}

export function outcomeOf(action: Outcome['action'], id: Id): Outcome {
  return {
    action,
    apiVersion: apiVersionOf(id),
    kind: id.kind,
    name: id.name,
    ...(id.namespace && { namespace: id.namespace }),
  };
}

export class ClusterError extends KrmReplaceError {
  override readonly name: string = 'ClusterError';

  /** `done` is what had been applied or deleted by then. Nothing is rolled back. */
  constructor(
    reason: string,
    verb: 'applied' | 'deleted',
    readonly done: readonly Outcome[],
  ) {
    const describe = ({ kind, name, namespace = '' }: Outcome): string => describeId({ kind, name, namespace });
    super([
      makeResult(
        'error',
        `${reason}\n${done.length === 0 ? `Nothing was ${verb}.` : `Already ${verb}: ${listSome(done, describe, 20)}.`}`,
      ),
    ]);
  }
}
