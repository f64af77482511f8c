import { anchored } from '../resource/selectors/id-pattern.js';
import { MODES, type KindEntry, type PropagateOptions } from '../steps/propagate/options.js';
import type { PlannedStep } from '../pipeline/plan.js';
import type { Scope } from '../steps/step.js';
import { isMapping } from '../yaml/value.js';
import { SCOPE_FIELDS } from './selector.js';
import { choice, described, dictionary, either, list, object, refined, text } from './shape.js';

const kindEntry = either(
  refined(text, (value, { at }): KindEntry => {
    const [name, ...group] = value.split('.');
    return { at, name: name!, group: group.join('.') || undefined, mode: 'Propagate' };
  }),
  refined(
    object(
      {
        kind: described('The kind, or its plural.', text),
        group: described('Its API group; any if omitted.', text),
        mode: described('As in HNCConfiguration.', choice(MODES)),
      },
      { required: ['kind'] },
    ),
    ({ kind, group, mode = 'Propagate' }, { at }): KindEntry | undefined =>
      kind === undefined ? undefined : { at, name: kind, group, mode },
  ),
  isMapping,
);

const managedKeys = list(refined(text, anchored));

export const propagate = described(
  'Copies resources down a tree of namespaces, as HNC does.',
  refined(
    object({
      parents: described('From each child namespace to its parent.', dictionary(text)),
      kinds: described(
        'The kinds to copy, besides Role and RoleBinding: "Kind", "Kind.group" or {kind, group, mode}.',
        list(kindEntry),
      ),
      onConflict: described(
        'What to do when a descendant has its own resource of the same kind and name.',
        choice(['fail', 'overwrite']),
      ),
      managedLabels: described(
        'Regexes for the Namespace labels that the tree manages. By default, the keys that HNC objects declare.',
        managedKeys,
      ),
      managedAnnotations: described('The same for Namespace annotations.', managedKeys),
      ...SCOPE_FIELDS,
    }),
    (
      {
        parents = new Map<string, string>(),
        kinds = [],
        onConflict,
        managedLabels,
        managedAnnotations,
        select,
        reject = [],
      },
      { at },
    ) =>
      (scope: Scope): PlannedStep[] => {
        const { propagateStep, setCopiesAside } =
          require('../steps/propagate/step.js') as typeof import('../steps/propagate/step.js');
        const options: PropagateOptions = {
          at,
          parents,
          kinds,
          overwrite: onConflict === 'overwrite',
          managed: { labels: managedLabels, annotations: managedAnnotations },
          scopes: [scope, { select, reject }],
        };
        return [
          { title: 'propagate', phase: 'first', step: setCopiesAside(options) },
          { title: 'propagate', step: propagateStep(options) },
        ];
      },
  ),
);
