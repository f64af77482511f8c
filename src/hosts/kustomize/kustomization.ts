// Which kustomization lists what. Nothing here builds, and what cannot be read is left for kustomize to report.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { GENERATORS } from '../../kubernetes/generators.js';
import { filledRoots, parseInput } from '../../io/parse.js';
import { fail, unlessFailing } from '../../report/report.js';
import { child, isCollection, listOf, mappingOf, textOf, type Mapping, type Value } from '../../yaml/value.js';
import { ListedFile, type Place } from './listed-file.js';

export { CONFIG_API_VERSION } from './listed-file.js';

export const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
export const URL = /^(?:git::|[a-z]+:\/\/|[\w.-]+@|github\.com[/:])/i;
const URL_OF_FILE = /^https?:\/\/[^?]*\.(?:ya?ml|json)(?:\?|$)/i;

/** The folder of a remote base, if it has been fetched. */
export type RemoteFinder = (url: string) => Place | undefined;

const LISTING_KEYS = ['apiversion', 'kind', 'metadata', 'resources', 'bases'];
const PLUGIN_KEYS = ['generators', 'transformers', 'validators'] as const;

/** An entry that configures plugins, kustomize's own among them. */
export interface PluginEntry {
  readonly key: (typeof PLUGIN_KEYS)[number];
  readonly source: ListedFile | Kustomization;
}

export function filesOf({ source }: PluginEntry): ListedFile[] {
  return source instanceof ListedFile ? [source] : source.all.flatMap(({ files }) => files);
}

/** kustomize takes the keys of a kustomization in any case. */
export function keyOf(fields: Mapping, name: string): string {
  return Object.keys(fields).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
}

/** One use of a kustomization: a base that two overlays list is two of these. */
export class Kustomization {
  /** The kustomization file. Undefined for a remote base that has not been fetched. */
  readonly file: ListedFile | undefined;
  readonly isComponent: boolean;
  readonly files: ListedFile[] = [];
  readonly bases: Kustomization[] = [];
  readonly components: Kustomization[] = [];
  readonly plugins: PluginEntry[] = [];
  /** It brings in resources that no file at hand names: from a URL, a chart or a plugin. */
  readonly hasUnlisted: boolean;
  private readonly fields: Mapping = {};
  private listsUrl = false;

  constructor(
    /** A URL, for a remote base that has not been fetched. */
    readonly source: Place | string,
    findRemote: RemoteFinder,
    readonly parent?: Kustomization,
    isComponent?: boolean,
  ) {
    const [file] = typeof source === 'string' ? [] : FILE_NAMES.flatMap((name) => below(source, name) ?? []);
    if (file && typeof source !== 'string' && !parent?.lineage.some((each) => each.folder === source.path)) {
      this.file = new ListedFile(file);
      const tree = unlessFailing(() => parseInput(this.file!));
      const [root] = tree ? filledRoots(tree) : [];
      if (root !== undefined) this.fields = mappingOf(tree!.value(root));
      this.readEntries(source, findRemote);
    }
    this.isComponent = isComponent ?? this.field('kind') === 'Component';
    this.hasUnlisted =
      !this.file ||
      this.listsUrl ||
      ['generators', 'helmCharts', 'helmChartInflationGenerator'].some((key) => listOf(this.field(key)).length > 0);
  }

  field(name: string): Mapping[string] | undefined {
    return this.fields[keyOf(this.fields, name)];
  }

  /** For messages. A URL may hold a token. */
  get name(): string {
    return this.file?.name ?? this.target.replace(/\/\/[^/@]*@/, '//');
  }

  get isReadable(): boolean {
    return Object.keys(this.fields).length > 0;
  }

  /** Whether it and its bases are at hand, and change nothing in their files. */
  get onlyListsFiles(): boolean {
    return this.all.every((each) => !each.hasUnlisted && each.keys.every((key) => LISTING_KEYS.includes(key)));
  }

  /** One of its generators merges into a resource, or replaces it. */
  get mergesGenerated(): boolean {
    const generators = Object.keys(GENERATORS).flatMap((key) => listOf(this.field(key)));
    return generators.some((each) => ['merge', 'replace'].includes(textOf(child(each, 'behavior'))));
  }

  spellingOf(key: string): string {
    return keyOf(this.fields, key);
  }

  /** The keys that it gives a value, in lower case. */
  get keys(): string[] {
    const isEmpty = (value: Value): boolean => (isCollection(value) ? Object.keys(value).length === 0 : !value);
    return Object.entries(this.fields).flatMap(([key, value]) => (isEmpty(value) ? [] : key.toLowerCase()));
  }

