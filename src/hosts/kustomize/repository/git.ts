// Takes a commit's files out of a repository. Nothing in the repository is written, not even its index.
import { join, resolve } from 'node:path';
import { fail } from '../../../report/report.js';
import { failureOf, type Finished, type TempFolder } from '../temp-folder.js';
import { targetOf } from './inputs.js';

/** In a git hook these are set, for a repository or a folder that may not be the one meant. */
const NO_OUTER_REPOSITORY = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
/** Each of these would write in the repository, or start a program of its own. */
const SETTINGS = ['core.splitIndex=false', 'core.fsmonitor=false', 'core.hooksPath=/dev/null', 'core.quotePath=true'];
const LINK_OR_SUBMODULE = /^(120000|160000) \w+ (\w+)\t(.*)$/gm;
const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** git writes a name with unusual bytes as a C string. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = name
    .slice(1, -1)
    .replace(/\\(?:(\d{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

export class Git {
  constructor(
    private readonly tempFolder: TempFolder,
    private readonly folder: string,
  ) {}

  /** The top folder of the working tree. `name` is what the user calls this folder. */
  async top(name: string): Promise<string> {
    const finished = await this.run(['rev-parse', '--show-toplevel']);
    if (finished.failure) {
      throw failureOf(finished, `--since needs a git repository, and git finds none around ${name}`);
    }
    return finished.stdout.replace(/\n$/, '');
  }

  async commitOf(ref: string): Promise<string> {
    const commit = await this.findCommit(ref);
    if (commit) return commit;
    const isShallow = (await this.run(['rev-parse', '--is-shallow-repository'])).stdout === 'true\n';
    const advice = isShallow
      ? 'this shallow clone has no such commit; fetch it, or fetch all with "git fetch --unshallow"'
      : 'the repository has no such commit; name one branch, tag or commit, such as origin/main or HEAD';
    throw fail(`--since ${ref}: ${advice}`);
  }

  /**
   * Writes the files as a checkout would, with the user's line ends, filters and sparse patterns, and with those
   * submodules that are at hand. Gives the paths of the symbolic links.
   */
  async checkOut(commit: string, destination: string): Promise<string[]> {
    const index = { GIT_INDEX_FILE: join(this.tempFolder.newFolder(), 'index') };
    const [written, listed] = await Promise.all([
      this.run([`--work-tree=${destination}`, 'read-tree', '--reset', '-u', '--no-recurse-submodules', commit], index),
      this.run(['ls-tree', '-r', commit]),
    ]);
    for (const each of [written, listed]) if (each.failure) throw failureOf(each, `git could not read ${commit}`);
    const links: string[] = [];
    for (const [, mode, id, name] of listed.stdout.matchAll(LINK_OR_SUBMODULE)) {
      const [from, to] = [join(this.folder, unquoted(name!)), join(destination, unquoted(name!))];
      if (mode === '120000') links.push(to);
      else if (targetOf(join(from, '.git')) && targetOf(to)) {
        const submodule = new Git(this.tempFolder, from);
        if (!(await submodule.findCommit(id!))) {
          throw fail(`the submodule ${from} lacks the commit ${id}; run "git fetch" in it`);
        }
        links.push(...(await submodule.checkOut(id!, to)));
      }
    }
    return links;
  }

  /** The untracked files that git ignores. A folder stands for all that it holds. */
  async ignoredPaths(): Promise<string[]> {
    const finished = await this.run(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
    if (finished.failure) throw failureOf(finished, `git could not list the ignored files in ${this.folder}`);
    return finished.stdout
      .split('\0')
      .filter(Boolean)
      .map((name) => resolve(this.folder, name));
  }

  private async findCommit(ref: string): Promise<string | undefined> {
    const { stdout } = await this.run(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
    return /^([\da-f]+)\n$/.exec(stdout)?.[1];
  }

  private async run(args: readonly string[], variables: NodeJS.ProcessEnv = {}): Promise<Finished> {
    const options = ['-C', this.folder, ...SETTINGS.flatMap((setting) => ['-c', setting])];
    const finished = await this.tempFolder.run('git', [...options, ...args], { ...NO_OUTER_REPOSITORY, ...variables });
    if (!finished) throw fail('git is not on PATH, and --since needs it');
    return finished;
  }
}
