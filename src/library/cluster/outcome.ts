import { apiVersionOf, type Id } from '../../resource/id.js';
import { KrmReplaceError, makeResult, showId } from '../../report/report.js';
import type { Secrets } from '../../secrets/secrets.js';
import { listSome } from '../../report/wording.js';

/** What was done, or would be, to one object. */
export interface Outcome {
  /**
   * apply gives `applied`, and dryRun `create` and `change`. Deleting and pruning give `deleted`, which is `delete` in
   * a dry run, and `kept`.
   */
  readonly action: 'applied' | 'create' | 'change' | 'delete' | 'deleted' | 'kept';
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  /** For what is applied, or would be: how it compares with what the cluster had before. */
  readonly change?: 'created' | 'changed' | 'unchanged';
  /** For the action `change`: the fields that would differ. */
  readonly paths?: readonly string[];
  /** The server has accepted a deletion, and holds the object until its finalizers are done. */
  readonly terminating?: true;
}

export function outcomeOf(
  action: Outcome['action'],
  id: Id,
  details?: Pick<Outcome, 'change' | 'paths' | 'terminating'>,
): Outcome {
  return {
    action,
    apiVersion: apiVersionOf(id),
    kind: id.kind,
    name: id.name,
    ...(id.namespace && { namespace: id.namespace }),
    ...details,
  };
}

function describeDone(done: readonly Outcome[]): string[] {
  const describe = ({ kind, name, namespace = '' }: Outcome): string => showId({ kind, name, namespace });
  return ['applied', 'deleted'].flatMap((verb) => {
    const outcomes = done.filter(({ action }) => action === verb);
    return outcomes.length === 0 ? [] : [`Already ${verb}: ${listSome(outcomes, describe, 20)}.`];
  });
}

export class ClusterError extends KrmReplaceError {
  override readonly name: string = 'ClusterError';

  /**
   * `done` is what had been applied or deleted by then. Nothing is rolled back. `unconfirmed` was sent, but the server
   * could not be asked what became of it.
   */
  constructor(
    reason: string,
    verb: 'applied' | 'deleted',
    readonly done: readonly Outcome[],
    unconfirmed: readonly Id[] = [],
    secrets?: Secrets,
  ) {
    const state = [
      ...describeDone(done),
      ...(unconfirmed.length > 0 ? [`Sent, with no word of the result: ${listSome(unconfirmed, showId, 20)}.`] : []),
    ];
    super(
      [makeResult('error', [reason, ...(state.length > 0 ? state : [`Nothing was ${verb}.`])].join('\n'))],
      secrets,
    );
  }
}
