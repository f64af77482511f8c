// A final name goes into the build before the layers that make it, so it could change what those layers do.
import { describeResource, fail, showPath, type KrmReplaceError } from '../../../report/report.js';
import { identityOf } from '../../../resource/id.js';
import type { Resource } from '../../../resource/resource.js';
import { fromBase64 } from '../../../resource/text/base64.js';
import { equal, isList, isMapping, isScalar, textOf, type Path, type Value } from '../../../yaml/value.js';
import { pastOf, withoutHash } from '../output/built.js';
import type { FinalName } from './final-values.js';

const WAY_OUT = 'move that replacement to the outermost kustomization, or write the name with sourceValue';

function failure({ named, source }: FinalName, what: string): KrmReplaceError {
  return fail(`the final name of ${describeResource(named)} ${what}; ${WAY_OUT}`, { at: source.at });
}

/** kustomize would take a reference that holds it for one to the other resource, and rename it again. */
export function checkNamesAreFree(names: readonly FinalName[], resources: readonly Resource[]): void {
  const formerHolders = new Map(
    resources.flatMap((resource) =>
      pastOf(resource)
        .previousIds.filter(({ name }) => name !== resource.id.name)
        .map(({ kind, name }) => [`${kind} ${name}`, resource] as const),
    ),
  );
  for (const name of names) {
    const other = formerHolders.get(`${name.named.id.kind} ${name.named.id.name}`);
    if (other) throw failure(name, `is an earlier name of ${describeResource(other)}, so kustomize could confuse them`);
  }
}

function keyOf(resource: Resource): string {
  return identityOf(pastOf(resource).isHashed ? withoutHash(resource.id) : resource.id);
}

/** The first field that differs in more than `mayChange` allows. */
function strayChange(
  before: Value | undefined,
  after: Value | undefined,
  mayChange: (old: string, text: string) => boolean,
): Path | undefined {
  if (equal(before, after)) return undefined;
  if (isScalar(before) && isScalar(after)) return mayChange(textOf(before), textOf(after)) ? undefined : [];
  let pairs: [key: string | number, Value | undefined, Value][];
  if (isList(before) && isList(after) && before.length === after.length) {
    pairs = after.map((item, index) => [index, before[index], item]);
  } else if (isMapping(before) && isMapping(after) && Object.keys(before).length === Object.keys(after).length) {
    // A key may hold a name too.
    const oldKeys = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
    const oldValue = (key: string): Value | undefined => {
      if (Object.hasOwn(before, key)) return before[key];
      const candidates = oldKeys.filter((old) => mayChange(old, key)).map((old) => before[old]);
      return candidates.find((old) => !strayChange(old, after[key], mayChange));
    };
    pairs = Object.entries(after).map(([key, value]) => [key, oldValue(key), value]);
  } else return [];
  for (const [key, old, value] of pairs) {
    const path = strayChange(old, value, mayChange);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** Compares a build with the final names to one without. Only the strings that hold them, and hashes, may differ. */
export function checkOnlyNamesDiffer(
  names: readonly FinalName[],
  without: readonly Resource[],
  resources: readonly Resource[],
): void {
  const counterparts = new Map(without.map((resource) => [keyOf(resource), resource]));
  const hashOf = ({ id }: Resource): string => id.name.slice(withoutHash(id).name.length);
  const newHashes = new Map(
    resources.flatMap((each) => {
      const old = pastOf(each).isHashed ? counterparts.get(keyOf(each)) : undefined;
      return old ? [[hashOf(old), hashOf(each)]] : [];
    }),
  );
  const texts = [...new Set(names.flatMap((name) => [...name.texts]))];
  const holdsName = (text: string): boolean => texts.some((each) => text.includes(each));
  const mayChange = (old: string, text: string): boolean =>
    holdsName(text) ||
    old.replace(/-[a-z\d]{10}/g, (hash) => newHashes.get(hash) ?? hash) === text ||
    holdsName(fromBase64(text)?.toString() ?? '');
  const stray = (resource: Resource, what: string): KrmReplaceError => {
    const json = JSON.stringify(resource.object);
    const likeliest = names.find((name) => [...name.texts].some((text) => json.includes(text))) ?? names[0]!;
    return failure(likeliest, `changes what a later layer does: ${what}`);
  };
  for (const resource of resources) {
    const old = counterparts.get(keyOf(resource));
    if (!old) throw stray(resource, `only with that name is there a ${describeResource(resource)}`);
    counterparts.delete(keyOf(resource));
    const path = strayChange(old.object, resource.object, mayChange);
    if (path) throw stray(resource, `${showPath(path, resource.object)} of ${describeResource(resource)} differs`);
  }
  const [lost] = counterparts.values();
  if (lost) throw stray(lost, `with that name there is no ${describeResource(lost)}`);
}
