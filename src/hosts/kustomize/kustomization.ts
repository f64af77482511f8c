// Which kustomization lists what. Nothing here builds, and what cannot be read is left for kustomize to report.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { readText } from '../../io/read.js';
import { filledRoots, parseInput, readDocument } from '../../resource/document.js';
import { fail, KrmReplaceError } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { listOf, mappingOf, textOf, type Mapping } from '../../yaml/value.js';

export const CONFIG_API_VERSION = 'krm-replace/v1';
export const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
export const URL = /^(?:git::|[a-z]+:\/\/|[\w.-]+@|github\.com[/:])/i;
const URL_OF_FILE = /^https?:\/\/[^?]*\.(?:ya?ml|json)(?:\?|$)/i;

/** A file or folder, by its three names. */
export interface Place {
  /** Where it is on disk, once links are followed. */
  readonly path: string;
  /** As kustomize's origins name it: they join the entries that lead to it, and follow no link. */
  readonly key: string;
  readonly isRemote: boolean;
  /** For messages. */
  readonly show: (path: string) => string;
}

/** The folder of a remote base, if it has been fetched. */
export type RemoteFinder = (url: string) => Place | undefined;

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof KrmReplaceError) return undefined;
    throw error;
  }
}

export class ListedFile {
  readonly name: string;
  readonly text: string;
  private parsed: readonly Resource[] | undefined;

  constructor(readonly place: Place) {
    this.name = place.show(place.path);
    this.text = unlessUnreadable(() => readText(place.path)) ?? '';
  }

  get resources(): readonly Resource[] {
    return (this.parsed ??= unlessUnreadable(() => readDocument({ file: this.name, text: this.text }).resources) ?? []);
  }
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
  /** The keys of the files that configure its transformers, and of those that configure its generators. */
  readonly transformerKeys: string[] = [];
  readonly generatorKeys: string[] = [];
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
      const tree = unlessUnreadable(() => parseInput(this.file!));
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

  get folder(): string | undefined {
    return typeof this.source === 'string' ? undefined : this.source.path;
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
    const keysIn = (found: Place | string): string[] =>
      isFile(found)
        ? [found.key]
        : new Kustomization(found, findRemote, this).all.flatMap(({ files }) => files.map(({ place }) => place.key));
    const configured = (key: string): string[] => [this.file!.place.key, ...entries(key).map(find).flatMap(keysIn)];
    this.transformerKeys.push(...configured('transformers'));
    this.generatorKeys.push(...configured('generators'));
  }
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
