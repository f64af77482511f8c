// Takes one resource back through the configs that changed it.
import { fail, type KrmReplaceError } from '../../report/report.js';
import { HISTORY } from '../../resource/bookkeeping.js';
import { Draft } from '../../resource/draft.js';
import { ANNOTATIONS, KIND, NAME, NAMESPACE, type Id } from '../../resource/id.js';
import { outerPath, placeAt, type Route } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { getIn, setIn, type Mapping, type Path } from '../../yaml/value.js';
import type { Author, StoredHistory, StoredWrite } from './annotation.js';
import type { Config } from './order.js';
import { routesAt } from './places.js';
import { ReferenceUndoing, type ReferenceSetting } from './references.js';
import { fieldOf, type Rename } from './renames.js';
import { hasPlaceForStandIn, isUndone, showAddress, undoingOf } from './writes.js';

/** What one config did to one resource. */
export interface EarlierRun extends Author {
  /** The configs of its package that the histories show to have run before it. */
  readonly after: readonly string[];
  /** A text that was not stored is a run of the character that marks hidden text. */
  readonly before: Mapping;
  readonly result: Mapping;
  /** The id that the resource had before each of this config's renames. */
  readonly ids: readonly Id[];
  /** The references of `result` that followed its renames, each with the oldest id of what it names. */
  readonly follows: readonly { readonly path: Path; readonly on: string }[];
  /** The secret texts that it wrote. */
  readonly secrets: readonly string[];
  /** The fields of `result` that hold a secret, where the history does not say which part is. */
  readonly secretFields: readonly Path[];
}

const ID_PATHS = { name: NAME, namespace: NAMESPACE, kind: KIND };

export function editedSince(resource: Resource, field: string): KrmReplaceError {
  return fail(
    `what an earlier release wrote here has been edited or copied since, so its ${HISTORY} annotation no longer says what the original was. Undo that edit, run again, and then repeat it; or use --edits=keep to take the text as it stands for the original`,
    { resource, field },
  );
}

/** Undoes those that it finds, newest first, and gives the rest. */
function undoWrites(draft: Draft, writes: readonly StoredWrite[], secrets: string[] = []): StoredWrite[] {
  const missing: StoredWrite[] = [];
  for (const write of writes.toReversed()) {
    const undoing = undoingOf(draft, write);
    if (!undoing) missing.unshift(write);
    if (undoing?.secret) secrets.push(undoing.secret);
    for (const edit of undoing?.edits ?? []) draft.apply(edit);
  }
  return missing;
}

function outerPaths(routes: readonly Route[]): Path[] {
  return routes.map((route) => outerPath(placeAt(route)));
}

export class ResourceUndoing {
  private readonly references: ReferenceUndoing;

  constructor(
    private readonly resource: Resource,
    private readonly history: StoredHistory,
    private readonly renames: readonly Rename[],
    private readonly setting: ReferenceSetting,
  ) {
    this.references = new ReferenceUndoing(resource, history, setting);
  }

  /** Oldest first. */
  runs(): EarlierRun[] {
    const { resource, history, setting } = this;
    const runs: EarlierRun[] = [];
    const authors = [...this.renames, ...history.writes].map((author) => setting.order.configOf(resource, author));
    const undone = new Set<Config>();
    let { object } = resource;
    if (history.emptyAnnotations && getIn(object, ANNOTATIONS) === undefined) object = setIn(object, ANNOTATIONS, {});
    for (;;) {
      const left = [...new Set([...this.references.configsIn(object), ...authors])].filter((each) => !undone.has(each));
      if (left.length === 0) return runs;
      const config = this.lastOf(left, object);
      undone.add(config);
      runs.unshift(this.undo(config, object));
      object = runs[0]!.before;
    }
  }

  /** Where nothing gives the order, a config whose writes all stand as it made them has had none on top of it. */
  private lastOf(configs: readonly Config[], object: Mapping): Config {
    const { order } = this.setting;
    const possible = configs.filter((config) => !configs.some((other) => order.isBefore(config, other)));
    if (possible.length === 1) return possible[0]!;
    const standsWhole = (config: Config): boolean => {
      const writes = this.madeBy(config, this.history.writes);
      return writes.length > 0 && undoWrites(new Draft(object), writes).length === 0;
    };
    return possible.findLast(standsWhole) ?? possible[0]!;
  }

  private undo(config: Config, result: Mapping): EarlierRun {
    const { resource } = this;
    const [writes, renames] = [this.madeBy(config, this.history.writes), this.madeBy(config, this.renames)];
    const secrets: string[] = [];
    const follows = this.references.followedIn(result, config);
    // A reference that a write put there may have followed a rename since, so what is missing at first is tried again.
    const written = new Draft(result);
    const missing = undoWrites(written, writes, secrets);
    const draft = new Draft(this.references.undo(written.object, config));
    for (const write of undoWrites(draft, missing, secrets)) {
      if (!isUndone(draft, write) && !this.setting.keepsEdits) throw editedSince(resource, showAddress(write));
    }
    const before = renames.reduceRight((object, rename) => {
      const field = fieldOf(rename);
      return setIn(object, ID_PATHS[field], rename.from[field] || undefined);
    }, draft.object);
    for (const write of writes) this.noteLostValue(write);
    const withSecrets = writes.filter(({ shape }) => shape);
    return {
      config: config.name,
      up: config.height + resource.placement.level,
      after: [...config.earlier].map(({ name }) => name),
      before,
      result,
      ids: renames.map(({ from }) => from),
      follows,
      secrets,
      secretFields: outerPaths(withSecrets.flatMap(({ at }) => routesAt(new Draft(result), at))),
    };
  }

  private noteLostValue(write: StoredWrite): void {
    if (write.op !== 'gone' || (write.standIn && hasPlaceForStandIn(write))) return;
    this.setting.context.report.add(
      'warning',
      'an earlier release changed this without storing what stood here, so it stays as it is; if a target now finds nothing, give it optional: true and allowEmpty: true',
      { resource: this.resource, field: showAddress(write) },
    );
  }

  private madeBy<T extends Author>(config: Config, changes: readonly T[]): T[] {
    return changes.filter((change) => this.setting.order.configOf(this.resource, change) === config);
  }
}
