// kustomize respells unquoted numbers and dates as it hands resources over: `1.10` comes as `1.1`, and `0755` as `493`.
// Its own replacements copy the spelling of the file, so a source takes that, if the field still has that value.
import { RespeltNumber } from '../edit/fit.js';
import { originInFile } from '../resource/in-build.js';
import type { Resource } from '../resource/resource.js';
import { FieldWalk } from '../select/field-walk.js';
import {
  child,
  equal,
  getIn,
  isList,
  isMapping,
  mapValues,
  RawScalar,
  type Mapping,
  type Value,
} from '../yaml/value.js';
import type { Finding } from './find.js';
import type { FieldSource } from './source.js';

const FROM_PATCH =
  'kustomize rewrites unquoted numbers in a patch (1.10 becomes 1.1), so quote a fraction that is meant as text';
const MIDNIGHT = 'T00:00:00Z';

function isRespelled(written: Value | undefined, value: Value): boolean {
  if (typeof written === 'string') return value === written + MIDNIGHT;
  return written instanceof RawScalar && written.type !== 'boolean' && Number(written.json) === value;
}

export function spelledAsInFile(finding: Finding, { path }: FieldSource): Finding {
  const { payload, subject } = finding;
  const value = payload?.value;
  const mayDiffer = typeof value === 'number' || (typeof value === 'string' && value.endsWith(MIDNIGHT));
  const object = mayDiffer && subject.resource ? originInFile(subject.resource)?.read([]) : undefined;
  const [found] = object ? new FieldWalk(object, path, { reading: true }).found : [];
  const written = found && getIn(object, found.place.path);
  if (isRespelled(written, value!)) return { ...finding, payload: { ...payload, value: written } };
  const isPatchedFraction = object && typeof value === 'number' && !Number.isInteger(value) && written !== value;
  if (!isPatchedFraction) return finding;
  return { ...finding, payload: { ...payload, value: new RespeltNumber(String(value), FROM_PATCH) } };
}

function spelledLike(written: Value | undefined, value: Value): Value {
  if (written === undefined) return value;
  if (isList(value)) return value.map((item, index) => spelledLike(child(written, index), item));
  if (isMapping(value)) return mapValues(value, (each, key) => spelledLike(child(written, key), each));
  if (!isRespelled(written, value)) return value;
  // A date must go back without quotes.
  return typeof written === 'string' ? new RawScalar(written, 'number', JSON.stringify(value)) : written;
}

/** For kustomize's own replacements and vars in later layers, which would otherwise copy the respelled text. */
export function withSpellingOfFile(resource: Resource): Resource {
  const content = spelledLike(originInFile(resource)?.read([]), resource.object) as Mapping;
  return equal(content, resource.object) ? resource : resource.with({ content });
}
