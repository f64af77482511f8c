import { textIn } from '../resource/text/base64.js';
import { parseFieldPath, type FieldPath } from '../resource/paths/field-path.js';
import type { Payload, Source } from '../sources/source.js';
import { sourceOptions } from './options.js';
import { SELECTOR_HINTS, SOURCE_SELECTOR_FIELDS, toSelector } from './selector.js';
import { anything, described, flag, object, refined, text, type Shape } from './shape.js';
import { RespeltNumber } from '../edit/fit.js';
import { typeOf } from '../yaml/scalar.js';
import { isList, isMapping, mapValues, textOf, type Value } from '../yaml/value.js';
import type { ConfigEnvironment } from '../io/config-environment.js';
import { fail } from '../resource/messages/report.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import type { ConfigNode } from './node.js';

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

const FIELDS = {
  ...SOURCE_SELECTOR_FIELDS,
  fieldPath: described(
    'The field to read; metadata.name if omitted. It may go on into JSON or YAML inside a string.',
    refined(text, (path) => (path === '' ? undefined : parseFieldPath(path, true))),
  ),
  env: described('Reads this environment variable instead of a resource. An empty one counts as absent.', text),
  file: described('Reads this file instead of a resource.', text),
  default: described('The value to use when the resource, field, variable or file is absent.', literal),
  secret: described(
    'Whether the value must stay out of messages, diffs and the history. By default, that depends on where it comes from and goes.',
    flag,
  ),
  options: sourceOptions,
};

export const source = refined(object(FIELDS, { hints: SELECTOR_HINTS }), (fields, node): Source | undefined => {
  const { env, file, fieldPath: path, options = {} } = fields;
  const { environment } = node.reading;
  const [outside, ...others] = ['env', 'file', ...Object.keys(SOURCE_SELECTOR_FIELDS)].filter((key) => key in fields);
  const base = { at: node.at, options, fallback: fields.default, secret: fields.secret };
  if (outside !== 'env' && outside !== 'file') {
    return { ...base, selector: toSelector(fields, node, true), path: path ?? DEFAULT_PATH };
  }
  if (others.length > 0) {
    return node.mistake(`${outside} is read instead of a resource, so it cannot go with ${others.join(' or ')}`);
  }
  const fallback: Payload | undefined = base.fallback && { ...base.fallback, plainFrom: outside };
  const given = { ...base, path, fallback };
  if (env !== undefined) {
    const load = (): Payload | undefined => {
      const value = Object.hasOwn(environment.env, env) ? environment.env[env] : undefined;
      return value ? { value, plainFrom: 'env' } : undefined;
    };
    return { ...given, title: `the environment variable ${env}`, load };
  }
  return file === undefined ? undefined : { ...given, title: `the file ${file}`, load: () => loadFile(file, node) };
});

const loadedFiles = new WeakMap<ConfigEnvironment, Map<string, Payload | undefined>>();

/** Once for each file, however many sources name it. */
function loadFile(file: string, { reading: { environment }, at }: ConfigNode): Payload | undefined {
  const loaded = loadedFiles.get(environment) ?? loadedFiles.set(environment, new Map()).get(environment)!;
  if (!loaded.has(file)) {
    let bytes: Uint8Array | undefined;
    try {
      bytes = environment.readFile(file);
    } catch (error) {
      throw error instanceof SyntaxMistake ? fail(error.message, { at }) : error;
    }
    const value = bytes && textIn(Buffer.from(bytes))?.replace(/^\ufeff/, '');
    loaded.set(file, bytes && { value, bytes, line: /^([^\r\n]*)\r?\n$/.exec(value ?? '')?.[1], plainFrom: 'file' });
  }
  return loaded.get(file);
}
