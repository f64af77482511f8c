import { textIn } from '../resource/text/base64.js';
import { parseFieldPath, type FieldPath } from '../resource/paths/field-path.js';
import type { Payload, Source } from '../steps/replace/replacement.js';
import { sourceOptions } from './options.js';
import { SELECTOR_HINTS, SOURCE_SELECTOR_FIELDS, toSelector } from './selector.js';
import { anything, described, object, refined, text, type Shape } from './shape.js';

export const DEFAULT_PATH: FieldPath = {
  text: 'metadata.name',
  segments: [
    { type: 'key', key: 'metadata' },
    { type: 'key', key: 'name' },
  ],
};

/** A blank is more often a template's empty variable than a wish for null. */
export const literal: Shape<unknown, Payload> = refined(anything, (value, node) =>
  value === null && node.reading.isBlank(node.path)
    ? node.mistake('is blank; write "" for an empty string, or null')
    : { value, normalised: node.reading.normalised },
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
  options: sourceOptions,
};

export const source = refined(object(FIELDS, { hints: SELECTOR_HINTS }), (fields, node): Source | undefined => {
  const { env, file, fieldPath: path, options = {} } = fields;
  const { environment } = node.reading;
  const [outside, ...others] = ['env', 'file', ...Object.keys(SOURCE_SELECTOR_FIELDS)].filter((key) => key in fields);
  const base = { at: node.at, options, fallback: fields.default };
  if (outside !== 'env' && outside !== 'file') {
    return { ...base, selector: toSelector(fields, node, true), path: path ?? DEFAULT_PATH };
  }
  if (others.length > 0) {
    return node.mistake(`${outside} is read instead of a resource, so it cannot go with ${others.join(' or ')}`);
  }
  const fallback: Payload | undefined = base.fallback && { ...base.fallback, plainFrom: outside };
  const given = { ...base, path, fallback };
  if (env !== undefined) {
    const value = Object.hasOwn(environment.env, env) ? environment.env[env] : undefined;
    return {
      ...given,
      title: `the environment variable ${env}`,
      payload: value ? { value, secret: true, plainFrom: 'env' } : undefined,
    };
  }
  const bytes = file === undefined ? undefined : environment.readFile(file);
  const value = bytes && textIn(Buffer.from(bytes))?.replace(/^\ufeff/, '');
  return {
    ...given,
    title: `the file ${file}`,
    payload: bytes && { value, bytes, line: /^([^\r\n]*)\r?\n$/.exec(value ?? '')?.[1], plainFrom: 'file' },
  };
});
