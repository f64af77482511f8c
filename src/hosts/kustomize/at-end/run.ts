// What runs on the finished build: the last steps of the configs under `transformers`, the configs under `resources`,
// and then the one that the user names.
import type { ConfigEnvironment } from '../../../io/config-environment.js';
import type { Plan } from '../../../pipeline/plan.js';
import type { Report } from '../../../report/report.js';
import type { Placement, Resource } from '../../../resource/resource.js';
import { runJob } from '../../job.js';
import type { Kustomization } from '../kustomization.js';
import { isLocalConfig, withPreviousIds, type Built } from '../output/built.js';
import { valuesAbove, valuesIn, withValues, type ValuesOf } from '../overlay-values.js';
import { listedConfigs } from './configs.js';
import { StaleHashes } from './hashes.js';
import { buildHost } from './host.js';
import { checkPlacement, checkRenamesStand } from './placement.js';
import { checkVarsAreClear, checkWritesAreCertain, reachOf } from './reach.js';

export interface EndJob {
  /** For messages. */
  readonly name: string;
  load(): Plan;
  reachOf(resource: Resource): Placement['reach'];
  check?(before: readonly Resource[], after: readonly Resource[]): void;
}

export interface ListedOptions {
  readonly env: ConfigEnvironment['env'];
  readonly adapt: (plan: Plan) => Plan;
  /** The `values` of the configs under `transformers`. */
  readonly layerValues: ValuesOf;
}

/** The configs under `resources`, in the order in which they run. */
export function listedJobs(built: Built, root: Kustomization, { env, adapt, layerValues }: ListedOptions): EndJob[] {
  const { output, local, config } = built.documents;
  const configs = listedConfigs(config.resources, root);
  checkVarsAreClear(configs, [...output.resources, ...local.resources]);
  const valuesOf: ValuesOf = (kustomization) => [
    ...layerValues(kustomization),
    ...valuesIn(configs.filter(({ lister }) => lister === kustomization).map(({ object }) => object)),
  ];
  return configs.map((each) => ({
    name: each.name,
    load() {
      const plan = each.load(env);
      checkPlacement(each);
      return adapt(withValues(plan, valuesAbove(each.lister, valuesOf)));
    },
    reachOf: (resource) => reachOf(resource, each.owner),
    check(before, after) {
      checkWritesAreCertain(before, after, each.owner);
      checkRenamesStand(each, before, after);
    },
  }));
}

/** Gives the local-config resources too. Undefined after a failure, which is then in the report. */
export function runAtEnd(built: Built, jobs: readonly EndJob[], report: Report): readonly Resource[] | undefined {
  const { output, local } = built.documents;
  let resources: readonly Resource[] = [...output.resources, ...local.resources].map(withPreviousIds);
  report.secrets.addResources(resources);
  const hashes = new StaleHashes();
  for (const job of jobs) {
    report.nameConfig(job.name);
    try {
      const before = resources;
      resources = runJob(before, { plan: job.load(), host: buildHost(job.reachOf) }, report);
      job.check?.(before, resources);
      hashes.note(before, resources);
    } catch (error) {
      report.absorb(error);
    }
    report.nameConfig(undefined);
    if (report.count('error') > 0) return undefined;
  }
  hashes.warn(
    resources.filter((resource) => !isLocalConfig(resource)),
    report,
  );
  return resources;
}
