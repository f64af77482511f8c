// Version 2 stored what a reference said at first, but not which config changed it. The renames in the input say so.
import type { ReferenceContext } from '../../references/context.js';
import { holdsNamespace, namesNamespace, withRedirections, type Reference } from '../../references/reference.js';
import { fail } from '../../report/report.js';
import { formatPath } from '../../resource/paths/field-path.js';
import type { Resource } from '../../resource/resource.js';
import type { Mapping, Path } from '../../yaml/value.js';
import { configNamed, type StoredHistory } from './annotation.js';
import { storableReferences } from './find-references.js';
import type { Config, ConfigOrder } from './order.js';
import type { Change, Trails } from './trails.js';

/** Oldest first. */
interface Past {
  readonly name: readonly Change[];
  readonly namespace: readonly Change[];
}

function escaped(text: string): string {
  return text.replace(/[%/!> ]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

function unescaped(text: string): string {
  return text.replace(/%([\da-f]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function keyOf(reference: Reference): string {
  const { name, namespace } = reference;
  if (namesNamespace(reference)) return `${escaped(name)}/`;
  return namespace === undefined || !holdsNamespace(reference)
    ? escaped(name)
    : `${escaped(namespace)}/${escaped(name)}`;
}

function keyAt(reference: Reference): string {
  return `${keyOf(reference)} at ${formatPath(reference.path)}${reference.nth ? `#${reference.nth}` : ''}`;
}

export interface ReferenceSetting {
  readonly context: ReferenceContext;
  readonly order: ConfigOrder;
  readonly trails: Trails;
  readonly running: Config;
  /** What was edited by hand is the new original. */
  readonly keepsEdits: boolean;
}

/** One resource's references, as the configs are undone one by one. */
export class ReferenceUndoing {
  /** By the key of what a reference says at this point of the undoing. Undefined for one that has no past. */
  private pasts = new Map<string, Past | undefined>();

  constructor(
    private readonly resource: Resource,
    private readonly history: StoredHistory,
    private readonly setting: ReferenceSetting,
  ) {}

  /** The configs that changed the object's references. */
  configsIn(object: Mapping): Config[] {
    return this.pastsIn(object).flatMap(({ past }) =>
      [...(past?.name ?? []), ...(past?.namespace ?? [])].map(({ config }) => config),
    );
  }

  /** The references that this config changed, each with what it names. */
  followedIn(object: Mapping, config: Config): { path: Path; on: string }[] {
    return this.pastsIn(object).flatMap(({ reference, past }) => {
      const change = [...(past?.name ?? []), ...(past?.namespace ?? [])].find((each) => each.config === config);
      const paths = change?.of ? [reference.path, ...(reference.namespacePath ? [reference.namespacePath] : [])] : [];
      return paths.map((path) => ({ path, on: change!.of! }));
    });
  }

  /** The object with its references as they were before this config. */
  undo(object: Mapping, config: Config): Mapping {
    const redirections = this.pastsIn(object).map(({ reference, past }) => {
      const before = (field: keyof Past): [string | undefined, readonly Change[]] => {
        const changes = past?.[field] ?? [];
        const first = changes.findIndex((change) => change.config === config);
        return first < 0 ? [reference[field], changes] : [changes[first]!.was, changes.slice(0, first)];
      };
      const [[name, names], [namespace, namespaces]] = [before('name'), before('namespace')];
      return { reference, now: { name: name!, namespace }, past: past && { name: names, namespace: namespaces } };
    });
    this.pasts = new Map();
    for (const { reference, now, past } of redirections) {
      this.pasts.set(keyAt({ ...reference, ...now }), past);
      if (past) this.pasts.set(keyOf({ ...reference, ...now }), past);
    }
    return withRedirections(object, redirections);
  }

  private pastsIn(object: Mapping): { reference: Reference; past: Past | undefined }[] {
    if (Object.keys(this.history.references).length === 0 && !this.setting.trails.hasSubpackages) return [];
    const { pasts } = this;
    return storableReferences(this.resource.withObject(object), this.setting.context.references).map((reference) => {
      // Undoing a write may have moved it in its list, or brought it back.
      const key = [keyAt(reference), keyOf(reference)].find((each) => pasts.has(each));
      return { reference, past: key === undefined ? this.storedPast(reference) : pasts.get(key) };
    });
  }

  private storedPast(reference: Reference): Past | undefined {
    const key = [keyAt(reference), keyOf(reference)].find((each) => Object.hasOwn(this.history.references, each));
    if (key === undefined) return this.pastInSubpackage(reference);
    const [address, ...steps] = this.history.references[key]!.replace(/^!/, '').split(' > ');
    const [name, firstNamespace] = address!.split('/').map(unescaped).toReversed();
    if (namesNamespace(reference)) {
      return { name: this.changes('namespace', firstNamespace, reference.name, reference), namespace: [] };
    }
    let namespace = firstNamespace;
    const setOutright = steps.map((step): Change => {
      const [, text, by = '', up = 0] = /^(.*?)(?: by (.*?))?(?: up (\d+))?$/s.exec(step)!;
      const config = this.setting.order.configOf(this.resource, { config: configNamed(by), up: Number(up) });
      const change = { config, was: namespace };
      namespace = text;
      return change;
    });
    const followed = holdsNamespace(reference)
      ? this.changes('namespace', namespace, reference.namespace, reference)
      : [];
    return { name: this.changes('name', name, reference.name, reference), namespace: [...setOutright, ...followed] };
  }

  /** A reference with no entry follows when a rename is undone, but this package never undoes a subpackage's. */
  private pastInSubpackage(reference: Reference): Past | undefined {
    const { trails, keepsEdits } = this.setting;
    if (trails.hasSubpackages && !keepsEdits && this.seemsRenamed(reference) && !trails.endsIn(reference.name)) {
      throw fail(
        'release 0.1.0 did not store what this said at first, and nothing has this name now, so a subpackage may have renamed it again. Render once with the names that 0.1.0 gave, or use --edits=keep if this names something elsewhere',
        { resource: this.resource, field: reference.path },
      );
    }
    const changes = trails.toName(reference) ?? [];
    return changes.some((change) => this.isBelow(change)) ? { name: this.credited(changes), namespace: [] } : undefined;
  }

  private changes(
    field: keyof Past,
    first: string | undefined,
    last: string | undefined,
    reference: Reference,
  ): Change[] {
    if (first === last) return [];
    const { resource, history, setting } = this;
    const changes = setting.trails.between(field, first, last, reference);
    if (changes) return this.credited(changes);
    // The subpackage has just been rendered with another name, so the steps between are no longer known.
    const renamedAgain = field === 'name' ? setting.trails.fromName(first, reference) : undefined;
    if (renamedAgain) return this.credited(renamedAgain).slice(0, 1);
    // A package above sees more resources, and its run makes the reference follow with no entry.
    const hasPackageAbove = history.renames.some((rename) => setting.order.configOf(resource, rename).height > 0);
    if (hasPackageAbove || setting.keepsEdits) return [];
    throw fail(
      'an earlier release made this follow the rename of a resource that is not in the input, and did not store which config did that. Run once on all the files, or use --edits=keep to take the text as it stands for the original',
      { resource, field: reference.path },
    );
  }

  /** Whether it has the prefixes and suffixes that version 1 says its own resource got. */
  private seemsRenamed({ name }: Reference): boolean {
    const affixes = this.history.renames.filter(({ operation }) => operation === 'prefix' || operation === 'suffix');
    return this.history.version === 1 && affixes.length > 0 && affixes.every(({ text }) => name.includes(text));
  }

  private isBelow({ config }: Change): boolean {
    return config.height + this.resource.placement.level < 0;
  }

  /** A subpackage's config does not see this resource, so the next config made the reference follow for both. */
  private credited(changes: readonly Change[]): Change[] {
    const config = changes.find((change) => !this.isBelow(change))?.config ?? this.setting.running;
    return changes.map((change) => (this.isBelow(change) ? { ...change, config } : change));
  }
}
