// kustomize respells unquoted numbers and dates as it hands resources over: `1.10` comes as `1.1`, and `0755` as `493`.
// Its own replacements copy the spelling of the file, so a source takes that, if the field still has that value.
import { originInFile } from '../resource/in-build.js';
import { FieldWalk } from '../select/field-walk.js';
import { getIn, RawScalar, type Value } from '../yaml/value.js';
import type { Finding } from './find.js';
import type { FieldSource } from './source.js';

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
  return isRespelled(written, value!) ? { ...finding, payload: { ...payload, value: written } } : finding;
}
