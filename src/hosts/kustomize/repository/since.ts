// Builds, as they are now and as they were at a revision, all that may have changed since.
import { lstatSync, rmSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isWithin, routeTo } from '../../../io/folder.js';
import { Report } from '../../../report/report.js';
import { dependenciesOf, type Dependencies } from './dependencies.js';
import { Differences } from './differences.js';
import {
  byName,
  checkEachHasBuilds,
  findBuilds,
  type FoundBuild,
  type LocalBuild,
  type Root,
  type Search,
} from './find-builds.js';
import { targetOf, type Input } from './inputs.js';
import { FolderIndex } from './folders.js';
import { copyIgnoredFiles } from './ignored-files.js';
import { Revision } from './revision.js';
import { pullsOf, runBuilds, type Batch, type BuildOutput, type SharedRequest } from './run-builds.js';

export interface Comparison extends Search {
  readonly ref: string;
  readonly directories: readonly string[];
  readonly request: SharedRequest;
  /** The request for the revision. `spell` takes a path of the command line there. */
  readonly earlierRequest: (spell: (path: string) => string) => SharedRequest;
  /** What every build reads because the command line names it. `locate` makes such a path absolute. */
  readonly sharedInputs: (locate: (path: string) => string) => readonly Input[];
}

export interface BuildPair {
  readonly name: string;
  /** Undefined on a side that has no such build. */
  readonly before: BuildOutput | undefined;
  readonly after: BuildOutput | undefined;
  /** False for a build that ran only because not all that it reads is known. */
  readonly isTouched: boolean;
}

export interface Compared {
  readonly pairs: readonly BuildPair[];
  /** With the builds that did not have to run. */
  readonly buildCount: number;
  /** The files that both sides took from the working tree, because git ignores them. */
  readonly ignoredFiles: readonly string[];
  /** Takes the temporary folder out of a message about the revision. */
  readonly withOriginalPaths: (message: string) => string;
}

type Side = ReadonlyMap<string, LocalBuild>;

function sideOf(roots: readonly Root[], index: FolderIndex, search: Search): Side {
  const builds = findBuilds(roots, index, search).filter((build): build is LocalBuild =>
    Boolean(build.kustomization?.exists),
  );
  return new Map(builds.map((build) => [build.name, build]));
}

/** kustomize leaves the charts that it pulls in the working tree. */
async function withoutPulledCharts<T>(builds: readonly LocalBuild[], work: () => Promise<T>): Promise<T> {
  const made = builds
    .flatMap(pullsOf)
    .flatMap((folder) => routeTo(folder).find((each) => !targetOf(each)?.isFolder) ?? [])
    .filter((path) => !lstatSync(path, { throwIfNoEntry: false }));
  try {
    return await work();
  } finally {
    for (const folder of made) rmSync(folder, { recursive: true, force: true });
  }
}

/** The warnings of a build that the change does not touch are not the change's doing. */
function withoutStrictFlag(request: SharedRequest): SharedRequest {
  return { ...request, adapt: (plan) => ({ ...(request.adapt?.(plan) ?? plan), strict: plan.strict }) };
}

class Since {
  private readonly differences: Differences;
  private readonly now: Side;
  private readonly dependencies: ReadonlyMap<string, Dependencies>;
  private readonly sharedInputs: readonly Input[];

  constructor(
    private readonly comparison: Comparison,
    private readonly revision: Revision,
    private readonly batch: Batch,
  ) {
    this.differences = new Differences(revision);
    this.now = sideOf(
      comparison.directories.map((name) => ({ name, path: name })),
      new FolderIndex(),
      comparison,
    );
    this.dependencies = new Map(
      [...this.now].map(([name, { kustomization }]) => [name, dependenciesOf(kustomization)]),
    );
    this.sharedInputs = comparison.sharedInputs((path) => revision.locate(path));
  }

