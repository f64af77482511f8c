// The proof that moving vars leaves a build as it was.
import { readDocument } from '../../../io/parse.js';
import { originInMemory, readResource, type Resource } from '../../../resource/resource.js';
import { equal, isList, isMapping, isScalar, textOf, type Path, type Value } from '../../../yaml/value.js';

export interface Difference {
  readonly resource: Resource;
  readonly field: Path;
  readonly before: Value;
  readonly after: Value;
  /** The placeholders that kustomize left there and the configs fill. None if the field differs in another way. */
  readonly filled: readonly string[];
}

/** Placeholders, and the `$$` that kustomize and we both take for an escape. */
const PLACEHOLDER = /(\$\$|\$\([^()$]*\))/;

/** The declared placeholders of `before`, if `after` differs from it only where they stand. */
function filledIn(before: string, after: string, declared: ReadonlySet<string>): string[] {
  const placeholders: string[] = [];
  const literals = [''];
  for (const piece of before.split(PLACEHOLDER)) {
    if (declared.has(piece)) placeholders.push(piece);
    literals.push(declared.has(piece) ? '' : literals.pop() + piece);
  }
  const [first, last] = [literals.shift()!, literals.pop() ?? ''];
  let position = after.startsWith(first) ? first.length : -1;
  for (const literal of literals) {
    const found = position < 0 ? -1 : after.indexOf(literal, position);
    position = found < 0 ? -1 : found + literal.length;
  }
  return position >= 0 && after.slice(position).endsWith(last) ? [...new Set(placeholders)] : [];
}

function compare(
  before: Value,
  after: Value,
  field: Path,
  declared: ReadonlySet<string>,
): Omit<Difference, 'resource'>[] {
  if (equal(before, after)) return [];
  if (isList(before) && isList(after) && before.length === after.length) {
    return before.flatMap((item, index) => compare(item, after[index]!, [...field, index], declared));
  }
  if (isMapping(before) && isMapping(after) && Object.keys(before).length === Object.keys(after).length) {
    const newKeys = Object.keys(after).filter((key) => !Object.hasOwn(before, key));
    return Object.entries(before).flatMap(([key, value]) => {
      const path = [...field, key];
      if (Object.hasOwn(after, key)) return compare(value, after[key]!, path, declared);
      const newKey = newKeys.shift()!;
      return [
        { field: path, before: key, after: newKey, filled: filledIn(key, newKey, declared) },
        ...compare(value, after[newKey]!, path, declared),
      ];
    });
  }
  const isText = typeof before === 'string' && isScalar(after);
  return [{ field, before, after, filled: isText ? filledIn(before, textOf(after), declared) : [] }];
}

/** Undefined if the two builds do not even have as many resources. */
export function differences(before: string, after: string, varNames: readonly string[]): Difference[] | undefined {
  const [old, now] = [before, after].map((text) => readDocument({ text }).resources) as [Resource[], Resource[]];
  if (old.length !== now.length) return undefined;
  const declared = new Set(varNames.map((name) => `$(${name})`));
  return old.flatMap(({ origin }, index) => {
    // Lines of the output would mean nothing to the user.
    const resource = readResource(originInMemory(origin.read([])!));
    return compare(origin.read([])!, now[index]!.origin.read([])!, [], declared).map((each) => ({ ...each, resource }));
  });
}
