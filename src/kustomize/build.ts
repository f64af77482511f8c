// Runs kustomize, and asks it for no more than is needed: origins can take longer than the build itself.
import { dirname, join, relative } from 'node:path';
import type { Resource } from '../resource/resource.js';
import { listOf, textOf } from '../yaml/value.js';
import { Built, pastOf, setPast, textOfRole } from './built.js';
import { CONFIG_API_VERSION, readKustomization, type Kustomization } from './kustomization.js';
import { Listings, type Listing } from './listings.js';
import { tracesOf, type FileOrigin, type Trace } from './origins.js';
import { mayBeAltered, readPlain, readWrapped, type Printed } from './printout.js';
import { Kustomize, type KustomizeOptions } from './program.js';
import { Checkouts, showRemote } from './remotes.js';
import { failureOf, type Workspace } from './workspace.js';
import { ORIGIN_OPTIONS, writeWrapper, type Detail } from './wrapper.js';

function listsConfig({ files }: Kustomization): boolean {
  return files.some(({ text }) => text.includes(CONFIG_API_VERSION));
}

export class Build {
  /** What kustomize wrote on standard error. */
  messages = '';
  root: Kustomization;
  private readonly kustomize: Kustomize;
  private readonly checkouts = new Checkouts();
  private index: Listings | undefined;

  constructor(
    private readonly directory: string,
    options: KustomizeOptions,
    private readonly workspace: Workspace,
  ) {
    this.kustomize = new Kustomize(workspace, options);
    this.root = readKustomization(directory);
  }

  /** The output of `kustomize build`. Undefined if the build has a config, and so needs more. */
  async textIfNoConfig(): Promise<string | undefined> {
    const { all } = this.root;
    if (all.some(listsConfig)) return undefined;
    // A plain build would leave out a config from elsewhere that is marked as local.
    const printed = all.some(({ hasUnlisted }) => hasUnlisted) ? await this.exactContent() : await this.plain();
    return printed.some(({ role }) => role === 'config') ? undefined : textOfRole(printed, 'output');
  }

  /** `meanwhile` is called once kustomize is running. */
  async resources(meanwhile: () => void = () => undefined): Promise<Built> {
    let detail: Detail = this.expectsOrigins() ? 'origins' : 'ids';
    const [first] = await Promise.all([
      this.wrapped(detail),
      Promise.resolve().then(() => [meanwhile(), this.listings]),
    ]);
    let built = this.withPast(new Built(first));
    if (detail === 'ids' && !this.idsTellEnough(built)) {
      built = this.withPast(new Built(await this.wrapped((detail = 'origins'))));
    }
    if (this.needsRemotes(built)) {
      const origins = built.resources.flatMap((each) => originsIn(pastOf(each).trace));
      await this.checkouts.fetch(origins, this.workspace);
      this.root = readKustomization(this.directory, this.checkouts.find);
      this.index = undefined;
      this.withPast(built);
    }
    const hasVars = /'vars'/.test(this.messages) || this.root.all.some((each) => each.field('vars') !== undefined);
    const isAltered = built.printed.some((each) => mayBeAltered(each, hasVars));
    if (!isAltered && !this.printsAsRootOnly) return built;
    const exact = new Built(await this.exactContent(isAltered ? undefined : built.printed));
    exact.takePastFrom(built);
    return exact;
  }

  async plain(): Promise<Printed[]> {
    const finished = await this.kustomize.build(this.root.target);
    if (finished.failure) throw failureOf(finished, `kustomize could not build ${this.directory}`);
    this.messages = finished.stderr;
    return readPlain(finished.stdout);
  }

  private get listings(): Listings {
    return (this.index ??= new Listings(this.root));
  }

  /** Its own origins name files from the root. Of a remote root, we do not know the `sortOptions` either. */
  private get printsAsRootOnly(): boolean {
    const options = listOf(this.root.field('buildMetadata')).map(textOf);
    return (
      typeof this.root.source === 'string' ||
      this.root.source.isRemote ||
      options.some((each) => ORIGIN_OPTIONS.includes(each))
    );
  }

  private async wrapped(detail: Detail): Promise<Printed[]> {
    const finished = await this.kustomize.build(writeWrapper(this.workspace.newFolder(), this.root, detail));
    if (finished.failure === undefined) {
      this.messages = finished.stderr;
      return readWrapped(finished.stdout);
    }
    // Its message is clearest with no wrapper in it.
    await this.plain();
    const cause = /found a tab/.test(finished.stderr)
      ? '; it cannot patch a resource in which a text of several lines begins with a tab'
      : '';
    throw failureOf(
      finished,
      `kustomize builds ${this.directory}, but not inside the kustomization that reads its previous ids${cause}`,
    );
  }

