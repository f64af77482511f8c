// One pass over the resources: undo, the steps, replay, references, the final steps.
import { Workspace } from '../edit/workspace.js';
import { Kinds } from '../kubernetes/kinds.js';
import { ReferenceTable } from '../kubernetes/reference-table.js';
import type { ReferenceContext } from '../references/context.js';
import { fixReferences } from '../references/follow.js';
import { moveNamespaceContents } from '../references/namespace-contents.js';
import type { WriteRecord } from '../history/write-record.js';
import type { Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import { SourceReader } from '../sources/read.js';
import { checkCollisions } from './collisions.js';
import type { Host } from './host.js';
import type { Authorship } from './in-place/authorship.js';
import { RenameHistory } from './in-place/renames.js';
import { WriteHistory } from './in-place/writes.js';
import type { Plan, PlannedStep } from './plan.js';

export interface PassSetting {
  readonly plan: Plan;
  readonly host: Host;
  readonly authorship: Authorship;
  /** Whether the edits are to be logged, so that they can be recorded. */
  readonly logs: boolean;
  /** Records whose configs are to be taken as later, though nothing says that they are. */
  readonly assumedLater?: ReadonlySet<WriteRecord>;
}

export interface Pass {
  readonly output: readonly Resource[];
  /** Undefined unless the edits were logged, or the input has records. */
  readonly writes: WriteHistory | undefined;
  readonly context: ReferenceContext;
}

/** A rehearsal leaves out the checks, and goes on after a write that fails. */
export function runPass(input: readonly Resource[], setting: PassSetting, report: Report, rehearses = false): Pass {
  const { plan, host, authorship, logs, assumedLater } = setting;
  const context: ReferenceContext = {
    report,
    kinds: new Kinds(input),
    references: new ReferenceTable(plan.nameReferences),
    ignoreReferences: plan.ignoreReferences,
    followReferences: plan.followReferences,
    followKustomize: plan.followKustomize,
    underKustomize: host.fixesReferences,
    forgetsOriginals: !logs,
  };
  const renames = new RenameHistory(input, authorship);
  const isLater = (record: WriteRecord, resource: Resource): boolean =>
    authorship.isLater(record, resource) || renames.later.has(record.by ?? '') || assumedLater?.has(record) === true;
  const writes =
    logs || input.some(({ historyVersion }) => historyVersion !== undefined)
      ? new WriteHistory(input, authorship, isLater, report, {
          rehearses,
          mayLackRecords: ({ historyVersion }) => host.history === 'keep' || historyVersion === 1,
        })
      : undefined;

  // A reference that a step wrote may have followed a rename since, so what is not found at first is looked for again.
  const rewound = renames.undo(writes?.undo(input) ?? input, context);
  const workspace = new Workspace(writes?.undoRest(rewound) ?? rewound, context, writes?.log);
  const run = Object.assign(workspace, { sources: new SourceReader(workspace, plan.values) });
  const runPhase = (...phases: PlannedStep['phase'][]): void => {
    for (const planned of plan.steps.filter(({ phase }) => phases.includes(phase))) {
      report.explain?.(0, 'heading', planned.title);
      workspace.runStep(() => planned.step(run), planned.scope, authorship.authorOf(planned));
    }
  };
  runPhase('first');
  runPhase(undefined);
  const renamed = renames.replay(moveNamespaceContents(workspace.resources, context), report);
  renames.checkDoubling(renamed);
  checkCollisions(renamed, context.kinds);
  workspace.reset(fixReferences(renamed, context, undefined, renames.replayedAny));
  runPhase('final');
  workspace.reset(writes?.replay(workspace.resources) ?? workspace.resources);
  if (!rehearses) runPhase('check');
  return { output: workspace.resources, writes, context };
}
