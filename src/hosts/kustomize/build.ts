// Runs kustomize, and asks it for no more than is needed: origins can take longer than the build itself.
import { join } from 'node:path';
import type { KrmReplaceError } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { listOf, mappingOf, textOf } from '../../yaml/value.js';
import { readKustomization, type Kustomization } from './kustomization.js';
import { Listings } from './origins/listings.js';
import { OldIds } from './origins/old-ids.js';
import { findPasts, idsTellEnough, isBelowRoot } from './origins/pasts.js';
import { Checkouts } from './origins/remotes.js';
import { filesIn } from './origins/traces.js';
import { Built, pastOf } from './output/built.js';
import { mayBeAltered, readPlain, readWrapped, type Printed } from './output/printout.js';
import { ORIGIN_OPTIONS, writeWrapper, type Detail } from './output/wrapper.js';
import type { Kustomize, PluginLink } from './program.js';
import { failureOf, type Finished, type TempFolder } from './temp-folder.js';

/** The configs that run inside the build. */
export interface BuildPlugin {
  /** For one run of kustomize. Only a tracked run may leave marks on resources: any other is for the exact text. */
  link(isTracked: boolean, hasOrigins: boolean): PluginLink;
  /** Whether they need each resource's kustomization. It is asked again after a run. */
  readonly needsOrigins: boolean;
  /** Whether they need kustomize's origins while it runs. */
  readonly selectsByFile: boolean;
}

export interface Needs {
  /** Each resource's file, even if the build lists no config under `resources`. */
  readonly files: boolean;
  /** False saves time if resources have been renamed. Configs under `resources` get the previous ids in any case. */
  readonly previousIds?: boolean;
  /** Is called once kustomize is running. */
  readonly meanwhile?: () => void;
}

