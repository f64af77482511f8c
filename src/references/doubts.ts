// What a name may well mean, where the input cannot show that it does. The user settles each by listing its field.
import { isOtherSystem } from '../kubernetes/kind-keys.js';
import { EVERY_KIND } from '../kubernetes/reference-table.js';
import { describeResource } from '../report/report.js';
import { listSome, showValue } from '../report/wording.js';
import { isNamespace, sameId } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { wasRenamedByConfig } from './after-build.js';
import { originalId } from './candidates.js';
import { isGoneFor, mayBeGoneFor } from './namespaces.js';
import { holdsNamespace, namesNamespace, readsAlike, type NamespacedName, type Reference } from './reference.js';
import { agree } from './referents.js';
import type { Resolver } from './resolver.js';
import { isLikelyName, keyNames } from './text/likely.js';
import { isNamespaceSetting } from './text/settings.js';
import { isVariable } from './text/words.js';

export interface Doubt {
  /** The name or namespace that is in doubt. */
  readonly name: string;
  /** What the reference says if it follows. Undefined if it has nothing, or several things, to follow. */
  readonly now: NamespacedName | undefined;
  readonly referent?: Resource;
  /** Only these are worth a warning. */
  readonly isLikely: boolean;
  reason(): string;
}

export interface Question {
  readonly referrer: Resource;
  readonly reference: Reference;
  /** Otherwise only what a config has renamed counts. */
  readonly followsKustomize: boolean;
  /** `followReferences` lists the field, so a name in any namespace will do. */
  readonly isListed: boolean;
}

interface MovedNamespace extends Pick<Doubt, 'name' | 'reason'> {
  readonly to: string;
  readonly isGone: boolean;
  readonly isDeclared: boolean;
}

/** Whether its renames are among those that the question is about. */
function counts(resource: Resource, { followsKustomize }: Question): boolean {
  if (resource.id.name === '') return false;
  return followsKustomize || !sameId(originalId(resource), resource.id) || wasRenamedByConfig(resource);
}

/** These rules go by the look of a key or a text, so what they do not resolve is still a mention. */
function mayBeMention({ rule }: Reference): boolean {
  return rule === 'mention' || rule === 'shortHost' || rule === 'kindKey';
}

function isPod({ rows }: Reference): boolean {
  return rows[0]!.kind === 'StatefulSet';
}

/** Most mentions could never be worth a warning, which shows without looking for what they may mean. */
export function isIdleMention(reference: Reference): boolean {
  const { rule, setting } = reference;
  if (rule !== 'mention' || isPod(reference) || holdsNamespace(reference)) return false;
  return !setting || (setting.form === 'matcher' && !isNamespaceSetting(setting));
}

function following(meant: readonly Resource[], reference: Reference): NamespacedName | undefined {
  const { name, namespace } = meant[0]!.id;
  if (!agree(meant, reference)) return undefined;
  return { name, namespace: reference.namespace === undefined ? undefined : namespace || reference.namespace };
}

export class Doubts {
  constructor(private readonly resolver: Resolver) {}

  /** For a reference that names no resource of the input. `said` is what it says once its namespace has followed. */
  about(question: Question, said: NamespacedName): Doubt | undefined {
    const { referrer, reference } = question;
    if (namesNamespace(reference)) return said.name === reference.name ? this.namespaceField(question) : undefined;
    if (reference.rule === 'mention') return this.mention(question);
    if (this.resolver.candidates.reachable(referrer, reference).length > 0) return undefined;
    return (
      this.unsetNamespace(question, said) ??
      (said.namespace === reference.namespace ? this.namespaceOfOutsider(question) : undefined) ??
      this.roleLeftBehind(question) ??
      (mayBeMention(reference) ? this.mention(question) : undefined)
    );
  }

  private unsetNamespace(question: Question, said: NamespacedName): Doubt | undefined {
    const { referrer, reference } = question;
    const possible = this.resolver.candidates
      .reachableIfUnsetFits(referrer, reference)
      .filter((each) => counts(each, question) && !readsAlike(reference, following([each], reference)!, said));
    if (possible.length === 0) return undefined;
    const remedy = reference.namespace === undefined ? ' (setting namespace in the config settles all such names)' : '';
    return {
      name: reference.name,
      now: following(possible, reference),
      referent: possible[0],
      isLikely: true,
      reason: () =>
        `${showValue(reference.name)} is ambiguous: it means ${listSome(possible, describeResource)} only if they share a namespace, and the input leaves one unset${remedy}`,
    };
  }

  /** Where all that the input had in a namespace has gone, if to one other. */
  private moved(question: Question, name: string): MovedNamespace | undefined {
    const move = this.resolver.namespaces.moveOf(name);
    const [to, ...others] = move.now;
    if (!to || to === name || others.length > 0 || !(move.movedInThisRun || question.followsKustomize)) {
      return undefined;
    }
    const isGone = isGoneFor(question.referrer, name, move);
    const reason = (): string =>
      isGone
        ? `the namespace ${showValue(name)} is now ${showValue(to)}`
        : `what the input had in the namespace ${showValue(name)} is now in ${showValue(to)}, but that namespace may hold more`;
    return { name, to, isGone, isDeclared: move.declaration !== undefined, reason };
  }

