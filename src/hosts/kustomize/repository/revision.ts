// A commit's files in a temporary folder. They lie at their whole path below it, so relative paths mean what they did.
import { cpSync, lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { onDisk } from '../../../io/errors.js';
import { isWithin, routeTo } from '../../../io/folder.js';
import { fail } from '../../../report/report.js';
import type { TempFolder } from '../temp-folder.js';
import { Git } from './git.js';
import { targetOf } from './inputs.js';

function nearestFolder(path: string): string {
  return routeTo(resolve(path)).findLast((each) => targetOf(each)?.isFolder)!;
}

export class Revision {
  private readonly workingDirectory = process.cwd();

  private constructor(
    /** The top folder of the working tree. */
    readonly top: string,
    private readonly mirror: string,
    readonly git: Git,
    private readonly commit: string,
  ) {}

  /** `directories` need not exist any more. */
  static async find(ref: string, directories: readonly string[], tempFolder: TempFolder): Promise<Revision> {
    const tops = new Set<string>();
    for (const each of directories) tops.add(targetOf(await new Git(tempFolder, nearestFolder(each)).top(each))!.path);
    const [top, other] = tops;
    if (other !== undefined) throw fail(`--since compares one repository, but these are two: ${top} and ${other}`);
    const git = new Git(tempFolder, top!);
    return new Revision(top!, tempFolder.newFolder(), git, await git.commitOf(ref));
  }

  async checkOut(): Promise<void> {
    const destination = this.placeOf(this.top);
    onDisk('create', destination, () => mkdirSync(destination, { recursive: true }));
    const links = await this.git.checkOut(this.commit, destination);
    for (const link of links) onDisk('write', link, () => this.redirect(link));
  }

  /** Copies a path of the working tree to its place, unless the revision has something there. */
  copyIn(path: string): boolean {
    const place = this.placeOf(path);
    const missing = routeTo(place).find((each) => !targetOf(each)?.isFolder);
    if (!missing || lstatSync(missing, { throwIfNoEntry: false })) return false;
    // A link of the revision may lead out of it.
    if (!this.holds(targetOf(dirname(missing))!.path)) return false;
    onDisk('read', path, () => cpSync(path, place, { recursive: true, verbatimSymlinks: true }));
    this.redirect(place);
    return true;
  }

  /** Where an absolute path of the working tree is in the revision. */
  placeOf(path: string): string {
    return join(this.mirror, relative(parse(path).root, path));
  }

  /** The reverse of `placeOf`. Any other path stays as it is. */
  originalOf(place: string): string {
    return this.holds(place) ? join(parse(this.top).root, place.slice(this.mirror.length)) : place;
  }

  holds(path: string): boolean {
    return path.startsWith(this.mirror + sep);
  }

  /** A message about the revision, as if it were about the working tree. */
  withOriginalPaths(message: string): string {
    return message.replaceAll(this.mirror, '');
  }

  /** The absolute path of one of the user's, through the links that lead to the repository but not those in it. */
  locate(given: string): string {
    const path = resolve(this.workingDirectory, given);
    for (const each of routeTo(path)) {
      const real = targetOf(each)?.path;
      if (real !== undefined && isWithin(this.top, real)) return join(real, relative(each, path));
    }
    return path;
  }

  /** A path of the command line, as it must be given `within` the revision. A relative one stays relative. */
  spell(given: string): string {
    const place = this.placeOf(this.locate(given));
    this.linkOutside(place);
    return isAbsolute(given) ? place : relative('.', place) || '.';
  }

  /** What lies outside the repository is the same for both sides. This makes it appear at such a place. */
  readonly linkOutside = (place: string): void => {
    const original = this.originalOf(place);
    if (original === place || original.startsWith(this.top + sep)) return;
    const outside = routeTo(original).find((each) => !isWithin(each, this.top));
    const link = outside && this.placeOf(outside);
    if (link && !lstatSync(link, { throwIfNoEntry: false })) onDisk('write', link, () => symlinkSync(outside, link));
  };

  /** Configs read files and match paths from the working directory, so the work is done in the revision's own. */
  async within<T>(work: () => Promise<T>): Promise<T> {
    const place = this.placeOf(this.workingDirectory);
    this.linkOutside(place);
    onDisk('create', place, () => mkdirSync(place, { recursive: true }));
    process.chdir(place);
    try {
      return await work();
    } finally {
      process.chdir(this.workingDirectory);
    }
  }

  /** A link with an absolute path would lead back to the working tree, and one that leaves the repository nowhere. */
  private redirect(link: string): void {
    if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
    const text = readlinkSync(link);
    if (!isAbsolute(text)) return this.linkOutside(resolve(dirname(link), text));
    const target = this.locate(text);
    if (!isWithin(this.top, target)) return;
    rmSync(link);
    symlinkSync(this.placeOf(target), link);
  }
}
