// Which kinds propagate, from HNCConfiguration and the step's own `kinds`.
import { kindKey, type GroupKind } from '../../kubernetes/scopes.js';
import { fail, type Subject } from '../../report/report.js';
import { didYouMean, showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { child, listOf, textOf } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { isHnc } from './hnc.js';
import { MODES, type Mode, type PropagateOptions } from './options.js';

const ALWAYS = ['rbac.authorization.k8s.io/Role', 'rbac.authorization.k8s.io/RoleBinding'];

/** Undefined for a kind that is not listed. */
export type Modes = (kind: GroupKind) => Mode | undefined;

export function isActive(mode: Mode | undefined): boolean {
  return mode !== undefined && mode !== 'Ignore';
}

export function modesOf(resources: readonly Resource[], options: PropagateOptions, { kinds }: Run): Modes {
  const modes = new Map<string, Mode>();
  // A custom kind whose CRD is elsewhere is known by its resources, with the plural that convention gives it.
  const present = new Map(resources.map(({ id }) => [kindKey(id), id]));
  const guessed = Array.from(present.values(), ({ group, kind }) => ({
    group,
    kind,
    plural:
      kind
        .toLowerCase()
        .replace(/(?<![aeiou])y$/, 'ie')
        .replace(/(?:[sxz]|[cs]h)$/, '$&e') + 's',
  }));
  const known = [...kinds.all(), ...guessed];
  const list = (name: string, group: string | undefined, mode: Mode, subject: Subject): string[] => {
    const inGroup = known.filter((each) => each.group === (group ?? each.group));
    const found = inGroup.filter(({ kind, plural }) => name === kind || name === plural);
    if (found.length === 0) {
      // An HNCConfiguration takes only plurals.
      const spelled = (each: (typeof inGroup)[number]): string => (subject.resource ? each.plural : each.kind);
      const meant = inGroup.find(({ kind, plural }) => [kind.toLowerCase(), plural].includes(name.toLowerCase()));
      const hint = meant
        ? `; did you mean "${spelled(meant)}"?`
        : didYouMean(
            name,
            inGroup.flatMap(({ kind, plural }) => [kind, plural]),
          ) || '; for a custom kind, the input must hold its CRD or a resource of it';
      throw fail(`${showValue(name)} is not a known kind${group ? ` in ${group}` : ''}${hint}`, subject);
    }
    if (found.some((each) => kinds.isClusterScoped(each))) {
      throw fail(`${name} is cluster-scoped, so it cannot propagate`, subject);
    }
    const keys = [...new Set(found.map(kindKey))];
    if (keys.some((key) => modes.has(key))) throw fail(`${name} is listed twice`, subject);
    for (const key of keys) modes.set(key, mode);
    return keys;
  };

  for (const resource of resources.filter((each) => isHnc(each, 'HNCConfiguration'))) {
    if (resource.id.name !== 'config') throw fail('an HNCConfiguration must be named "config"', { resource });
    for (const [index, entry] of listOf(resource.read(['spec', 'resources'])).entries()) {
      const subject = { resource, field: ['spec', 'resources', index] };
      const [plural, spelled] = [textOf(child(entry, 'resource')), textOf(child(entry, 'mode')) || 'Propagate'];
      const mode = MODES.find((each) => each === spelled);
      if (!mode) throw fail(`the mode ${showValue(spelled)} is not one of ${MODES.join(', ')}`, subject);
      if (plural !== plural.toLowerCase()) {
        throw fail(`resource is the lower-case plural, not ${showValue(plural)}`, subject);
      }
      if (list(plural, textOf(child(entry, 'group')) || undefined, mode, subject).some((key) => ALWAYS.includes(key))) {
        throw fail(`${plural} always propagate, and must not be listed`, subject);
      }
    }
  }
  for (const { name, group, mode, at } of options.kinds) list(name, group, mode, { at });
  return (kind) => modes.get(kindKey(kind)) ?? (ALWAYS.includes(kindKey(kind)) ? 'Propagate' : undefined);
}
