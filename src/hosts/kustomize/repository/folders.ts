// One kustomization, and what it names itself. Each folder is read once, however many builds use it.
import { resolve } from 'node:path';
import { loadConfig } from '../../../config/load.js';
import { readText } from '../../../io/read.js';
import { filledRoots, parseInput, readDocument } from '../../../io/parse.js';
import { child, isMapping, textOf, type Mapping, type Value } from '../../../yaml/value.js';
import { CONFIG_API_VERSION, FILE_NAMES, URL } from '../kustomization.js';
import { functionOf } from '../layers/declared.js';
import { inputsOfConfig, targetOf, unlessBroken, type Input, type Target } from './inputs.js';
import {
  chartsNamedBy,
  filesNamedBy,
  hasOnlyKeys,
  KNOWN_KEYS,
  ONLY_LISTS_AND_RENAMES,
  PLUGIN_KEYS,
  textsAt,
} from './keys.js';

/** Undefined if the text cannot be parsed. */
export function documentsIn(text: string): Value[] | undefined {
  return unlessBroken(() => {
    const tree = parseInput({ text }, 'kubectl');
    return filledRoots(tree).map((root) => tree.value(root));
  });
}

/** As `documentsIn`, but only resources, and with lists opened. */
export function objectsIn(text: string): Mapping[] | undefined {
  return unlessBroken(() => readDocument({ text }).resources.map(({ object }) => object));
}

export function isOurConfig(object: Value): boolean {
  return child(object, 'apiVersion') === CONFIG_API_VERSION;
}

/** A function may read anything, and a config's own arguments may name files. */
function readsMore(object: Mapping): boolean {
  const { argsOneLiner, argsFromFile } = object;
  return functionOf({ object }) !== undefined || argsFromFile !== undefined || textOf(argsOneLiner).includes('values');
}

/** The kustomizations, and all that `next` leads to from them, each once. */
export function reachedFrom(
  kustomizations: Iterable<KustomizationFolder>,
  next: (kustomization: KustomizationFolder) => readonly KustomizationFolder[],
): KustomizationFolder[] {
  const reached = new Set(kustomizations);
  for (const kustomization of reached) for (const each of next(kustomization)) reached.add(each);
  return [...reached];
}

export class KustomizationFolder {
  /** The kustomization. There are none or several only where kustomize will complain. */
  readonly fields: Value[] = [];
  readonly inputs: Input[] = [];
  readonly resourceFiles: string[] = [];
  /** Its bases and Components. */
  readonly bases: KustomizationFolder[] = [];
  /** The kustomizations that build the configs of its plugins. */
  readonly pluginFolders: KustomizationFolder[] = [];
  /** The configs of the built-in plugins that it lists. */
  readonly builtIns: Mapping[] = [];
  /** The folders that kustomize will pull charts to. */
  readonly pulls: string[] = [];
  /** Whether the folder has a kustomization file. */
  exists = false;
  /** False if it may read more than `inputs`. */
  isCertain = true;
  /** One of our own configs is run with arguments, which may name more files. None of those holds resources. */
  hasArguments = false;

  constructor(
    readonly folder: string,
    private readonly index: FolderIndex,
  ) {}

  get used(): KustomizationFolder[] {
    return [...this.bases, ...this.pluginFolders];
  }

  get isComponent(): boolean {
    return textsAt(this.fields, 'kind').includes('Component');
  }

  read(): void {
    for (const file of FILE_NAMES.flatMap((name) => this.note(name) ?? [])) this.readFields(file.path);
    for (const found of textsAt(this.fields, 'resources', 'bases', 'components').map((entry) => this.note(entry))) {
      if (found?.isFolder) this.bases.push(this.index.at(found.path));
      else if (found) this.resourceFiles.push(found.path);
    }
    for (const config of textsAt(this.fields, ...PLUGIN_KEYS).flatMap((entry) => this.pluginsAt(entry))) {
      if (config.apiVersion === 'builtin') this.builtIns.push(config);
      else if (!isOurConfig(config)) this.isCertain = false;
      else this.inputs.push(...inputsOfConfig(this.folder, (environment) => loadConfig(config, environment)));
      if (readsMore(config)) this.hasArguments = true;
    }
    for (const file of filesNamedBy(this.fields, this.builtIns)) this.note(file);
    for (const { folder, hasRepository, valuesFiles, helmFolders } of chartsNamedBy(this.fields, this.builtIns)) {
      if (!this.note(folder, 'tree') && hasRepository) {
        this.pulls.push(resolve(this.folder, folder));
        this.isCertain = false;
      }
      for (const file of valuesFiles) this.note(file);
      for (const each of helmFolders) this.note(each, 'tree');
    }
  }

  private note(entry: string, type: 'entry' | 'tree' = 'entry'): Target | undefined {
    if (URL.test(entry)) this.isCertain = false;
    const path = resolve(this.folder, entry);
    this.inputs.push({ type, path });
    return this.index.targetOf(path);
  }

  private readFields(file: string): void {
    this.exists = true;
    const documents = unlessBroken(() => documentsIn(readText(file)));
    if (!documents?.every((each) => hasOnlyKeys(each, KNOWN_KEYS))) this.isCertain = false;
    this.fields.push(...(documents ?? []).filter(isMapping));
  }

  /** An entry is the configs themselves, a file of them, or a kustomization that builds them. */
  private pluginsAt(entry: string): Mapping[] {
    const inline = objectsIn(entry) ?? [];
    const found = inline.length > 0 ? undefined : this.note(entry);
    if (!found) return inline;
    if (!found.isFolder) return this.pluginsIn(found.path);
    const folder = this.index.at(found.path);
    this.pluginFolders.push(folder);
    return reachedFrom([folder], ({ bases }) => bases).flatMap(({ fields, resourceFiles }) => {
      // Anything else could change the paths in the configs.
      if (!fields.every((each) => hasOnlyKeys(each, ONLY_LISTS_AND_RENAMES))) this.isCertain = false;
      return resourceFiles.flatMap((file) => this.pluginsIn(file));
    });
  }

  private pluginsIn(file: string): Mapping[] {
    const configs = unlessBroken(() => objectsIn(readText(file)));
    if (!configs) this.isCertain = false;
    return configs ?? [];
  }
}

export class FolderIndex {
  private readonly byFolder = new Map<string, KustomizationFolder>();
  private readonly targets = new Map<string, Target | undefined>();

  constructor(private readonly beforeReading: (path: string) => void = () => undefined) {}

  targetOf(path: string): Target | undefined {
    if (!this.targets.has(path)) {
      this.beforeReading(path);
      this.targets.set(path, targetOf(path));
    }
    return this.targets.get(path);
  }

  /** `folder` has no link in it. */
  at(folder: string): KustomizationFolder {
    let kustomization = this.byFolder.get(folder);
    if (!kustomization) {
      // It is known before it is read, as kustomizations may form a cycle.
      this.byFolder.set(folder, (kustomization = new KustomizationFolder(folder, this)));
      kustomization.read();
    }
    return kustomization;
  }
}
