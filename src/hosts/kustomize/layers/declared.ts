// The plugins that the kustomizations configure, as far as the files at hand tell.
import { KrmReplaceError } from '../../../report/report.js';
import type { Item } from '../../../resource/document.js';
import { ANNOTATIONS, apiVersionOf, type Id } from '../../../resource/id.js';
import type { Resource } from '../../../resource/resource.js';
import { getIn, mappingOf, textOf, type Mapping } from '../../../yaml/value.js';
import { Build } from '../build.js';
import { Interrupted } from '../interrupts.js';
import { CONFIG_API_VERSION, filesOf, type Kustomization, type PluginEntry } from '../kustomization.js';
import { ListedFile } from '../listed-file.js';
import { pastOf } from '../output/built.js';

const FUNCTION_ANNOTATIONS = ['config.kubernetes.io/function', 'config.k8s.io/function'];
const CONTAINER_ANNOTATION = 'config.kubernetes.io/container';

export interface DeclaredPlugin {
  readonly key: PluginEntry['key'];
  readonly id: Id;
  readonly object: Mapping;
  /** For messages. */
  readonly fileName: string;
  /** Its place in that file. Undefined if it is inline. */
  readonly item: Item | undefined;
  /** False if a kustomization has worked on it, which also respells its numbers. */
  readonly isAsWritten: boolean;
}

export interface Declared {
  readonly plugins: readonly DeclaredPlugin[];
  /** The entries whose plugins are not known, such as URLs. */
  readonly unknown: readonly string[];
}

/** What makes it a KRM function, if it is one. */
export function functionOf({ object }: Pick<DeclaredPlugin, 'object'>): string | undefined {
  const { metadata } = object;
  const annotations = mappingOf(getIn(object, ANNOTATIONS));
  const given = [...FUNCTION_ANNOTATIONS, CONTAINER_ANNOTATION].map((key) => annotations[key]);
  const found = [...given, mappingOf(metadata).configFn].find((each) => each !== undefined);
  return found === undefined ? undefined : textOf(found) || JSON.stringify(found);
}

/** A config that `-k` runs itself. */
export function isOurs(plugin: DeclaredPlugin): boolean {
  return apiVersionOf(plugin.id) === CONFIG_API_VERSION && functionOf(plugin) === undefined;
}

function inFile(key: PluginEntry['key'], file: ListedFile): Declared {
  const plugins = file.resources.map(({ id, object, origin }) => {
    return {
      key,
      id,
      object,
      fileName: file.name,
      item: file.isInline ? undefined : (origin as Item),
      isAsWritten: true,
    };
  });
  // kustomize may be able to read what we cannot.
  return { plugins, unknown: file.isReadable ? [] : [file.name] };
}

function joined(parts: readonly Declared[]): Declared {
  return { plugins: parts.flatMap(({ plugins }) => plugins), unknown: parts.flatMap(({ unknown }) => unknown) };
}

/** Its patches may turn one plugin into another, so only a build of it tells. */
async function inBuiltFolder(key: PluginEntry['key'], folder: Kustomization, outer: Build): Promise<Declared> {
  const name = folder.file!.name;
  const describe = (resource: Resource): DeclaredPlugin => {
    const { file, origin } = pastOf(resource).listings[0]!;
    const { id, object } = resource;
    return { key, id, object, fileName: file?.name ?? name, item: origin as Item | undefined, isAsWritten: false };
  };
  try {
    const build = new Build(folder.shownFolder, outer.kustomize, outer.tempFolder);
    return { plugins: (await build.resources({ files: true })).resources.map(describe), unknown: [] };
  } catch (error) {
    if (!(error instanceof KrmReplaceError) || error instanceof Interrupted) throw error;
    return { plugins: [], unknown: [name] };
  }
}

async function inEntry(entry: PluginEntry, build: Build): Promise<Declared> {
  const { key, source } = entry;
  if (source instanceof ListedFile) return inFile(key, source);
  const open = source.all.find(({ hasUnlisted }) => hasUnlisted);
  if (open) return { plugins: [], unknown: [open.name] };
  return source.onlyListsFiles
    ? joined(filesOf(entry).map((file) => inFile(key, file)))
    : inBuiltFolder(key, source, build);
}

/** By folder, as all uses of a kustomization declare the same. A remote base is under its URL. */
export async function declaredPlugins(build: Build): Promise<Map<string, Declared>> {
  const declared = new Map<string, Declared>();
  for (const kustomization of build.root.all) {
    if (declared.has(kustomization.target)) continue;
    const parts: Declared[] = [{ plugins: [], unknown: kustomization.isReadable ? [] : [kustomization.name] }];
    for (const entry of kustomization.plugins) parts.push(await inEntry(entry, build));
    declared.set(kustomization.target, joined(parts));
  }
  return declared;
}
