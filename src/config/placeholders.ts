// `vars` and `substitute`.
import type { Target } from '../edit/target.js';
import { splitApiVersion } from '../kubernetes/scopes.js';
import { parseFieldPath } from '../resource/paths/field-path.js';
import { exactly } from '../select/id-pattern.js';
import type { Source } from '../sources/source.js';
import type { SubstituteOptions } from '../steps/placeholders/substitute.js';
import type { Step } from '../steps/step.js';
import { loadVariable } from './external.js';
import type { ConfigNode } from './node.js';
import { SOURCE_SELECTOR_FIELDS, toSelector } from './selector.js';
import { choice, described, flag, list, object, refined, text, type OutputsOf } from './shape.js';
import { DEFAULT_PATH, sourcePath } from './source.js';
import type { StepMaker } from './steps.js';
import { from } from './variables.js';

type OwnDialect = typeof import('../steps/placeholders/substitute.js');
type OtherDialects = typeof import('../steps/placeholders/dialects/step.js');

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
    const target = { at: node.at };
    const { varsStep } = require('../steps/placeholders/vars.js') as typeof import('../steps/placeholders/vars.js');
    return () => ({ title: 'vars', step: varsStep(sources, target) });
  }),
);

const SUBSTITUTE_FIELDS = {
  from,
  env: described('The environment has variables too. All others win over it, except in the dialect clusterctl.', flag),
  unresolved: described('What to do with a placeholder that has no value.', choice(['fail', 'keep'])),
  fieldPaths: described(
    'Fills only what lies at or below these paths, which may go on into a string that holds a document.',
    list(refined(text, (path) => parseFieldPath(path))),
  ),
  encoding: described(
    "base64: also fills what base64 holds, in a Secret's data or where fieldPaths reach.",
    choice(['base64', 'none']),
  ),
  dialect: described(
    'Gives the value that this tool gives, with all its forms of ${...}, or stops.',
    choice(['flux', 'clusterctl']),
  ),
  substituteStrategy: described(
    "Flux's key, for its dialect: fills defaults and $$ even if there are no variables.",
    choice(['Always']),
  ),
};

function substituteStepOf(fields: OutputsOf<typeof SUBSTITUTE_FIELDS>, target: Target, node: ConfigNode): Step {
  const { dialect, env = dialect === 'clusterctl' } = fields;
  const options: SubstituteOptions = {
    target,
    variables: {
      at: node.at,
      from: fields.from ?? [],
      loadVariable: env ? (name) => loadVariable(name, node, dialect !== undefined) : undefined,
      nullIsEmpty: dialect !== undefined,
      likeClusterctl: dialect === 'clusterctl',
    },
    keepsUnresolved: fields.unresolved === 'keep',
    paths: fields.fieldPaths,
    base64: fields.encoding === 'base64',
  };
  const always = fields.substituteStrategy === 'Always';
  if (always && dialect !== 'flux') node.below('substituteStrategy').mistake('needs dialect: flux');
  if (options.paths?.length === 0) node.below('fieldPaths').mistake('is empty; leave it out to fill every field');
  if (!dialect) return (require('../steps/placeholders/substitute.js') as OwnDialect).substituteStep(options);
  if (options.keepsUnresolved) node.below('unresolved').mistake(`cannot be keep, as ${dialect} never keeps one`);
  if (options.base64) node.below('encoding').mistake(`cannot be base64, as ${dialect} never decodes it`);
  return (require('../steps/placeholders/dialects/step.js') as OtherDialects).dialectStep({
    ...options,
    dialect,
    always,
  });
}

export const substitute = described(
  'Fills ${name}, ${name|filter} and ${name:=default} in every string and key.',
  refined(object(SUBSTITUTE_FIELDS), (fields, node): StepMaker => {
    const target = { at: node.at };
    const step = substituteStepOf(fields, target, node);
    return () => ({ title: fields.dialect ? `substitute, as ${fields.dialect} does` : 'substitute', step });
  }),
);