  private namespaceField(question: Question): Doubt | undefined {
    const { referrer, reference } = question;
    const moved = this.moved(question, reference.name);
    return (
      moved && { ...moved, now: { name: moved.to, namespace: undefined }, isLikely: mayBeGoneFor(referrer, moved.name) }
    );
  }

  /** An operator may make what it names, and then in the new namespace. */
  private namespaceOfOutsider(question: Question): Doubt | undefined {
    const { reference } = question;
    if (reference.namespace === undefined || !holdsNamespace(reference)) return undefined;
    const moved = this.moved(question, reference.namespace);
    if (!moved) return undefined;
    const isLikely = moved.isGone && (reference.namespacePath !== undefined || moved.isDeclared);
    return { ...moved, now: { name: reference.name, namespace: moved.to }, isLikely };
  }

  private roleLeftBehind({ referrer, reference }: Question): Doubt | undefined {
    const { namespace } = originalId(referrer);
    const namesRole = reference.path[0] === 'roleRef' && referrer.read(['roleRef', 'kind']) === 'Role';
    if (!namesRole || namespace === '' || namespace === referrer.id.namespace) return undefined;
    if (this.resolver.candidates.reachable(referrer, { ...reference, namespace }).length > 0) return undefined;
    return {
      name: reference.name,
      now: undefined,
      isLikely: true,
      reason: () =>
        `the Role ${showValue(reference.name)} is not in the input, and its binding has left the namespace ${showValue(namespace)}; reject the binding, unless the new namespace has that Role too`,
    };
  }

  private mention(question: Question): Doubt | undefined {
    const { referrer, reference } = question;
    const { setting } = reference;
    if (!isNamespaceSetting(setting)) {
      const doubt = this.oldName(question) ?? this.namespaceOfOutsider(question);
      if (doubt || holdsNamespace(reference)) return doubt;
    }
    const doubt = isPod(reference) ? undefined : this.namespaceField(question);
    if (!doubt || !setting || !isNamespaceSetting(setting)) return doubt && { ...doubt, isLikely: false };
    // A flag such as --leader-election-namespace needs the Roles that have just left kube-system.
    const hasLostRoles = doubt.name === 'kube-system' && setting.form === 'assignment';
    const isOtherSystems = [setting.key, ...reference.path].some(isOtherSystem);
    return { ...doubt, isLikely: (mayBeGoneFor(referrer, doubt.name) || hasLostRoles) && !isOtherSystems };
  }

  private oldName(question: Question): Doubt | undefined {
    const { reference } = question;
    const named = this.namesakes(question);
    const isStale = (each: Resource): boolean => !readsAlike(reference, following([each], reference)!, reference);
    const holders = named.filter((each) => !isStale(each));
    // A resource that has kept the name is meant sooner than a renamed one of its kind.
    const keptKinds = new Set(
      holders.filter((each) => originalId(each).name === reference.name).map(({ id }) => id.kind),
    );
    const renamed = named.filter((each) => isStale(each) && !keptKinds.has(each.id.kind) && counts(each, question));
    if (renamed.length === 0) return undefined;
    const byKey = renamed.filter(({ id }) => keyNames(reference.setting, id.kind));
    const meant = byKey.length > 0 ? byKey : renamed;
    const isLikely = isPod(reference)
      ? !reference.partner || isVariable(reference.partner.name)
      : reference.rule !== 'shortHost' && isLikelyName(reference, byKey.length > 0, holders.length > 0);
    const now = following(meant, reference);
    const referent = meant.find(({ id }) => id.kind === 'Service') ?? meant[0]!;
    const reason = (): string =>
      `${isPod(reference) ? 'a pod of ' : ''}${showValue(reference.name)} may mean ${listSome(now ? [referent] : meant, describeResource)}`;
    return { name: reference.name, now, referent, isLikely, reason };
  }

  /** The resources of any kind that have or had the name, and that the referrer may be able to reach. */
  private namesakes({ referrer, reference, isListed }: Question): Resource[] {
    const { candidates } = this.resolver;
    if (reference.partner && !isPod(reference)) return [];
    const mention = {
      ...reference,
      rule: 'mention',
      rows: isPod(reference) ? reference.rows : EVERY_KIND,
      port: undefined,
      partner: undefined,
    } as const;
    const near = candidates.reachable(referrer, mention);
    const hasNeighbour = near.some(({ id }) => id.namespace !== '');
    const found = hasNeighbour ? near : [...near, ...candidates.reachableIfUnsetFits(referrer, mention)];
    const looksFurther = found.length === 0 && isListed && !holdsNamespace(reference);
    return [...new Set(looksFurther ? candidates.anywhere(referrer, mention) : found)].filter(
      ({ id }) => !isNamespace(id),
    );
  }
}
