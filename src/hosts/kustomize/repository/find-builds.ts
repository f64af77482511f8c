// Which folders to build, and what to call them.
import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { onDisk } from '../../../io/errors.js';
import { leftOutBelow } from '../../../io/exclusions.js';
import { isChartTemplates, isNeverRead, isWithin } from '../../../io/folder.js';
import { fail } from '../../../report/report.js';
import { FILE_NAMES } from '../kustomization.js';
import { targetOf } from './inputs.js';
import { reachedFrom, type KustomizationFolder, type FolderIndex } from './folders.js';

/** A DIR of the command line. */
export interface Root {
  /** As the user knows it. The names of its builds begin with this. */
  readonly name: string;
  /** Where it is, which for an earlier revision is elsewhere. */
  readonly path: string;
}

export interface FoundBuild extends Root {
  /** Undefined for a DIR that is no folder, such as a URL. */
  readonly kustomization: KustomizationFolder | undefined;
}

export interface Search {
  readonly all: boolean;
  readonly excludes: readonly string[];
}

export type LocalBuild = FoundBuild & { readonly kustomization: KustomizationFolder };

/** One spelling for each folder, the same on every system. */
function buildName(...parts: string[]): string {
  return join(...parts, '.')
    .replaceAll(sep, '/')
    .replace(/(?<=.)\/$/, '');
}

function kustomizationsBelow(root: Root, index: FolderIndex, excludes: readonly string[]): LocalBuild[] {
  const top = targetOf(root.path);
  if (!top?.isFolder) return [];
  const isLeftOut = leftOutBelow(root.path, excludes, root.name);
  const walk = (within: string, folder: string, above: readonly string[]): LocalBuild[] => {
    const path = buildName(root.path, within);
    const entries = onDisk('read', join(root.name, within), () => readdirSync(folder, { withFileTypes: true }));
    const isKustomization = entries.some(({ name }) => FILE_NAMES.includes(name) && !isLeftOut(within + name, false));
    const below = entries.flatMap((entry) => {
      const [next, isLink] = [within + entry.name, entry.isSymbolicLink()];
      const target = isLink
        ? targetOf(join(folder, entry.name))
        : { path: join(folder, entry.name), isFolder: entry.isDirectory() };
      if (!target?.isFolder || isNeverRead(entry.name) || isChartTemplates(target.path) || isLeftOut(next, true)) {
        return [];
      }
      // What a link leads to inside DIR is found under its own name, and a link upwards would never end.
      const isDetour =
        isWithin(top.path, target.path) || [...above, folder].some((each) => isWithin(target.path, each));
      return isLink && isDetour ? [] : walk(`${next}/`, target.path, [...above, folder]);
    });
    return isKustomization
      ? [{ name: buildName(root.name, within), path, kustomization: index.at(folder) }, ...below]
      : below;
  };
  return walk('', top.path, []);
}

/** Those that no other uses, but for Components, which are made to be used. */
function unusedAmong(found: readonly LocalBuild[]): LocalBuild[] {
  const below = (kustomizations: readonly KustomizationFolder[]): Set<KustomizationFolder> =>
    new Set(
      reachedFrom(
        kustomizations.flatMap(({ used }) => used),
        ({ used }) => used,
      ),
    );
  const kustomizations = found.map(({ kustomization }) => kustomization);
  const used = below(kustomizations);
  const belowUnused = below(kustomizations.filter((kustomization) => !used.has(kustomization)));
  // Kustomizations that are used only by each other are built too, so that their cycle is reported.
  const isTop = (kustomization: KustomizationFolder): boolean =>
    !used.has(kustomization) || (!belowUnused.has(kustomization) && below([kustomization]).has(kustomization));
  return found.filter(({ kustomization }) => isTop(kustomization) && !kustomization.isComponent);
}

function named(root: Root, index: FolderIndex): FoundBuild {
  const target = targetOf(root.path);
  return target?.isFolder
    ? { ...root, name: buildName(root.name), kustomization: index.at(target.path) }
    : { ...root, kustomization: undefined };
}

/** With `all` in name order, and otherwise as given. A folder that is named twice is built once. */
export function findBuilds(roots: readonly Root[], index: FolderIndex, { all, excludes }: Search): FoundBuild[] {
  const builds = all
    ? unusedAmong(roots.flatMap((root) => kustomizationsBelow(root, index, excludes))).toSorted(byName)
    : roots.map((root) => named(root, index));
  return [...new Map(builds.map((build) => [relative('.', build.path), build])).values()];
}

/** A DIR with nothing to build is more likely a mistake than a wish to remove all that it held. */
export function checkEachHasBuilds(
  directories: readonly string[],
  builds: readonly FoundBuild[],
  { all }: Search,
  when = '',
): void {
  const isOf = (directory: string, { name }: FoundBuild): boolean =>
    all ? isWithin(directory, name) : relative(directory, name) === '';
  const empty = directories.filter((directory) => !builds.some((build) => isOf(directory, build)));
  // With `all`, one DIR may hold only the bases of another.
  const [wrong] = all && builds.length > 0 ? empty.filter((each) => !targetOf(each)?.isFolder) : empty;
  if (wrong === undefined) return;
  const advice = !all && targetOf(wrong)?.isFolder ? '; add --all for those below it' : '';
  throw fail(`there is no kustomization to build ${all ? 'under' : 'in'} ${wrong}${when}${advice}`);
}

export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return a.name < b.name ? -1 : 1;
}
