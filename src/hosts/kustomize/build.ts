// Runs kustomize, and asks it for no more than is needed: origins can take longer than the build itself.
import { join } from 'node:path';
import type { Resource } from '../../resource/resource.js';
import { listOf, textOf } from '../../yaml/value.js';
import { Built, pastOf, textOfRole } from './output/built.js';
import { CONFIG_API_VERSION, readKustomization, type Kustomization } from './kustomization.js';
import { Listings } from './origins/listings.js';
import { filesIn } from './origins/traces.js';
import { findPasts, idsTellEnough, isBelowRoot } from './origins/pasts.js';
import { mayBeAltered, readPlain, readWrapped, type Printed } from './output/printout.js';
import { Kustomize, type KustomizeOptions } from './program.js';
import { Checkouts } from './origins/remotes.js';
import { failureOf, type Workspace } from './workspace.js';
import { ORIGIN_OPTIONS, writeWrapper, type Detail } from './output/wrapper.js';

function listsConfig({ files }: Kustomization): boolean {
  return files.some(({ text }) => text.includes(CONFIG_API_VERSION));
}

export class Build {
  /** What kustomize wrote on standard error. */
  messages = '';
  root: Kustomization;
  private readonly kustomize: Kustomize;
  private readonly checkouts = new Checkouts();
  /** A JSON patch fails on a text of several lines that begins with a tab, unless it drops that text. */
  private hasLeadingTabs = false;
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
    if (detail === 'ids' && !idsTellEnough(built, this.root, this.listings)) {
      built = this.withPast(new Built(await this.wrapped((detail = 'origins'))));
    }
    if (this.needsRemotes(built)) {
      const origins = built.resources.flatMap((each) => filesIn(pastOf(each).trace));
      await this.checkouts.fetch(origins, this.workspace);
      this.root = readKustomization(this.directory, this.checkouts.find);
      this.index = undefined;
      this.withPast(built);
    }
    const hasVars = /'vars'/.test(this.messages) || this.root.all.some((each) => each.field('vars') !== undefined);
    const isAltered = this.hasLeadingTabs || built.printed.some((each) => mayBeAltered(each, hasVars));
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
    const wrapper = writeWrapper(this.workspace.newFolder(), this.root, detail, this.hasLeadingTabs);
    const finished = await this.kustomize.build(wrapper);
    if (finished.failure === undefined) {
      this.messages = finished.stderr;
      return readWrapped(finished.stdout);
    }
    if (detail !== 'content' && !this.hasLeadingTabs && finished.stderr.includes('found a tab')) {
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

  /** Only to tell which resources are a config's. */
  private needsRemotes({ resources, documents }: Built): boolean {
    const isRemote = (each: Resource): boolean =>
      pastOf(each).listings.some(({ kustomization }) => !kustomization.file);
    const configs = documents.config.resources;
    const isUnplaced = (resource: Resource): boolean => isRemote(resource) && pastOf(resource).listings.length > 1;
    return configs.some(isRemote) || (configs.some(isBelowRoot) && resources.some(isUnplaced));
  }

  private withPast(built: Built): Built {
    const { root, listings, checkouts, workspace } = this;
    findPasts(built, root, listings, (origin) =>
      origin.repo === ''
        ? workspace.resolve(origin.path)
        : join(checkouts.folderOf(origin) ?? origin.repo, origin.path),
    );
    return built;
  }
}
