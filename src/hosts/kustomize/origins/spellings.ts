// How the files of a build spell numbers, booleans and dates, which kustomize respells as it hands resources over.
import type { PatchedScalar, Spellings } from '../../../resource/in-build.js';
import { child, isList, isMapping, listOf, RawScalar, textOf, type Path, type Value } from '../../../yaml/value.js';
import { filesOf, type Kustomization } from '../kustomization.js';
import { documentsInText } from '../listed-file.js';
import { once } from '../once.js';
import { builtInsOf, documentsAt } from './built-ins.js';

interface Patch {
  readonly patch: Value;
  readonly target: Value | undefined;
}

interface Patched extends PatchedScalar {
  /** Regular expressions, which are empty where the patch takes any. */
  readonly kind: string;
  readonly name: string;
}

function* scalarsIn(value: Value, path: Path = []): Generator<[Path, Value]> {
  if (isList(value)) for (const item of value) yield* scalarsIn(item, path);
  else if (isMapping(value)) for (const [key, each] of Object.entries(value)) yield* scalarsIn(each, [...path, key]);
  else yield [path, value];
}

/** Without positions, as a patch names only some items of a list. */
function keyOf(path: Path): string {
  return path.filter((key) => !/^(?:\d+|-)$/.test(String(key))).join('\n');
}

function keysIn(pointer: string): string[] {
  const keys = pointer.split('/').slice(1);
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Its `replicas`, as the patches that would do the same. */
function replicasOf(kustomization: Kustomization): Patch[] {
  return listOf(kustomization.field('replicas')).map((entry) => ({
    patch: { spec: { replicas: child(entry, 'count') ?? null } },
    target: entry,
  }));
}

function patchesOf(kustomization: Kustomization): Patch[] {
  const builtIns = builtInsOf(kustomization).filter(({ kind }) => textOf(kind).startsWith('Patch'));
  const entries = ['patches', 'patchesJson6902', 'patchesStrategicMerge'].map((key) => kustomization.field(key));
  return [...entries.flatMap(listOf), ...builtIns].flatMap((entry) => {
    const named = ['path', 'paths', 'patch', 'patches', 'jsonOp'].flatMap((key) => child(entry, key) ?? []);
    return (isMapping(entry) ? named : [entry])
      .flatMap((text) => documentsAt(kustomization, text) ?? documentsInText(textOf(text)))
      .map((patch) => ({ patch, target: child(entry, 'target') }));
  });
}

function patchedScalars(root: Kustomization): Map<string, Patched[]> {
  const byField = new Map<string, Patched[]>();
  const folders = new Map(root.all.map((each) => [each.target, each]));
  for (const { patch, target } of [...folders.values()].flatMap((each) => [...patchesOf(each), ...replicasOf(each)])) {
    const kind = textOf(child(target ?? patch, 'kind'));
    const name = textOf(child(target ?? child(patch, 'metadata'), 'name'));
    const scalars = isList(patch)
      ? patch.flatMap((each) => [...scalarsIn(child(each, 'value') ?? null, keysIn(textOf(child(each, 'path'))))])
      : scalarsIn(patch);
    for (const [path, written] of scalars) {
      const key = keyOf(path);
      (byField.get(key) ?? byField.set(key, []).get(key)!).push({ kind, name, written, isJsonPatch: isList(patch) });
    }
  }
  return byField;
}

function mayMatch(pattern: string, text: string): boolean {
  return pattern === text || !/^[\w-]+$/.test(pattern);
}

const known = new WeakMap<Kustomization, Spellings>();

/** The patches are read only when a source asks. */
export function spellingsIn(root: Kustomization): Spellings {
  if (known.has(root)) return known.get(root)!;
  const patched = once(() => patchedScalars(root));
  const unusual = once(() => {
    const files = root.all.flatMap((each) => [...each.files, ...each.plugins.flatMap(filesOf)]);
    const written = [
      ...files.flatMap(({ resources }) =>
        resources.flatMap(({ object }) => [...scalarsIn(object)].map(([, each]) => each)),
      ),
      ...[...patched().values()].flat().map((each) => each.written),
    ];
    return written.filter((each) => each instanceof RawScalar);
  });
  const spellings: Spellings = {
    inPatches: (ids, path) =>
      (patched().get(keyOf(path)) ?? []).filter(({ kind, name }) =>
        ids.some((id) => mayMatch(kind, id.kind) && mayMatch(name, id.name)),
      ),
    unusual,
    hasUnseenFiles: root.all.some(({ hasUnlisted }) => hasUnlisted),
  };
  known.set(root, spellings);
  return spellings;
}
