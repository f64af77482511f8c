// What a run leaves of each resource: its own result, with all that had to be undone put back on top.
import { redo, withStanding, type Redoing } from '../../history/redo.js';
import { describeNamespace, isOfChecksum, missingFor } from '../../history/references.js';
import { idsByConfig } from '../../history/ids.js';
import type { ConfigOrder } from '../../history/order.js';
import type { Recorded } from '../../history/read.js';
import type { Located } from '../../history/undo/locate.js';
import { changesWithUnknown } from '../../history/undo/stand-ins.js';
import type { Report } from '../../report/report.js';
import { listSome, showText } from '../../report/wording.js';
import { describeId, identityOf, idOf } from '../../resource/id.js';
import type { Resource } from '../../resource/resource.js';
import { equal, type Mapping } from '../../yaml/value.js';
import { showConfig } from './identity.js';
import { hiddenTextNeeded, type Original, type Rerun } from './rerun.js';

export interface ResourceResult {
  /** As the steps left it. */
  readonly stepped: Resource;
  /** Undefined for a resource that a step added. */
  readonly original: Original | undefined;
  /** Set if that differs from `stepped`: with the references and checksums that could not be worked out again. */
  readonly own: Mapping | undefined;
  readonly kept: readonly Located[];
  readonly later: readonly Redoing[];
  /** As it comes out. */
  readonly resource: Resource;
}

/** Every id that a resource of the input has had, as entries name them. */
function idsAmong(input: readonly Recorded[]): Set<string> {
  const present = new Set<string>();
  const namespaces = new Set<string>();
  for (const { resource, configs } of input) {
    for (const id of resource.selectableIds.concat(...idsByConfig(resource.id, configs))) {
      present.add(describeId(id));
      namespaces.add(id.namespace);
    }
  }
  for (const namespace of namespaces) present.add(describeNamespace(namespace));
  return present;
}

export class Results {
  readonly all: readonly ResourceResult[];
  private present: Set<string> | undefined;
  private readonly missing = new Set<string>();

  constructor(
    private readonly rerun: Rerun,
    private readonly input: readonly Recorded[],
    private readonly report: Report,
  ) {
    // A resource that is made again keeps its place in its file.
    const takenOut = new Map<string, Original>();
    for (const each of rerun.originals.values()) {
      const own = each.isTakenOut && each.undone.undoings.findLast(({ relation }) => relation === 'own');
      if (own) takenOut.set(identityOf(idOf(own.changed)), each);
    }
    this.all = rerun.pass.output.map((stepped) =>
      this.resultOf(stepped, rerun.originals.get(stepped.origin) ?? takenOut.get(identityOf(stepped.id))),
    );
  }

  /** Says what the user must still do. */
  explain(order: ConfigOrder): void {
    const { report, missing } = this;
    if (missing.size > 0) {
      report.add(
        'info',
        `references and checksums stay as they are for what is not in the input: ${listSome([...missing], showText)}`,
      );
    }
    const stale = new Map<string, { redoing: Redoing; resource: Resource }>();
    for (const { original, later, resource } of this.all) {
      for (const redoing of [...(original?.earlier ?? []), ...later]) {
        const { config, unchanged } = redoing.undoing;
        if (stale.get(config.name)?.redoing.overlaps || order.runsNext(config, resource)) continue;
        if (redoing.overlaps || !equal(redoing.before, unchanged)) stale.set(config.name, { redoing, resource });
      }
    }
    for (const [name, { redoing, resource }] of stale) {
      if (order.mayRunNext(redoing.undoing.config, resource)) {
        if (redoing.overlaps) {
          report.add(
            'info',
            `${showConfig({ name })} of another package changes the same fields; if this package is rendered alone, render that one too`,
          );
        }
      } else if (redoing.overlaps) {
        report.add(
          'warning',
          `${showConfig({ name })} must run again, as its text stands where this config has changed the same field`,
          { resource },
        );
      } else {
        report.add('info', `${showConfig({ name })} runs after this one; run it again if it reads what has changed`);
      }
    }
  }

  private resultOf(stepped: Resource, original: Original | undefined): ResourceResult {
    const { undoings = [], standing = [], resource: read = stepped } = original?.undone ?? {};
    let resource = stepped;
    let [own, kept, later]: [Mapping | undefined, Located[], Redoing[]] = [undefined, [], []];
    if (undoings.length > 0) {
      [own, kept] = this.withMissingKept(stepped, original!);
      later = redo(
        undoings.filter(({ relation }) => relation === 'later'),
        own ?? stepped.object,
        read.placement.level,
        this.report.secrets,
      );
    }
    if (undoings.length + standing.length > 0) {
      const content = later.at(-1)?.after ?? own ?? (stepped.pristine ? undefined : stepped.object);
      const id = content ? idOf(content) : stepped.id;
      const laterIds = idsByConfig(
        id,
        later.map(({ undoing }) => undoing.config),
      ).flat();
      const hostIds = [...stepped.selectableIds.slice(read.settledIds.length, -1), ...laterIds];
      resource = read.with({ content, id, hostIds });
    }
    if (this.rerun.withUnknown.has(stepped.origin)) {
      const [needed] = changesWithUnknown(original ? read.object : {}, resource.object);
      if (needed) throw hiddenTextNeeded(read, needed.path);
    }
    return { stepped, original, own, kept, later, resource };
  }

  /** A reference to a resource that is not in the input, or a checksum of one, keeps its text. */
  private withMissingKept(stepped: Resource, original: Original): [Mapping | undefined, Located[]] {
    let object: Mapping | undefined;
    const allKept = [...original.inherited];
    for (const undoing of original.undone.undoings.filter(({ relation }) => relation === 'own')) {
      const kept = undoing.findings.filter((finding) => {
        if (!finding.entry.follows) return false;
        const missing = missingFor(finding, () => (this.present ??= idsAmong(this.input)), original.resource.object);
        for (const id of missing) this.missing.add(id);
        return missing.length > 0;
      });
      if (kept.length === 0) continue;
      const standing = (which: readonly Located[]): ReturnType<typeof withStanding> =>
        withStanding(undoing, which, object ?? stepped.object, this.report.secrets);
      const result = standing(kept);
      if (result.overlaps && standing(kept.filter((each) => !isOfChecksum(each))).overlaps) {
        this.report.add(
          'warning',
          'a field that this config writes stays as it is, as it names a resource that is not in the input; run on all the files',
          { resource: original.undone.resource },
        );
      }
      object = result.object;
      allKept.push(...kept);
    }
    return [object, allKept];
  }
}
