import { textIn } from '../resource/base64.js';
import { parseFieldPath, type FieldPath } from '../resource/field-path.js';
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
export const literal: Shape<unknown, Payload> = refined(anything, (value, spot) =>
  value === null && spot.reading.isBlank(spot.path)
    ? spot.mistake('is blank; write "" for an empty string, or null')
    : { value, normalised: spot.reading.normalised },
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

export const source = refined(object(FIELDS, { hints: SELECTOR_HINTS }), (fields, spot): Source | undefined => {
  const { env, file, fieldPath: path, options = {} } = fields;
  const { surroundings } = spot.reading;
  const [outside, ...others] = ['env', 'file', ...Object.keys(SOURCE_SELECTOR_FIELDS)].filter((key) => key in fields);
  const base = { at: spot.at, options, fallback: fields.default };
  if (outside !== 'env' && outside !== 'file') {
    return { ...base, selector: toSelector(fields, spot, true), path: path ?? DEFAULT_PATH };
  }
  if (others.length > 0) {
    return spot.mistake(`${outside} is read instead of a resource, so it cannot go with ${others.join(' or ')}`);
  }
  const fallback: Payload | undefined = base.fallback && { ...base.fallback, plainFrom: outside };
  const given = { ...base, path, fallback };
  if (env !== undefined) {
    const value = Object.hasOwn(surroundings.env, env) ? surroundings.env[env] : undefined;
    return {
      ...given,
      title: `the environment variable ${env}`,
      payload: value ? { value, secret: true, plainFrom: 'env' } : undefined,
    };
  }
  const bytes = file === undefined ? undefined : surroundings.readFile(file);
  const value = bytes && textIn(Buffer.from(bytes))?.replace(/^\ufeff/, '');
  return {
    ...given,
    title: `the file ${file}`,
    payload: bytes && { value, bytes, line: /^([^\r\n]*)\r?\n$/.exec(value ?? '')?.[1], plainFrom: 'file' },
  };
});
