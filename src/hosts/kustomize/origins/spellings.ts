// How the files of a build spell numbers, booleans and dates, which kustomize respells as it hands resources over.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readText } from '../../../io/read.js';
import { unlessFailing } from '../../../report/report.js';
import type { Id } from '../../../resource/id.js';
import type { PatchedScalar, Spellings } from '../../../resource/in-build.js';
import { comesAs } from '../../../sources/spelling.js';
import { readPlain } from '../../../yaml/scalar.js';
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

/** A subchart may be packed. Its files then stand one after another in the archive's text. */
function textOfChartFile(file: string): string {
  if (!file.endsWith('.tgz')) return unlessFailing(() => readText(file)) ?? '';
  return (require('node:zlib') as typeof import('node:zlib')).gunzipSync(readFileSync(file)).toString();
}

/** Whatever in the charts and their values reads as a number or a boolean, as a template may print it without quotes. */
function scalarsOfCharts(kustomization: Kustomization): Value[] {
  const { chartsNamedBy } = require('../repository/keys.js') as typeof import('../repository/keys.js');
  const { filesBelow } = require('../../../io/folder.js') as typeof import('../../../io/folder.js');
  const fields = documentsInText(kustomization.file?.text ?? '');
  const charts = chartsNamedBy(fields, builtInsOf(kustomization));
  if (charts.length === 0) return [];
  const files = charts
    .flatMap(({ folder, valuesFiles }) => [folder, ...valuesFiles])
    .map((entry) => resolve(kustomization.target, entry))
    .filter(existsSync)
    .flatMap((path) => (statSync(path).isDirectory() ? filesBelow(path, () => false).map((each) => each.path) : path));
  return [kustomization.file!.text, ...files.map(textOfChartFile)]
    .flatMap((text) => text.match(/(?<![\w.+-])(?:[-+]?\d[\w.]*|True|False|TRUE|FALSE)(?![\w.-])/g) ?? [])
    .map((word) => readPlain(word) ?? word);
}

function onlyUnusual(values: readonly Value[]): RawScalar[] {
  return values.filter((each) => each instanceof RawScalar);
}

/** Nothing is read until a source asks. */
export class TreeSpellings implements Spellings {
  readonly hasUnseenFiles: boolean;
  /** The values that sources have read from resources that no file at hand holds. */
  private readonly asked = new Set<Value>();
  private inRemotes: readonly RawScalar[] = [];
  private readonly patched = once(() => patchedScalars(this.root));
  private readonly inCharts = once(() => onlyUnusual(this.root.all.flatMap(scalarsOfCharts)));
  private readonly inFiles = once(() => {
    const files = this.root.all.flatMap((each) => [...each.files, ...each.plugins.flatMap(filesOf)]);
    const objects = files.flatMap(({ resources }) => resources.map(({ object }) => object));
    const inPatches = [...this.patched().values()].flat().map(({ written }) => written);
    return onlyUnusual([...Array.from(scalarsIn(objects), ([, each]) => each), ...inPatches]);
  });

  constructor(private readonly root: Kustomization) {
    this.hasUnseenFiles = root.all.some(({ hasUnlisted }) => hasUnlisted);
  }

  get needsRemotes(): boolean {
    return this.asked.size > 0 && this.root.all.some(({ file }) => !file);
  }

  inPatches(ids: readonly Id[], path: Path): readonly PatchedScalar[] {
    return (this.patched().get(keyOf(path)) ?? []).filter(({ kind, name }) =>
      ids.some((id) => mayMatch(kind, id.kind) && mayMatch(name, id.name)),
    );
  }

  mayBeUnusual(value: Value, isInFile: boolean): boolean {
    if (!isInFile) this.asked.add(value);
    return (isInFile ? this.inFiles() : [...this.inCharts(), ...this.inRemotes]).some((each) => comesAs(each, value));
  }

  /** Takes in the tree with its remote bases, and gives whether a source would now get another answer. */
  learnFrom(withRemotes: Kustomization): boolean {
    const whole = new TreeSpellings(withRemotes);
    this.inRemotes = [...whole.inFiles(), ...whole.inCharts()];
    return [...this.asked].some((value) => this.inRemotes.some((each) => comesAs(each, value)));
  }
}

const known = new WeakMap<Kustomization, TreeSpellings>();

export function spellingsIn(root: Kustomization): TreeSpellings {
  return known.get(root) ?? known.set(root, new TreeSpellings(root)).get(root)!;
}
