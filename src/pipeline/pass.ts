// One pass over the resources: the steps, references, and the final steps.
import { Usage } from '../edit/usage.js';
import { Workspace } from '../edit/workspace.js';
import { Kinds } from '../kubernetes/kinds.js';
import { ReferenceTable } from '../kubernetes/reference-table.js';
import type { ReferenceContext } from '../references/context.js';
import { fixReferences } from '../references/follow.js';
import { moveNamespaceContents } from '../references/namespace-contents.js';
import { warnOfRepeatedKeys } from '../report/repeated-keys.js';
import { fail, type Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import { SourceReader } from '../sources/read.js';
import { checkWrites } from './checks/writes.js';
import { describeCollision } from './collisions.js';
import type { Host } from './host.js';
import type { Plan, PlannedStep } from './plan.js';

export interface Job {
  readonly plan: Plan;
  readonly host: Host;
}

export interface Pass {
  readonly input: readonly Resource[];
  readonly output: readonly Resource[];
  readonly usage: Usage;
}

export function contextOf(input: readonly Resource[], { plan, host }: Job, report: Report): ReferenceContext {
  return {
    report,
    kinds: new Kinds(input),
    references: new ReferenceTable(plan.nameReferences),
    ignoreReferences: plan.ignoreReferences,
    followReferences: plan.followReferences,
    followKustomize: plan.followKustomize,
    underKustomize: host.fixesReferences,
  };
}

export function runPass(input: readonly Resource[], job: Job, report: Report): Pass {
  const { plan } = job;
  const usage = new Usage();
  const context: ReferenceContext = {
    ...contextOf(input, job, report),
    onFollow: ({ origin }, path, on) => usage.dependencies.push({ origin, path, on }),
  };
  const workspace = new Workspace(input, context, usage);
  const run = Object.assign(workspace, { sources: new SourceReader(workspace, plan.values) });
  const runPhase = (wanted: PlannedStep['phase']): void => {
    for (const { title, step, scope } of plan.steps.filter(({ phase }) => phase === wanted)) {
      report.explain?.(0, 'heading', title);
      workspace.runStep(() => step(run), scope);
    }
  };
  runPhase('first');
  runPhase(undefined);
  if (workspace.dropped.size > 0) {
    const { warnOfDropped } = require('../references/dropped.js') as typeof import('../references/dropped.js');
    warnOfDropped(workspace.dropped, workspace.resources, context);
  }
  const renamed = moveNamespaceContents(workspace.resources, context);
  const collision = describeCollision(renamed, context.kinds);
  // Setters may give the resources of two packages one name, and apply-setters allows it.
  const hasOnlySetters = plan.steps.length > 0 && plan.steps.every(({ isMarked }) => isMarked);
  if (collision && hasOnlySetters) report.add('warning', collision);
  else if (collision) throw fail(`${collision}; narrow the select, or reject one of them`);
  workspace.reset(fixReferences(renamed, context));
  runPhase('final');
  runPhase('check');
  const output = workspace.resources;
  report.secrets.addResources(output);
  checkWrites(output, context);
  warnOfRepeatedKeys(output, report);
  return { input, output, usage };
}