  async run(): Promise<Compared> {
    const { comparison, revision, now } = this;
    const inputs = [this.sharedInputs, ...[...this.dependencies.values()].map((each) => each.inputs)].flat();
    const ignoredFiles = await copyIgnoredFiles(new Set(inputs), revision);
    const { buildCount, chosen, before } = await revision.within(() => this.chooseAndBuildEarlier());
    const builds = chosen.flatMap(({ name }) => now.get(name) ?? []);
    const touched = new Set(chosen.flatMap(({ name, isTouched }) => (isTouched ? name : [])));
    const requestFor = ({ name }: FoundBuild): SharedRequest =>
      touched.has(name) ? comparison.request : withoutStrictFlag(comparison.request);
    const after = await withoutPulledCharts(builds, () => runBuilds(builds, requestFor, this.batch));
    const [earlier, later] = [before, after].map((outputs) => new Map(outputs.map((each) => [each.name, each])));
    return {
      pairs: chosen.map((each) => ({ ...each, before: earlier!.get(each.name), after: later!.get(each.name) })),
      buildCount,
      ignoredFiles,
      withOriginalPaths: (message) => revision.withOriginalPaths(message),
    };
  }

  private async chooseAndBuildEarlier(): Promise<{
    buildCount: number;
    chosen: Pick<BuildPair, 'name' | 'isTouched'>[];
    before: BuildOutput[];
  }> {
    const { comparison, revision, now, batch } = this;
    const roots = comparison.directories.map((name) => ({ name, path: revision.spell(name) }));
    const excludes = comparison.excludes.flatMap((glob) => (isAbsolute(glob) ? [glob, revision.placeOf(glob)] : glob));
    const then = sideOf(roots, new FolderIndex(revision.linkOutside), { all: comparison.all, excludes });
    const names = [...new Set([...now.keys(), ...then.keys()])];
    checkEachHasBuilds(
      comparison.directories,
      [...now.values(), ...then.values()],
      comparison,
      `, now or at ${comparison.ref}`,
    );
    const chosen = names
      .map((name) => ({ name, isTouched: this.isTouched(now.get(name), then.get(name)) }))
      .filter(({ name, isTouched }) => isTouched || !this.dependencies.get(name)!.isCertain)
      .toSorted(byName);
    const builds = chosen.flatMap(({ name }) => then.get(name) ?? []);
    batch.progress.start(builds.length + chosen.filter(({ name }) => now.has(name)).length);
    const refusals = builds.map((build) => this.refusalOf(build));
    const request = comparison.earlierRequest((path) => revision.spell(path));
    const built = await runBuilds(builds, () => request, { ...batch, explaining: false });
    return { buildCount: names.length, chosen, before: built.map((output, index) => refusals[index] ?? output) };
  }

  /** If nothing that a build reads now has changed, it read just the same then, so one side's inputs are enough. */
  private isTouched(now: LocalBuild | undefined, then: LocalBuild | undefined): boolean {
    if (!now || !then || now.kustomization.folder !== this.revision.originalOf(then.kustomization.folder)) return true;
    return [...this.sharedInputs, ...this.dependencies.get(now.name)!.inputs].some(this.differences.hasChanged);
  }

  /** An absolute path in a kustomization leads out of the revision, to a file that may have changed since. */
  private refusalOf({ name, kustomization }: LocalBuild): BuildOutput | undefined {
    const { revision, differences } = this;
    const input = dependenciesOf(kustomization).inputs.find((each) => {
      const path = targetOf(each.path)?.path ?? each.path;
      return !revision.holds(path) && isWithin(revision.top, path) && differences.hasChanged({ ...each, path });
    });
    if (!input) return undefined;
    const report = new Report();
    const path = revision.originalOf(input.path);
    report.add(
      'error',
      `it reaches ${path} by an absolute path, so it would not read the earlier version of that file`,
    );
    return { name, text: undefined, report, messages: '' };
  }
}

export async function buildSince(comparison: Comparison, batch: Batch): Promise<Compared> {
  const revision = await Revision.find(comparison.ref, comparison.directories, batch.tempFolder);
  // The working tree is read while git works.
  const [, since] = await Promise.all([
    revision.checkOut(),
    Promise.resolve().then(() => new Since(comparison, revision, batch)),
  ]);
  return since.run();
}
