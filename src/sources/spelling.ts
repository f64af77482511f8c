// kustomize respells unquoted scalars as it hands resources over: `1.10` comes as `1.1`, and `0755` as `493`. Its own
// replacements copy the spelling of the file or patch that set the field, so a source looks for that spelling.
import { RespeltNumber } from '../edit/fit.js';
import { fail } from '../report/report.js';
import { originInFile, spellingsOf } from '../resource/in-build.js';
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
  startsWith,
  textOf,
  type Mapping,
  type Path,
  type Value,
} from '../yaml/value.js';
import type { Finding } from './find.js';
import type { FieldSource } from './source.js';

const LOST =
  'kustomize rewrites unquoted numbers and dates (1.10 becomes 1.1), and it is not certain how this one was written; quote it where it is set';
const MIDNIGHT = 'T00:00:00Z';

function mayBeRespelled(value: Value): boolean {
  return typeof value === 'string' ? value.endsWith(MIDNIGHT) : typeof value === 'number' || typeof value === 'boolean';
}

/** Whether kustomize hands the one over as the other. */
export function comesAs(written: Value | undefined, value: Value): written is Value {
  if (typeof written === 'string' && value === written + MIDNIGHT) return true;
  if (!(written instanceof RawScalar)) return written === value;
  return written.type === 'boolean' ? written.text.toLowerCase() === String(value) : Number(written.json) === value;
}

/** Each spelling with which the file or a patch gives the field this value. */
function spellingsAt(resource: Resource, path: Path, inFile: Value | undefined, value: Value): Value[] {
  const ids = [...resource.selectableIds, ...resource.ids];
  const patched = (spellingsOf(resource)?.inPatches(ids, path) ?? []).filter(({ written }) => comesAs(written, value));
  const found = [
    ...(comesAs(inFile, value) ? [inFile] : []),
    // After a JSON patch kustomize itself copies the respelled text, which the user will hardly have meant.
    ...patched.flatMap(({ written, isJsonPatch }) => (isJsonPatch ? [written, value] : [written])),
  ];
  return [...new Map(found.map((each) => [textOf(each), each])).values()];
}

/** For a value that came from elsewhere, such as a chart or another field. */
function mayHaveLostSpelling(resource: Resource, value: Value): boolean {
  const spellings = spellingsOf(resource)!;
  if (spellings.hasUnseenFiles && typeof value === 'number' && !Number.isInteger(value)) return true;
  return spellings.mayBeUnusual(value, originInFile(resource) !== undefined);
}

type Respell = (value: Value, inFile: Value | undefined, path: Path) => Value;

function mapRespelled(value: Value, inFile: Value | undefined, path: Path, respell: Respell): Value {
  const inner = (each: Value, key: string | number): Value =>
    mapRespelled(each, child(inFile, key), [...path, key], respell);
  if (isList(value)) return value.map(inner);
  if (isMapping(value)) return mapValues(value, inner);
  return mayBeRespelled(value) ? respell(value, inFile, path) : value;
}

/** A number whose spelling is not certain can still be copied as a number, but not as text. */
export function spelledAsInFile(finding: Finding, source: FieldSource): Finding {
  const { payload, subject, place } = finding;
  const { resource } = subject;
  if (payload?.value === undefined || !resource || !place || place.inside || !spellingsOf(resource)) return finding;
  if (typeof payload.value === 'string' && !mayBeRespelled(payload.value)) return finding;
  const object = originInFile(resource)?.read([]);
  const [found] = object ? new FieldWalk(object, source.path, { reading: true }).found : [];
  const respell: Respell = (value, inFile, path) => {
    // kustomize leaves a date in a copied map or list as it prints it.
    if (typeof value === 'string' && path !== place.path) return value;
    if (resource.written.some((each) => startsWith(path, each))) return value;
    const [written, other] = spellingsAt(resource, path, inFile, value);
    if (written === undefined ? !mayHaveLostSpelling(resource, value) : other === undefined) return written ?? value;
    if (typeof value === 'string') throw fail(LOST, subject);
    return new RespeltNumber(
      String(value),
      LOST,
      typeof value === 'boolean' ? 'boolean' : Number.isInteger(value) ? 'integer' : 'number',
    );
  };
  const value = mapRespelled(payload.value, found && getIn(object, found.place.path), place.path, respell);
  return equal(value, payload.value) ? finding : { ...finding, payload: { ...payload, value } };
}

/** For kustomize's own replacements and vars in later layers, which would otherwise copy the respelled text. */
export function withSpellingOfFile(resource: Resource): Resource {
  const respell: Respell = (value, inFile, path) => {
    const [written = value, other] = spellingsAt(resource, path, inFile, value);
    if (other !== undefined || written === value) return value;
    // A date must go back without quotes.
    return typeof written === 'string' ? new RawScalar(written, 'number', JSON.stringify(value)) : written;
  };
  const content = mapRespelled(resource.object, originInFile(resource)?.read([]), [], respell) as Mapping;
  return equal(content, resource.object) ? resource : resource.with({ content });
}