  private async exactContent(known?: readonly Printed[]): Promise<Printed[]> {
    const printed = known ?? (await this.wrapped('content'));
    if (!this.printsAsRootOnly) return [...printed];
    const isOutput = ({ role }: Printed): boolean => role === 'output';
    return [...(await this.plain()).filter(isOutput), ...printed.filter((each) => !isOutput(each))];
  }

  /** Saves a build that `idsTellEnough` would turn down. */
  private expectsOrigins(): boolean {
    const { all } = this.root;
    if (this.printsAsRootOnly || all.some(({ file }) => !file)) return true;
    if (all.length === 1) return false;
    const hasInnerConfig = all.some((each) => listsConfig(each) && each.owner !== this.root);
    return hasInnerConfig
      ? all.some(({ hasUnlisted }) => hasUnlisted) || this.listings.someDifferIn(({ kustomization }) => kustomization)
      : this.listings.someDifferIn(({ file }) => file?.place.path);
  }

  /** Whether each resource's first id leads to its file and, if a config needs that, to one kustomization. */
  private idsTellEnough({ resources, documents }: Built): boolean {
    const hasInnerConfig = documents.config.resources.some((config) => this.isInner(config));
    const hasUnlisted = this.root.all.some((each) => each.hasUnlisted);
    const claims = new Map<Listing, number>();
    const isClear = resources.every((resource) => {
      const { listings, paths } = pastOf(resource);
      const [first] = listings as [Listing];
      if (hasInnerConfig && (hasUnlisted || listings.length > 1)) return false;
      if (!first.file) return hasUnlisted;
      claims.set(first, (claims.get(first) ?? 0) + 1);
      return paths.length > 0 && claims.get(first)! <= listings.length;
    });
    // What seems to come from a chart may be a listed resource that one of kustomize's replacements renamed.
    const claimed = [...claims.values()].reduce((sum, count) => sum + count, 0);
    return isClear && (claimed === resources.length || claimed === this.listings.count);
  }

  private isInner(config: Resource): boolean {
    return pastOf(config).listings.some(({ kustomization }) => kustomization.owner !== this.root);
  }

  /** Only to tell which resources are a config's. */
  private needsRemotes({ resources, documents }: Built): boolean {
    const isRemote = (each: Resource): boolean =>
      pastOf(each).listings.some(({ kustomization }) => !kustomization.file);
    const configs = documents.config.resources;
    const isUnplaced = (resource: Resource): boolean => isRemote(resource) && pastOf(resource).listings.length > 1;
    return configs.some(isRemote) || (configs.some((config) => this.isInner(config)) && resources.some(isUnplaced));
  }

  private withPast(built: Built): Built {
    const traces = tracesOf(built.printed.map(({ marks }) => marks));
    const { listings, checkouts, workspace } = this;
    const keyOfFile = (origin: FileOrigin): string =>
      join(
        origin.repo === '' ? join(workspace.root, 'wrapper') : (checkouts.folderOf(origin) ?? origin.repo),
        origin.path,
      );
    const traced = traces.some(Boolean) ? listings.tracer(traces, keyOfFile) : undefined;
    const pathsOf = this.pathFinder();
    for (const [index, resource] of built.resources.entries()) {
      const previousIds = built.previousIdsAt(index);
      const [firstId, trace] = [previousIds[0] ?? resource.id, traces[index]];
      const named = trace ? traced!(firstId, trace) : listings.withId(firstId);
      const found = named.length > 0 ? named : listings.unlisted;
      setPast(resource, { previousIds, trace, listings: found, paths: pathsOf(found, trace) });
    }
    return built;
  }

  /** `pathGlob` is tried on the path that messages give, and on the one that kustomize's origin would. */
  private pathFinder(): (listings: readonly Listing[], trace: Trace | undefined) => string[] {
    const known = new Map<unknown, string[]>();
    return (listings, trace) => {
      const { file } = listings[0]!;
      if (trace?.origin.repo && !file) return [showRemote(trace.origin.repo, trace.origin.path), trace.origin.path];
      if (!file || listings.some((each) => each.file?.place.path !== file.place.path)) return [];
      if (!known.has(file)) {
        const { key, isRemote } = file.place;
        known.set(file, [file.name, isRemote ? trace!.origin.path : relative(dirname(this.root.file!.place.key), key)]);
      }
      return known.get(file)!;
    };
  }
}

function originsIn(trace: Trace | undefined): FileOrigin[] {
  return trace ? [trace.origin, ...trace.transformers] : [];
}
