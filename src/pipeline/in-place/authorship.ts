// Which entries of a history are the running config's own, and which configs run before and after it.
import { fileAuthor, signature, type Change } from '../../resource/rename.js';
import type { WriteRecord } from '../../history/write-record.js';
import type { Resource } from '../../resource/resource.js';
import type { Host } from '../host.js';
import type { Plan, PlannedStep } from '../plan.js';
import { digestOfText } from './fingerprint.js';

const STEP_KEYS: Partial<Record<Change['operation'], string>> = {
  prefix: 'namePrefix',
  suffix: 'nameSuffix',
  namespace: 'namespace',
};

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** What a config goes by: its name, or else its file's, or else the signatures of its steps. */
export function namesOf({ name, fileName, steps }: Plan): string[] {
  const known = name ?? (fileName && fileAuthor(fileName));
  return known ? [known] : steps.flatMap((step) => step.signatures?.() ?? []);
}

/** -1 if no config of the pipeline goes by all these names. */
export function positionIn(pipeline: readonly (readonly string[])[], names: readonly string[]): number {
  return pipeline.findIndex((each) => names.length > 0 && names.every((name) => each.includes(name)));
}

export class Authorship {
  /** Undefined for a config that has neither a name nor a file. */
  readonly name: string | undefined;
  private plans: readonly Plan[] | undefined;
  private readonly names = once(() => new Set(namesOf(this.plan)));
  private readonly signatures = once(() => new Set(this.plan.steps.flatMap((step) => step.signatures?.() ?? [])));
  private readonly targets = once(() => new Set(this.plan.targets.map((identity) => digestOfText(identity()))));
  private readonly order = once(() => {
    const pipeline = this.host.pipeline();
    const own = this.name ? [this.name] : this.plan.steps.flatMap((step) => step.signatures?.()[0] ?? []);
    const position = positionIn(pipeline, own);
    return {
      position,
      isListed: position >= 0,
      earlier: new Set(position < 0 ? [] : pipeline.slice(0, position).flat()),
      later: new Set(position < 0 ? [] : pipeline.slice(position + 1).flat()),
    };
  });

  constructor(
    private readonly plan: Plan,
    private readonly host: Host,
  ) {
    this.name = plan.name ?? (plan.fileName && fileAuthor(plan.fileName));
  }

  /** Whom a step's renames are credited to. */
  authorOf(step: PlannedStep): () => string {
    return once(() => this.name ?? step.signatures?.()[0] ?? signature('step', step.title));
  }

  /** The configs that the host is known to run after this one. */
  get later(): ReadonlySet<string> {
    return this.order().later;
  }

  /** Those of the earlier configs that the host can give. */
  get earlierPlans(): readonly Plan[] {
    const length = Math.max(this.order().position, 0);
    return (this.plans ??= Array.from({ length }, (_, position) => this.host.planAt(position) ?? []).flat());
  }

  get hasEarlier(): boolean {
    return this.order().earlier.size > 0;
  }

  /** A package's pipeline runs before its parent's. */
  isLater({ by = '', up = 0 }: WriteRecord, { placement }: Resource): boolean {
    return up > placement.level || (up === placement.level && this.later.has(by));
  }

  isEarlier({ by = '', up = 0 }: WriteRecord, { placement }: Resource): boolean {
    return up < placement.level || (up === placement.level && this.order().earlier.has(by));
  }

  /** Whether Kptfiles list both this config and the one that made the rename. */
  isListedBeside({ by, level }: Change, resource: Resource): boolean {
    return this.order().isListed && this.host.runsConfig(resource, level, by);
  }

  ownsRename(change: Change, resource: Resource): boolean {
    const { by, level, operation, text } = change;
    const ownLevel = resource.placement.level;
    if (level === ownLevel && this.names().has(by)) return true;
    // The config had no name then, or the file has moved between a package and its subpackage.
    const isFormer = level === ownLevel ? this.isFormerName(by) || this.signatures().has(by) : this.names().has(by);
    if (!isFormer || this.host.runsConfig(resource, level, by)) return false;
    if (level === ownLevel || this.signatures().has(signature(STEP_KEYS[operation] ?? '', text))) return true;
    return this.order().isListed && !resource.asRead.renames.some((each) => each.level === ownLevel && each.by === by);
  }

  /** `stale` is a record of this config's whose target has been deleted or reworded. */
  claimOn({ by, up = 0, target }: WriteRecord, resource: Resource): 'own' | 'stale' | undefined {
    const isHere = up === resource.placement.level;
    const isNamed = by !== undefined && (by === this.name || (this.isFormerName(by) && isHere));
    if (!isNamed && (by !== undefined || !isHere)) return undefined;
    if (!this.targets().has(target)) return isNamed && isHere ? 'stale' : undefined;
    return (isHere && by === this.name) || by === undefined || !this.host.runsConfig(resource, up, by)
      ? 'own'
      : undefined;
  }

  private isFormerName(by: string): boolean {
    return this.plan.fileName !== undefined && by === fileAuthor(this.plan.fileName);
  }
}