/** For what kustomize says of our configs. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /unable to load external plugin 'ReplacementTransformer'/,
    'a remote base has a config under transformers, and may have other plugins, so add "-- --enable-alpha-plugins" if you trust it',
  ],
  [
    /already registered id: ReplacementTransformer\.v1\.krm-replace/,
    'two configs under resources have one name, which those under transformers may',
  ],
];

function listsConfig({ files }: Kustomization): boolean {
  return files.some(({ mayHoldConfig }) => mayHoldConfig);
}

export class Build {
  /** What kustomize wrote on standard error. */
  messages = '';
  root: Kustomization;
  plugin: BuildPlugin | undefined;
  /** Whether the last result of `resources` has its previous ids. */
  hasPreviousIds = false;
  readonly oldIds = new OldIds(this);
  private readonly checkouts = new Checkouts();
  /** A JSON patch fails on a text of several lines that begins with a tab, unless it drops that text. */
  private hasLeadingTabs = false;
  private hasNeededOrigins = false;
  private index: Listings | undefined;

  constructor(
    private readonly directory: string,
    readonly kustomize: Kustomize,
    readonly tempFolder: TempFolder,
  ) {
    this.root = readKustomization(directory);
  }

  get listings(): Listings {
    return (this.index ??= new Listings(this.root));
  }

  /** Whether the resources come out in the order in which they are listed. */
  get keepsOrder(): boolean {
    const options = this.root.field('sortOptions');
    return options ? textOf(mappingOf(options).order) === 'fifo' : this.kustomize.keepsOrder;
  }

  /** What `kustomize build` prints. Undefined if a config is listed under `resources`, and so more is needed. */
  async printoutIfNoConfig(): Promise<Printed[] | undefined> {
    const { all } = this.root;
    if (all.some(listsConfig)) return undefined;
    // A plain build would leave out a config from elsewhere that is marked as local.
    const printed = all.some(({ hasUnlisted }) => hasUnlisted) ? await this.exactContent() : await this.plain();
    return printed.some(({ role }) => role === 'config') ? undefined : printed;
  }

  async resources({ files, previousIds = true, meanwhile }: Needs): Promise<Built> {
    const needsIds = previousIds || files || this.root.all.some(listsConfig);
    const detail = this.hasNeededOrigins || this.expectsOrigins(files) ? 'origins' : needsIds ? 'ids' : 'hashes';
    const [first] = await Promise.all([
      this.wrapped(detail),
      Promise.resolve().then(() => [meanwhile?.(), this.listings]),
    ]);
    this.hasPreviousIds = detail !== 'hashes';
    let built = this.withPast(new Built(first));
    if (detail === 'hashes' && built.documents.config.resources.length > 0) return this.resources({ files });
    if (detail === 'ids' && this.lacksOrigins(built, files)) {
      this.hasNeededOrigins = true;
      built = this.withPast(new Built(await this.wrapped('origins')));
    }
    if (this.needsRemotes(built)) {
      this.root = await this.treeWithRemotes(built);
      this.index = undefined;
      this.hasNeededOrigins = true;
      this.withPast(built);
    }
    const hasVars = /'vars'/.test(this.messages) || this.root.all.some((each) => each.field('vars') !== undefined);
    const isAltered = this.hasLeadingTabs || built.printed.some((each) => mayBeAltered(each, hasVars));
    if (!isAltered && !this.printsAsRootOnly) return built;
    const exact = new Built(await this.exactContent(isAltered ? undefined : built.printed));
    exact.takePastFrom(built);
    return exact;
  }

  /** The tree of kustomizations, with the remote bases that these resources came through. */
  async treeWithRemotes({ resources }: Built): Promise<Kustomization> {
    const origins = resources.flatMap((each) => filesIn(pastOf(each).trace));
    await this.checkouts.fetch(origins, this.tempFolder);
    return readKustomization(this.directory, this.checkouts.find);
  }

  private async plain(): Promise<Printed[]> {
    const finished = await this.kustomize.build(this.root.target, this.plugin?.link(false, this.printsAsRootOnly));
    if (finished.failure) throw this.failure(finished);
    this.messages = finished.stderr;
    return readPlain(finished.stdout);
  }

  private failure(finished: Finished): KrmReplaceError {
    const advice = ADVICE.flatMap(([pattern, text]) => (pattern.test(finished.stderr) ? `; ${text}` : [])).join('');
    return failureOf(finished, `kustomize could not build ${this.directory}${advice}`);
  }

  /** A wrapper could change the output: origins name files from the root, and a remote root may have `sortOptions`. */
  private get printsAsRootOnly(): boolean {
    const options = listOf(this.root.field('buildMetadata')).map(textOf);
    return (
      typeof this.root.source === 'string' ||
      this.root.source.isRemote ||
      options.some((each) => ORIGIN_OPTIONS.includes(each))
    );
  }

  private async wrapped(detail: Detail): Promise<Printed[]> {
    const wrapper = writeWrapper(this.tempFolder.newFolder(), this.root, detail, this.hasLeadingTabs);
    const finished = await this.kustomize.build(
      wrapper,
      this.plugin?.link(detail !== 'content', detail === 'origins' || this.printsAsRootOnly),
    );
    if (finished.failure === undefined) {
      this.messages = finished.stderr;
      return readWrapped(finished.stdout);
    }
    if ((detail === 'ids' || detail === 'origins') && !this.hasLeadingTabs && finished.stderr.includes('found a tab')) {
      this.hasLeadingTabs = true;
      return this.wrapped(detail);
    }
    // Its message is clearest with no wrapper in it.
    await this.plain();
    throw failureOf(
      finished,
      `kustomize builds ${this.directory}, but not inside the kustomization that reads its previous ids`,
    );
  }

  private async exactContent(known?: readonly Printed[]): Promise<Printed[]> {
    const printed = known ?? (await this.wrapped('content'));
    if (!this.printsAsRootOnly) return [...printed];
    const isOutput = ({ role }: Printed): boolean => role === 'output';
    return [...(await this.plain()).filter(isOutput), ...printed.filter((each) => !isOutput(each))];
  }

  /** Foresees that origins will be needed, which saves a first run of kustomize without them. */
  private expectsOrigins(needsFiles: boolean): boolean {
    const { all } = this.root;
    if (this.printsAsRootOnly || this.plugin?.selectsByFile || all.some(({ file }) => !file)) return true;
    if (all.length === 1 || !(needsFiles || all.some(listsConfig))) return false;
    const hasInnerConfig = all.some((each) => listsConfig(each) && each.owner !== this.root);
    return hasInnerConfig
      ? all.some(({ hasUnlisted }) => hasUnlisted) || this.listings.someDifferIn(({ kustomization }) => kustomization)
      : this.listings.someDifferIn(({ file }) => file?.place.path);
  }

  private lacksOrigins(built: Built, needsFiles: boolean): boolean {
    const configs = built.documents.config.resources;
    const hasInnerConfig = this.plugin?.needsOrigins === true || configs.some(isBelowRoot);
    const needsPlaces = needsFiles || hasInnerConfig || configs.length > 0;
    return needsPlaces && !idsTellEnough(built, this.root, this.listings, hasInnerConfig);
  }

  /** Whether remote bases must be fetched, to tell which resources a config may change. */
  private needsRemotes({ resources, documents }: Built): boolean {
    const isRemote = (each: Resource): boolean =>
      pastOf(each).listings.some(({ kustomization }) => !kustomization.file);
    const configs = documents.config.resources;
    const isUnplaced = (resource: Resource): boolean => isRemote(resource) && pastOf(resource).listings.length > 1;
    return configs.some(isRemote) || (configs.some(isBelowRoot) && resources.some(isUnplaced));
  }

  private withPast(built: Built): Built {
    const { root, listings, checkouts, tempFolder } = this;
    findPasts(built, root, listings, (origin) =>
      origin.repo === ''
        ? tempFolder.resolve(origin.path)
        : join(checkouts.folderOf(origin) ?? origin.repo, origin.path),
    );
    return built;
  }
}
