// Takes the whole input back to what the running config started from.
import { refusing } from '../../edit/refusal.js';
import type { ReferenceContext } from '../../references/context.js';
import { describeResource } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import type { Mapping } from '../../yaml/value.js';
import type { ConfigHistory } from '../annotation.js';
import { coverageOf } from '../entries/compare.js';
import { isMadeCollection } from '../entries/spots.js';
import type { ConfigOrder, Relation } from '../order.js';
import type { Recorded } from '../read.js';
import { referencesToNewNames } from '../references.js';
import { locate, type Located } from './locate.js';
import { patchAt, patched, type Patch } from './patch.js';
import { patchesFor, type Decision } from './undo.js';

/** One config's changes to one resource, undone. */
export interface Undoing {
  readonly config: ConfigHistory;
  readonly relation: Exclude<Relation, 'unordered'>;
  readonly changed: Mapping;
  readonly unchanged: Mapping;
  readonly findings: readonly Located[];
}

export interface Undone {
  readonly resource: Resource;
  /** The earlier configs, whose changes stand. */
  readonly standing: ConfigHistory[];
  /** Oldest first. */
  readonly undoings: Undoing[];
}

export interface UndoSetting {
  readonly order: ConfigOrder;
  readonly context: ReferenceContext;
  /** For the running config's own entries. */
  readonly decide: (edited: Located) => Decision;
  readonly skips?: (finding: Located) => boolean;
}

/** The same for one config in whichever package the resource is. */
function identityOf({ name, up = 0 }: ConfigHistory, { placement }: Resource): string {
  return `${up - placement.level} ${name}`;
}

/** All resources go back one config at a time, as a reference must be undone together with the rename that it followed. */
export function undoInput(input: readonly Recorded[], setting: UndoSetting): Undone[] {
  const all = input.map(({ resource, configs }): Undone => ({ resource, standing: [...configs], undoings: [] }));
  const floors = new Map<Undone, number>();
  for (const each of all) {
    const floor = each.standing.findIndex((config) =>
      ['own', 'later'].includes(setting.order.relationOf(config, each.resource)),
    );
    if (floor >= 0) floors.set(each, floor);
  }
  while (floors.size > 0) {
    const topOf = ({ standing, resource }: Undone): string => identityOf(standing.at(-1)!, resource);
    const covered = new Set<string>();
    for (const [{ standing, resource }, floor] of floors) {
      for (const config of standing.slice(floor, -1)) covered.add(identityOf(config, resource));
    }
    const pending = [...floors.keys()];
    const next = topOf(pending.find((each) => !covered.has(topOf(each))) ?? pending[0]!);
    const round = pending.filter((each) => topOf(each) === next);
    undoConfig(all, round, setting);
    for (const each of round) if (each.standing.length === floors.get(each)) floors.delete(each);
  }
  return all;
}

/** Undefined while it is the resource's own. */
function objectOf({ undoings }: Undone): Mapping | undefined {
  return undoings[0]?.unchanged;
}

/** Under a later config's change that could not be undone, an entry is not known to be gone. */
function underLost(found: Located[], above: readonly Undoing[]): Located[] {
  if (!found.some(({ state }) => state === 'gone')) return found;
  const lost = new Set(
    above.flatMap((undoing) => undoing.findings.flatMap(({ state, entry }) => (state === 'lost' ? entry.path : []))),
  );
  return found.map((each) => (each.state === 'gone' && lost.has(each.entry.path) ? { ...each, state: 'lost' } : each));
}

function undoConfig(all: readonly Undone[], round: readonly Undone[], setting: UndoSetting): void {
  const { order, decide, skips } = setting;
  const { resource: first, standing } = round[0]!;
  const { name, up = 0, after } = standing.at(-1)!;
  const known = order.relationOf(standing.at(-1)!, first);
  // It was applied on top of what is being undone.
  const relation = known === 'unordered' ? 'later' : known;
  const steps = new Map<Undone, Undoing & { readonly patches: readonly Patch[] }>();
  for (const each of round) {
    const [config, changed] = [each.standing.pop()!, objectOf(each) ?? each.resource.object];
    const found = underLost(locate(config.fields, changed), each.undoings);
    const findings = skips && relation === 'own' ? found.filter((finding) => !skips(finding)) : found;
    const patches = patchesFor(findings, relation === 'own' ? decide : () => 'merge');
    steps.set(each, {
      config,
      relation,
      changed,
      findings,
      patches,
      unchanged: patchedIn(each.resource, changed, patches),
    });
  }
  const versions = all.map((each) => {
    const { changed = objectOf(each), unchanged = changed } = steps.get(each) ?? {};
    return { resource: each.resource, changed, unchanged };
  });
  // A reference with no entry follows too, so that a new resource may use the current names.
  for (const [position, changes] of referencesToNewNames(versions, setting.context)) {
    const each = all[position]!;
    const { resource } = each;
    const config = { name, up: up - first.placement.level + resource.placement.level || undefined, after, fields: [] };
    const step = steps.get(each) ?? {
      config,
      relation,
      changed: objectOf(each) ?? resource.object,
      findings: [],
      patches: [],
    };
    const hasEntry = coverageOf(
      step.findings.flatMap(({ entry, spot, text }) =>
        spot && text !== undefined && !isMadeCollection(entry)
          ? { path: spot.path, offset: spot.line?.offset, now: text }
          : [],
      ),
    );
    const patches = [...step.patches];
    for (const change of changes.filter((candidate) => !hasEntry(candidate))) {
      if (!change.rival) patches.push(patchAt(change, change.was));
      else {
        setting.context.report.add(
          'warning',
          `this is the name of one resource and the original name of ${describeResource(change.rival.asRead)}, which it is taken to mean; for the other, write its original name`,
          { resource, field: change.path },
        );
      }
    }
    if (patches.length > step.patches.length) {
      steps.set(each, { ...step, patches, unchanged: patched(step.changed, patches) });
    }
  }
  for (const [each, step] of steps) each.undoings.unshift(step);
}

function patchedIn(resource: Resource, object: Mapping, patches: readonly Patch[]): Mapping {
  return refusing(
    () => ({ resource }),
    () => patched(object, patches),
  );
}
