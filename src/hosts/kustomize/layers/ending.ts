// The end of a pass: the built resources, and which of them each config had.
import { loadConfig } from '../../../config/load.js';
import type { Workspace } from '../../../edit/workspace.js';
import { Report } from '../../../report/report.js';
import type { Resource } from '../../../resource/resource.js';
import type { Run } from '../../../steps/step.js';
import { runJob } from '../../job.js';
import { NO_ACCESS } from '../access.js';
import { buildHost } from '../at-end/host.js';
import type { Kustomization } from '../kustomization.js';
import { once } from '../once.js';
import { builtItemOf, pastOf, withPreviousIds, type Built } from '../output/built.js';
import type { Call, Pass } from './pass.js';
import type { Tracked } from './serials.js';

/** The resources as a step would get them. */
function workspaceOf(resources: readonly Resource[], isOwn: (resource: Resource) => boolean): Workspace {
  let workspace: Workspace;
  const step = { title: '', scope: { reject: [] }, step: (run: Run) => void (workspace = run.sources.workspace) };
  const plan = { ...loadConfig([], NO_ACCESS), steps: [step] };
  runJob(resources, { plan, host: buildHost((resource) => (isOwn(resource) ? 'own' : 'above')) }, new Report());
  return workspace!;
}

function listersOf(resource: Resource): Kustomization[] {
  return pastOf(resource).listings.map(({ kustomization }) => kustomization);
}

export class Ending {
  /** Without the configs. */
  readonly resources: readonly Resource[];
  private readonly byTracked = new Map<Tracked, Resource>();
  private readonly byItem = new Map<unknown, Tracked>();
  private all: Workspace | undefined;

  constructor(
    readonly pass: Pass,
    readonly built: Built,
    private readonly root: Kustomization,
  ) {
    const { output, local } = built.documents;
    this.resources = [...output.resources, ...local.resources].map(withPreviousIds);
    const sightings = this.resources.map((resource) => {
      const { serial, previousIds } = pastOf(resource);
      return { resource, serial, ids: [...previousIds, resource.id] };
    });
    for (const [index, tracked] of pass.serials.recognise(sightings, true).entries()) {
      if (!tracked) continue;
      this.byTracked.set(tracked, this.resources[index]!);
      this.byItem.set(this.resources[index]!.origin, tracked);
    }
  }

  get workspace(): Workspace {
    return (this.all ??= workspaceOf(this.resources, () => true));
  }

  /** Undefined if a later layer has deleted it. */
  resourceOf(tracked: Tracked): Resource | undefined {
    return this.byTracked.get(tracked);
  }

  trackedOf({ origin }: Resource): Tracked | undefined {
    return this.byItem.get(builtItemOf(origin));
  }

  /** Gives a test of whether the config had a resource at its layer. */
  ownTest({ resources }: Call): (resource: Resource) => boolean {
    const own = new Set<Tracked | undefined>(resources);
    return (resource) => own.has(this.trackedOf(resource));
  }

  /** Whether a kustomization above the config's own lists the resource itself. */
  isListedAbove(call: Call, resource: Resource): boolean {
    const owners = this.listerOf(call)?.lineage ?? [this.root];
    return listersOf(resource).every(({ owner }) => owners.includes(owner));
  }

  /**
   * Where to look for a source that the layer did not have: in the config's own resources, and then in each overlay,
   * nearest first. What belongs with another use of the same config is left out.
   */
  scopesOf(call: Call): (() => Workspace)[] {
    const isOwn = this.ownTest(call);
    const lineage = this.listerOf(call)?.lineage ?? [this.root];
    const rivals = this.pass.calls.filter((each) => each !== call && each.config.identity === call.config.identity);
    const theirs = new Set<Tracked | undefined>(rivals.flatMap(({ resources }) => resources));
    const theirOverlays = new Set(
      rivals.flatMap((each) => this.listerOf(each)?.lineage ?? []).filter(({ owner }) => !lineage.includes(owner)),
    );
    const isTheirs = (resource: Resource): boolean =>
      theirs.has(this.trackedOf(resource)) ||
      listersOf(resource).every((lister) => lister.lineage.some((each) => theirOverlays.has(each)));
    const isIn = (resource: Resource, overlay: Kustomization | undefined): boolean =>
      isOwn(resource) ||
      (listersOf(resource).some((lister) => lister.lineage.includes(overlay!)) && !isTheirs(resource));
    return [undefined, ...new Set(lineage.map(({ owner }) => owner))].map((overlay) =>
      once(() =>
        workspaceOf(
          this.resources.filter((resource) => isIn(resource, overlay)),
          isOwn,
        ),
      ),
    );
  }

  /** The tree has been read again if remote bases were fetched. */
  private listerOf({ config: { lister } }: Call): Kustomization | undefined {
    if (!lister || lister.lineage.at(-1) === this.root) return lister;
    return this.root.all.find(({ route }) => route === lister.route);
  }
}
