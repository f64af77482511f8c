// The resources that the `select` and `reject` of one entry of `steps` leave to its steps and their targets.
import { describeResource, showId } from '../report/report.js';
import type { Origin, Resource } from '../resource/resource.js';
import { checkScope } from '../select/hints.js';
import {
  describeChosen,
  forEachChosen,
  judge,
  type Limit,
  type Scope,
  type SelectionContext,
  type Verdict,
} from '../select/scope.js';
import type { ResourceSet } from './resource-set.js';

export class StepScope {
  /** What the scope selected as its first step began, unless it takes everything. */
  private readonly atStart: Map<Origin, { readonly resource: Resource; readonly verdict: Verdict }> | undefined;
  private limit: Limit | undefined;

  constructor(
    readonly scope: Scope,
    private readonly run: ResourceSet & SelectionContext,
  ) {
    if (!scope.select && scope.reject.length === 0) return;
    this.atStart = new Map(
      judge(run.catalog, scope, run).map((verdict) => {
        const resource = run.catalog.resources[verdict.position]!;
        return [resource.origin, { resource, verdict }];
      }),
    );
  }

  forEach(act: (resource: Resource, why: () => string) => void): void {
    const { run, scope, atStart } = this;
    if (!atStart) {
      return void forEachChosen(run.catalog, scope, run, 1, ({ position }) => {
        const resource = run.catalog.resources[position]!;
        act(resource, () => showId(resource.id));
      });
    }
    // For its warnings.
    this.limitOfTargets();
    for (const { resource: chosen, verdict } of atStart.values()) {
      const resource = run.versionOf(chosen);
      if (verdict.refusal) run.report.explain?.(1, 'skip', `${describeResource(chosen)}: ${verdict.refusal()}`);
      else if (resource) act(resource, () => (scope.select ? describeChosen(chosen, verdict) : showId(resource.id)));
    }
  }

  forEachTarget(target: Scope, act: (resource: Resource) => void): Resource[] {
    const { run } = this;
    const visit = (verdict: Verdict): void => {
      const resource = run.catalog.resources[verdict.position]!;
      run.report.explain?.(2, 'plain', describeChosen(resource, verdict));
      act(resource);
    };
    return forEachChosen(run.catalog, target, run, 2, visit, this.limitOfTargets());
  }

  chosenBy(target: Scope): Resource[] {
    const { run } = this;
    return judge(run.catalog, target, run, this.limitOfTargets()).flatMap(({ position, refusal }) =>
      refusal ? [] : [run.catalog.resources[position]!],
    );
  }

  private limitOfTargets(): Limit | undefined {
    const { atStart, scope, run } = this;
    if (atStart && !this.limit) {
      const verdicts = [...atStart].flatMap(([origin, { verdict }]) => {
        const position = run.positionOf(origin);
        return position === undefined ? [] : { ...verdict, position };
      });
      checkScope(run.catalog, scope, verdicts, run);
      this.limit = {
        ...scope,
        atStart: (resource) => atStart.get(resource.origin)?.resource ?? resource,
        positions: verdicts.map(({ position }) => position),
      };
    }
    return this.limit;
  }
}
