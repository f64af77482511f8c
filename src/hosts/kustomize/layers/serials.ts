// Follows each resource from one config to the next, and to the end of the build, by a number in an annotation.
import { describeResource, fail } from '../../../report/report.js';
import { namespaceOrDefault, type Id } from '../../../resource/id.js';
import type { Resource } from '../../../resource/resource.js';

/** One resource, in all the layers of a pass. */
export interface Tracked {
  readonly serial: string;
  /** As each config found and left it, oldest first. */
  readonly ids: Id[];
  /** All the resources of the last config that had it. */
  company: readonly Tracked[];
}

/** A resource as kustomize hands it over. */
export interface Sighting {
  readonly resource: Resource;
  readonly serial: string | undefined;
  /** kustomize's record of them, oldest first, and last the current one. */
  readonly ids: readonly Id[];
}

function wasLastSeenAs({ ids }: Tracked, id: Id): boolean {
  const last = ids.at(-1)!;
  const isInSameNamespace = id.namespace === '' || namespaceOrDefault(last) === namespaceOrDefault(id);
  return last.kind === id.kind && last.name === id.name && isInSameNamespace;
}

export class Serials {
  private readonly bySerial = new Map<string, Tracked>();

  add(id: Id): Tracked {
    const tracked = { serial: String(this.bySerial.size + 1), ids: [id], company: [] };
    this.bySerial.set(tracked.serial, tracked);
    return tracked;
  }

  /** Undefined for a resource that no config has had. `isWholeBuild` is for the end, where none can be elsewhere. */
  recognise(sightings: readonly Sighting[], isWholeBuild: boolean): (Tracked | undefined)[] {
    const holders = new Map<Tracked, Sighting>();
    for (const sighting of sightings) {
      const tracked = this.bySerial.get(sighting.serial ?? '');
      // A replacement that copies all annotations copies the serial too.
      if (tracked && (!holders.has(tracked) || sighting.ids.some((id) => wasLastSeenAs(tracked, id)))) {
        holders.set(tracked, sighting);
      }
    }
    const known = new Map(Array.from(holders, ([tracked, sighting]) => [sighting, tracked]));
    const companies = new Set(Array.from(holders.keys(), ({ company }) => company));
    const missing = [...this.bySerial.values()].filter(
      (tracked) => !holders.has(tracked) && (isWholeBuild || companies.has(tracked.company)),
    );
    return sightings.map((sighting) => known.get(sighting) ?? withLostSerial(sighting, missing));
  }
}

/** A strategic merge patch can drop all annotations. kustomize's record then starts again, at the id of that moment. */
function withLostSerial({ resource, ids }: Sighting, missing: readonly Tracked[]): Tracked | undefined {
  const [found, second] = missing.filter((tracked) => wasLastSeenAs(tracked, ids[0]!));
  if (!second) return found;
  throw fail(
    `cannot tell which use of its base ${describeResource(resource)} comes from, as a patch has dropped all of its metadata.annotations; patch single annotations instead`,
  );
}
