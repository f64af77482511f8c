import type { PlannedStep } from '../pipeline/plan.js';
import { anchored } from '../select/id-pattern.js';
import { compileFilePath } from '../steps/propagate/file-path.js';
import { CONFLICT_POLICIES, MODES, type KindEntry, type PropagateOptions } from '../steps/propagate/options.js';
import type { Scope } from '../steps/step.js';
import { isMapping } from '../yaml/value.js';
import type { Reading } from './node.js';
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

/** The configs that have the step. */
const propagating = new WeakSet<Reading>();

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
        choice(CONFLICT_POLICIES),
      ),
      path: described(
        'The file of a new copy, with ${namespace}, ${kind} and ${name}. By default ${namespace}/${kind}_${name}.yaml.',
        refined(text, compileFilePath),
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
        onConflict = 'fail',
        path,
        managedLabels,
        managedAnnotations,
        select,
        reject = [],
      },
      node,
    ) => {
      if (propagating.has(node.reading)) {
        node.mistake(
          'a config can have only one, as each would remove the copies of the other; join their parents and kinds',
        );
      }
      propagating.add(node.reading);
      return (scope: Scope): PlannedStep[] => {
        const { propagateStep, setCopiesAside } =
          require('../steps/propagate/step.js') as typeof import('../steps/propagate/step.js');
        const options: PropagateOptions = {
          at: node.at,
          parents,
          kinds,
          onConflict,
          filePath: path,
          managed: { labels: managedLabels, annotations: managedAnnotations },
          scopes: [scope, { select, reject }],
        };
        return [
          { title: 'propagate', phase: 'first', step: setCopiesAside(options) },
          { title: 'propagate', step: propagateStep(options) },
        ];
      };
    },
  ),
);
