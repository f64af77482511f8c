// Where a value comes from: a source, a literal, or a template of several sources.
import { RespeltNumber } from '../edit/fit.js';
import { parseFieldPath, type FieldPath } from '../resource/paths/field-path.js';
import type { ExternalSource, Payload, Source, Template } from '../sources/source.js';
import { noteValueRead } from '../sources/values.js';
import { typeOf } from '../yaml/scalar.js';
import { child, isList, isMapping, mappingOf, mapValues, textOf, type Value } from '../yaml/value.js';
import { loadFile, loadVariable } from './external.js';
import type { ConfigNode } from './node.js';
import { sourceOptions } from './options.js';
import { SELECTOR_HINTS, SOURCE_SELECTOR_FIELDS, toSelector } from './selector.js';
import {
  anything,
  attempt,
  described,
  dictionary,
  either,
  flag,
  object,
  refined,
  text,
  type OutputsOf,
  type Shape,
} from './shape.js';

export const DEFAULT_PATH: FieldPath = {
  text: 'metadata.name',
  segments: [
    { type: 'key', key: 'metadata' },
    { type: 'key', key: 'name' },
  ],
};

const RESPELT =
  'kustomize rewrites unquoted numbers in a config (1.10 becomes 1.1), so quote a fraction that is meant as text';

function withRespeltNumbers(value: Value): Value {
  if (isList(value)) return value.map(withRespeltNumbers);
  if (isMapping(value)) return mapValues(value, withRespeltNumbers);
  return value !== null && typeOf(value) === 'number' ? new RespeltNumber(textOf(value), RESPELT) : value;
}

/** A blank is more often a template's empty variable than a wish for null. */
export const literal: Shape<unknown, Payload> = refined(anything, (value, node) =>
  value === null && node.reading.isBlank(node.path)
    ? node.mistake('is blank; write "" for an empty string, or null')
    : { value: node.reading.normalised ? withRespeltNumbers(value) : value },
);

export function literalSource(title: string, payload: Payload, { at }: ConfigNode): Source {
  return { at, options: {}, title, load: () => payload };
}

export const sourcePath = refined(text, (path) => (path === '' ? undefined : parseFieldPath(path, true)));

const FIELDS = {
  ...SOURCE_SELECTOR_FIELDS,
  fieldPath: described(
    'The field to read; metadata.name if omitted. It may go on into JSON or YAML inside a string.',
    sourcePath,
  ),
  self: described('Reads each target resource itself.', flag),
  env: described('Reads this environment variable instead of a resource. An empty one counts as absent.', text),
  file: described('Reads this file instead of a resource.', text),
  values: described(
    "Reads this field of the values: the config's own, --values and --set.",
    refined(text, (path) => parseFieldPath(path)),
  ),
  default: described('The value to use when the resource, field, variable or file is absent.', literal),
  secret: described(
    'Whether the value must stay out of messages, diffs and the history. By default, that depends on where it comes from and goes.',
    flag,
  ),
  options: sourceOptions,
};

const HINTS = {
  ...SELECTOR_HINTS,
  value: 'to write a value as it is, use sourceValue in place of source; to read one of the values, write "values"',
  optional: 'it belongs in the options of the source',
};

function valuesLoader({ segments }: FieldPath): ExternalSource['load'] {
  // From a wildcard or a match on, any field may be read.
  const firstOpen = segments.findIndex(({ type }) => type !== 'key');
  const keys = segments
    .slice(0, firstOpen < 0 ? undefined : firstOpen)
    .flatMap((each) => ('key' in each ? each.key : []));
  return (tree, report) => {
    noteValueRead(keys, report);
    return { value: tree, plainFrom: 'values' };
  };
}

export const source = refined(object(FIELDS, { hints: HINTS }), (fields, node): Source | undefined => {
  const { env, file, values, fieldPath: path, options = {} } = fields;
  const [first, ...others] = [
    'env',
    'file',
    'values',
    ...(fields.self ? ['self'] : []),
    ...Object.keys(SOURCE_SELECTOR_FIELDS),
  ].filter((key) => key in fields);
  const base = { at: node.at, options, fallback: fields.default, secret: fields.secret };
  if (options.optional) node.reading.optionalSources.push(node.at);
  if (options.optional && 'default' in fields) {
    node.mistake('an absent source either takes its default or, if optional, writes nothing; use one of them');
  }
  if (first !== 'env' && first !== 'file' && first !== 'values' && first !== 'self') {
    return { ...base, selector: toSelector(fields, node, true), path: path ?? DEFAULT_PATH };
  }
  if (others.length > 0) {
    return node.mistake(`${first} says where the value comes from, so it cannot go with ${others.join(' or ')}`);
  }
  if (first === 'self') return { ...base, selector: 'self', path: path ?? DEFAULT_PATH };
  const external = {
    ...base,
    path,
    fallback: base.fallback && ({ ...base.fallback, plainFrom: first } satisfies Payload),
  };
  if (env !== undefined) {
    return { ...external, title: `the environment variable ${env}`, load: () => loadVariable(env, node) };
  }
  if (file !== undefined) {
    node.reading.environment.willRead?.(file);
    return { ...external, title: `the file ${file}`, load: () => loadFile(file, node, path !== undefined) };
  }
  if (path) return node.mistake('values is a path already; go on in it, in place of fieldPath');
  return values && { ...external, title: 'values', path: values, load: valuesLoader(values) };
});

export const SOURCE_FIELDS = {
  source: described('Where the value comes from: exactly one resource, a variable, a file or the values.', source),
  sources: described('Named sources for the template.', dictionary(source)),
  template: described(
    'Builds one text: "${name}" is a source or else one of the values, "${name|filter}" changes it, and "$$" is a dollar.',
    text,
  ),
};

/** `choices` are the keys of which exactly one must be given. */
export function sourceOrTemplate(
  fields: OutputsOf<typeof SOURCE_FIELDS>,
  node: ConfigNode,
  choices = ['source', 'sources'],
): Source | Template | undefined {
  const { sources = new Map<string, Source>(), template } = fields;
  const given = choices
    .map((key) => (key === 'sources' && !('sources' in fields) ? 'template' : key))
    .filter((key) => key in fields);
  if (given.length > 1) return node.mistake(`${given.join(' and ')} are mutually exclusive`);
  if ('sources' in fields && !('template' in fields)) {
    return node.mistake('sources and template go together: the template says how to join the sources');
  }
  if (given.length === 0) {
    return node.mistake(
      `needs ${choices
        .slice(0, -1)
        .map((key) => `a ${key}, `)
        .join('')}or a template`,
    );
  }
  if (template === undefined) return fields.source;
  const names = [...sources.keys(), ...Object.keys(mappingOf(child(node.value, 'sources')))];
  return attempt(node.below('template'), () => templates().parseTemplate(template, sources, names, node.at));
}

function templates(): typeof import('../sources/template.js') {
  return require('../sources/template.js') as typeof import('../sources/template.js');
}

/** A text in which `${name}` reads the values. It is a string if it has no placeholder. */
export const textWithValues = described(
  '"${name}" reads one of the values, and "${name|filter}" changes it: lower, upper, urlencode, slug or slug:N.',
  refined(text, (value, { at }): string | Template =>
    value.includes('${') ? templates().parseText(value, at) : value,
  ),
);

/** A text, or where to read it. An empty text is none, as in kustomize. */
export const textOrSource = either(
  refined(textWithValues, (value): string | Source | Template | undefined => value || undefined),
  refined(object(SOURCE_FIELDS), (fields, node) => sourceOrTemplate(fields, node)),
  isMapping,
);
