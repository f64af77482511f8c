// kustomize has named generated resources by their data before any config runs.
import { podPaths } from '../../../kubernetes/pods.js';
import { ReferenceTable } from '../../../kubernetes/reference-table.js';
import { dataUsedByPod } from '../../../references/pod-data.js';
import { CHECKSUM_PATH } from '../../../resource/annotations.js';
import { sameId } from '../../../resource/id.js';
import type { Report } from '../../../report/report.js';
import type { Origin, Resource } from '../../../resource/resource.js';
import { Catalog } from '../../../select/catalog.js';
import { equal } from '../../../yaml/value.js';
import { pastOf } from '../output/built.js';

const DATA_KEYS = ['data', 'binaryData', 'stringData'];

type Versions = ReadonlyMap<Origin, Resource>;

/** The generated resources whose data a config has changed, which their hash suffixes then do not show. */
export class StaleHashes {
  /** For each: all resources as they were before the last config that changed it. */
  private readonly changed = new Map<Origin, Versions>();

  note(before: readonly Resource[], after: readonly Resource[]): void {
    const written = after.filter((resource) => !resource.pristine && pastOf(resource).isHashed);
    if (written.length === 0) return;
    const renames = after.some(({ id, asRead }) => !sameId(id, asRead.id));
    const hashedNames = after.flatMap((each) => (pastOf(each).isHashed ? each.id.name : []));
    const versions = new Map(before.map((resource) => [resource.origin, resource]));
    for (const resource of written) {
      const { origin, object } = resource;
      // Its references have followed kustomize's renames, which roll the pods themselves unless they are hashes.
      const onlyFollowed = !renames && resource.written.length === 0;
      const data = JSON.stringify(DATA_KEYS.map((key) => object[key]));
      if (onlyFollowed && !hashedNames.some((name) => data.includes(name))) continue;
      const old = versions.get(origin)?.object;
      if (old && DATA_KEYS.some((key) => !equal(old[key], object[key]))) this.changed.set(origin, versions);
    }
  }

  /** Warns of each changed resource, unless `checksum` passes its change on to every pod template that reads it. */
  warn(output: readonly Resource[], report: Report): void {
    if (this.changed.size === 0) return;
    const catalog = new Catalog(output);
    const context = { references: new ReferenceTable([]) };
    const rolls = new Map<Origin, boolean>();
    for (const workload of output) {
      for (const template of podPaths(workload).filter((path) => path.length > 0)) {
        const path = [...template, ...CHECKSUM_PATH];
        for (const { origin } of dataUsedByPod(catalog, workload, template, context)) {
          const [old, now] = [this.changed.get(origin)?.get(workload.origin)?.read(path), workload.read(path)];
          rolls.set(origin, rolls.get(origin) !== false && now !== undefined && now !== old);
        }
      }
    }
    for (const resource of output.filter(({ origin }) => this.changed.has(origin) && !rolls.get(origin))) {
      report.add(
        'warning',
        'a config changed its data after kustomize had worked out its hash suffix, so its name does not change with that data and no pod rolls; add checksum to that config or a later one, or set disableNameSuffixHash: true on its generator',
        { resource },
      );
    }
  }
}