  /** The keys of the files that configure its transformers or its generators, its own file first. */
  filesConfiguring(key: PluginEntry['key']): string[] {
    const files = this.plugins.filter((entry) => entry.key === key).flatMap(filesOf);
    return this.file ? [this.file, ...files].map(({ place }) => place.key) : [];
  }

  /** Tells this use from all others, and stays the same when remote bases are fetched. */
  get route(): string {
    const { parent } = this;
    return parent ? `${parent.route}/${[...parent.bases, ...parent.components].indexOf(this)}` : '';
  }

  /** The kustomizations that work on its resources after it, in the order in which they do. */
  get later(): Kustomization[] {
    const { parent } = this;
    if (!parent) return [];
    const components = parent.components.slice(parent.components.indexOf(this) + 1);
    return [...components.flatMap((each) => each.withComponents), parent, ...parent.later];
  }

  /** Its Components and theirs, and last itself. */
  get withComponents(): Kustomization[] {
    return [...this.components.flatMap((each) => each.withComponents), this];
  }

  get folder(): string | undefined {
    return typeof this.source === 'string' ? undefined : this.source.path;
  }

  /** As `folder`, but spelled as messages spell its files. */
  get shownFolder(): string {
    return typeof this.source === 'string' ? this.name : this.source.show(this.source.path);
  }

  /** What `kustomize build` is given for it. */
  get target(): string {
    return typeof this.source === 'string' ? this.source : this.source.path;
  }

  /** Itself and the kustomizations above it, innermost first. */
  get lineage(): Kustomization[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  /** Itself and the kustomizations below it, innermost first. */
  get all(): Kustomization[] {
    return [...[...this.bases, ...this.components].flatMap((each) => each.all), this];
  }

  /** The kustomization whose resources it works on: a Component adds to the one that uses it. */
  get owner(): Kustomization {
    return this.isComponent && this.parent ? this.parent.owner : this;
  }

  private readEntries(folder: Place, findRemote: RemoteFinder): void {
    const entries = (...keys: string[]): string[] => keys.flatMap((key) => listOf(this.field(key))).map(textOf);
    const find = (entry: string): Place | string => below(folder, entry) ?? findRemote(entry) ?? entry;
    const isFile = (found: Place | string): found is Place =>
      typeof found !== 'string' && statSync(found.path).isFile();
    for (const found of entries('resources', 'bases').map(find)) {
      if (isFile(found)) this.files.push(new ListedFile(found));
      else if (typeof found === 'string' && URL_OF_FILE.test(found)) this.listsUrl = true;
      else this.bases.push(new Kustomization(found, findRemote, this, false));
    }
    for (const found of entries('components').map(find)) {
      this.components.push(new Kustomization(found, findRemote, this, true));
    }
    const sourceOf = (entry: string): PluginEntry['source'] => {
      const found = find(entry);
      if (isFile(found)) return new ListedFile(found);
      const inline = new ListedFile(this.file!.place, entry);
      return inline.resources.length > 0 ? inline : new Kustomization(found, findRemote, this, false);
    };
    this.plugins.push(...PLUGIN_KEYS.flatMap((key) => entries(key).map((entry) => ({ key, source: sourceOf(entry) }))));
  }
}

/** For messages. A base that is used twice is told apart by the nearest kustomization above it that is used once. */
export function routeTo(kustomization: Kustomization, all: readonly Kustomization[]): string {
  const isUsedOnce = (each: Kustomization): boolean => all.filter(({ folder }) => folder === each.folder).length === 1;
  const route = kustomization.lineage.slice(1, kustomization.lineage.findIndex(isUsedOnce) + 1);
  return route.length === 0 ? '' : ` (by way of ${route.map(({ shownFolder }) => shownFolder).join(', ')})`;
}

function below(folder: Place, entry: string): Place | undefined {
  const path = resolve(folder.path, entry);
  if (!existsSync(path)) return undefined;
  return { ...folder, path: realpathSync.native(path), key: join(folder.key, entry) };
}

/** Files are named from the working directory, unless `directory` is absolute. */
export function readKustomization(directory: string, findRemote: RemoteFinder = () => undefined): Kustomization {
  if (!existsSync(directory)) {
    if (URL.test(directory)) return new Kustomization(findRemote(directory) ?? directory, findRemote);
    throw fail(`cannot build ${directory}: there is no such folder`);
  }
  const path = realpathSync.native(directory);
  const show = (each: string): string => (isAbsolute(directory) ? each : relative('.', each) || '.');
  const root = new Kustomization({ path, key: path, isRemote: false, show }, findRemote);
  if (root.file) return root;
  throw fail(`cannot build ${directory}: it is not a folder with a ${FILE_NAMES[0]}`);
}
