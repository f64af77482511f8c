// The resources that a kustomization names. kustomize reads the files afresh, so it knows nothing of a name that a run
// in place took away, and a patch whose target is gone is skipped without a word.
import { dirname, resolve } from 'node:path';
import { GENERATORS } from '../kubernetes/generators.js';
import { readDocument } from '../io/parse.js';
import { namespaceOrDefault, type Id } from '../resource/id.js';
import { KrmReplaceError, showId, type Subject } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import { Catalog, type Index } from '../select/catalog.js';
import { anchored, exactly, type IdPattern } from '../select/id-pattern.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import { child, getIn, listOf, textOf, type Path, type Value } from '../yaml/value.js';
import { resourcesOnDisk } from './inputs.js';

type Condition = Partial<Record<'kind' | 'name' | 'namespace', IdPattern>>;

/** A field of a kustomization that names resources, as it does before the run and after it. */
interface Mention {
  readonly field: Path;
  readonly before: Condition;
  readonly after: Condition;
}

/** `*` stands for each item of a list. */
const SELECTOR_FIELDS = [
  'patches.*.target',
  'patchesJson6902.*.target',
  'replacements.*.source',
  'replacements.*.targets.*.select',
  'replacements.*.targets.*.reject.*',
  'vars.*.objref',
  'replicas.*',
];

const byNameAsRead: Index = ({ asRead }) => [asRead.id.name];
const byFile: Index = ({ origin }) => (origin.file === undefined ? [] : [resolve(origin.file)]);

function pathsIn(value: Value, pattern: string): Path[] {
  return pattern
    .split('.')
    .reduce<Path[]>(
      (paths, key) =>
        paths.flatMap((path) =>
          key === '*' ? listOf(getIn(value, path)).map((_, index) => [...path, index]) : [[...path, key]],
        ),
      [[]],
    )
    .filter((path) => getIn(value, path) !== undefined);
}

/** What kustomize would refuse names nothing. */
function unlessInvalid<T>(read: () => readonly T[]): readonly T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof KrmReplaceError || error instanceof SyntaxMistake) return [];
    throw error;
  }
}

function conditionOf(selector: Value | undefined): Condition {
  const pattern = (key: string): IdPattern | undefined =>
    child(selector, key) ? anchored(textOf(child(selector, key))) : undefined;
  return { kind: pattern('kind'), name: pattern('name'), namespace: pattern('namespace') };
}

function conditionFor(id: Id): Condition {
  return { kind: exactly(id.kind), name: exactly(id.name), namespace: exactly(namespaceOrDefault(id)) };
}

function meets({ kind, name, namespace }: Condition, id: Id): boolean {
  return (
    kind?.test(id.kind) !== false && name?.test(id.name) !== false && namespace?.test(namespaceOrDefault(id)) !== false
  );
}

function selectorMentions(before: Value, after: Value): Mention[] {
  const mention = (field: Path, kind?: string): readonly Mention[] =>
    unlessInvalid(() => {
      const conditionIn = (version: Value): Condition => ({
        ...conditionOf(getIn(version, field)),
        ...(kind && { kind: exactly(kind) }),
      });
      return [{ field, before: conditionIn(before), after: conditionIn(after) }];
    });
  return [
    ...SELECTOR_FIELDS.flatMap((pattern) => pathsIn(before, pattern).flatMap((field) => mention(field))),
    ...Object.entries(GENERATORS).flatMap(([key, kind]) =>
      pathsIn(before, `${key}.*`)
        .filter((field) => /^(?:merge|replace)$/.test(textOf(getIn(before, [...field, 'behavior']))))
        .flatMap((field) => mention(field, kind)),
    ),
  ];
}

/** A patch without a target names a resource by its own id, which the run changes too if the patch is an input. */
function patchMentions(before: Value, after: Value, inFile: (path: string) => readonly Resource[]): Mention[] {
  const untargeted = pathsIn(before, 'patches.*').filter((field) => !getIn(before, [...field, 'target']));
  return [...untargeted, ...pathsIn(before, 'patchesStrategicMerge.*')].flatMap((field) => {
    const patchesIn = (version: Value): readonly Resource[] => {
      const entry = getIn(version, field);
      const text = textOf(child(entry, 'patch') ?? child(entry, 'path') ?? entry);
      return unlessInvalid(() => (/[\n{]/.test(text) ? readDocument({ text }).resources : inFile(text)));
    };
    const now = patchesIn(after);
    return patchesIn(before).map((patch, index) => ({
      field,
      before: conditionFor(patch.asRead.id),
      after: conditionFor((now[index] ?? patch).id),
    }));
  });
}

export function* findBrokenNames(
  kustomizations: readonly Resource[],
  resources: readonly Resource[],
): Generator<{ text: string; subject: Subject }> {
  const catalog = new Catalog(resources);
  const found = (index: Index, keys: readonly string[]): Resource[] =>
    catalog.find(index, keys).map((position) => resources[position]!);
  const results = new Map(resources.map((resource) => [resource.origin, resource]));
  for (const { origin, object: before } of kustomizations) {
    const { file } = origin;
    const after = results.get(origin)?.object ?? before;
    const inFile = (path: string): readonly Resource[] => {
      const whole = file && path && resolve(dirname(file), path);
      if (!whole) return [];
      const inputs = found(byFile, [whole]);
      return inputs.length > 0 ? inputs : resourcesOnDisk(whole);
    };
    for (const mention of [...selectorMentions(before, after), ...patchMentions(before, after, inFile)]) {
      const names = mention.before.name?.literals;
      const named = names ? found(byNameAsRead, names) : resources;
      const lost = named.find(({ id, asRead }) => meets(mention.before, asRead.id) && !meets(mention.after, id));
      if (!lost) continue;
      yield {
        text: `names ${showId(lost.asRead.id)}, which this run makes ${showId(lost.id)}; change the kustomization too, or reject that resource`,
        subject: { at: () => file ?? 'a kustomization', file, field: mention.field },
      };
    }
  }
}
