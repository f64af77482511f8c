// `vars` and `substitute`.
import { splitApiVersion } from '../kubernetes/scopes.js';
import { exactly } from '../select/id-pattern.js';
import type { Source } from '../sources/source.js';
import { loadVariable } from './external.js';
import { asTarget, signaturesOf } from './identity.js';
import { selector, SOURCE_SELECTOR_FIELDS, toSelector } from './selector.js';
import { choice, described, flag, list, object, refined, text } from './shape.js';
import { DEFAULT_PATH, sourcePath } from './source.js';
import type { StepMaker } from './steps.js';

const objref = refined(
  object({ ...SOURCE_SELECTOR_FIELDS, apiVersion: described('The group and the version together.', text) }),
  ({ apiVersion, ...fields }, node) => {
    const { group, version } = splitApiVersion(apiVersion ?? '');
    return toSelector(
      apiVersion ? { ...fields, group: exactly(group), version: exactly(version) } : fields,
      node,
      true,
    );
  },
);

const variable = refined(
  object(
    {
      name: described('What stands between "$(" and ")".', text),
      objref: described('The resource that has the value.', objref),
      fieldref: described(
        'Its field.',
        object({ fieldPath: described('The field to read; metadata.name if omitted.', sourcePath) }),
      ),
    },
    { required: ['name', 'objref'] },
  ),
  ({ name, objref: resource, fieldref }, node): readonly [string, Source] | undefined => {
    if (name !== undefined && !/^[^()]+$/.test(name)) {
      node.below('name').mistake('must be the name alone, without "$(" and ")"');
    }
    return name && resource
      ? [name, { at: node.at, options: {}, selector: resource, path: fieldref?.fieldPath ?? DEFAULT_PATH }]
      : undefined;
  },
);

export const vars = described(
  "Fills $(NAME) in every string and key, as kustomize's vars do in some.",
  refined(list(variable), (entries, node): StepMaker => {
    const sources = new Map<string, Source>();
    for (const [name, source] of entries) {
      if (sources.has(name)) node.mistake(`${JSON.stringify(name)} is declared twice`);
      sources.set(name, source);
    }
    const target = asTarget(node, 'vars');
    const { varsStep } = require('../steps/placeholders/vars.js') as typeof import('../steps/placeholders/vars.js');
    return () => ({ title: 'vars', signatures: () => signaturesOf('vars', [target]), step: varsStep(sources, target) });
  }),
);

export const substitute = described(
  'Fills ${name} and ${name:=default} in every string and key, as Flux and clusterctl do.',
  refined(
    object({
      from: described(
        'ConfigMaps and Secrets whose data has variables. The values win over them, and a later one over an earlier.',
        list(selector),
      ),
      env: described('The environment has variables too. All others win over it.', flag),
      unresolved: described('What to do with a placeholder that has no value.', choice(['fail', 'keep'])),
    }),
    ({ from = [], env, unresolved }, node): StepMaker => {
      const target = asTarget(node, 'substitute');
      const variables = {
        at: node.at,
        from,
        loadVariable: env ? (name: string) => loadVariable(name, node) : undefined,
      };
      const { substituteStep } =
        require('../steps/placeholders/substitute.js') as typeof import('../steps/placeholders/substitute.js');
      return () => ({
        title: 'substitute',
        signatures: () => signaturesOf('substitute', [target]),
        step: substituteStep(variables, unresolved === 'keep', target),
      });
    },
  ),
);
