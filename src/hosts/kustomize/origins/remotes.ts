// Remote bases. kustomize deletes its clones, so to see what their kustomizations list we fetch them again.
import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fail } from '../../../report/report.js';
import type { Place } from '../listed-file.js';
import type { FileOrigin } from './traces.js';
import { failureOf, type TempFolder } from '../temp-folder.js';

interface Checkout {
  readonly repo: string;
  readonly ref: string;
  readonly folder: string;
}

/** In a git hook, these name the user's own repository. */
const NO_OUTER_REPOSITORY = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** The same for each way to spell a URL: `git@host:org/repo.git//dir` gives `host/org/repo/dir`. */
function hostAndPath(url: string): string {
  return `${url.replace(/^(?:git::)?(?:\w+:\/\/)?(?:[^/@]*@)?/, '')}/`.replace(/[:/]+/g, '/').replace('.git/', '/');
}

/** A URL may hold a token. */
export function showRemote(repo: string, path: string): string {
  return `${repo.replace(/\/\/[^/@]*@/, '//')}//${path}`;
}

export class Checkouts {
  private readonly fetched: Checkout[] = [];

  /** kustomize has already worked out each repository and ref, and has fetched them itself. */
  async fetch(origins: readonly FileOrigin[], tempFolder: TempFolder): Promise<void> {
    for (const { repo, ref } of origins) {
      if (repo === '' || this.folderOf({ repo, ref })) continue;
      const folder = tempFolder.newFolder();
      for (const args of [['init'], ['fetch', '--depth=1', '--', repo, ref || 'HEAD'], ['checkout', 'FETCH_HEAD']]) {
        const finished = await tempFolder.run('git', ['-C', folder, ...args], NO_OUTER_REPOSITORY);
        if (!finished) throw fail('git is not on PATH, and is needed to place the configs beside a remote base');
        if (finished.failure) throw failureOf(finished, `git could not fetch ${showRemote(repo, '')}`);
      }
      this.fetched.push({ repo, ref, folder });
    }
  }

  folderOf({ repo, ref }: Pick<FileOrigin, 'repo' | 'ref'>): string | undefined {
    return this.fetched.find((each) => each.repo === repo && each.ref === ref)?.folder;
  }

  /** The folder that an entry of a kustomization names. */
  readonly find = (url: string): Place | undefined => {
    const [address, query] = url.split('?') as [string, string?];
    const parameters = new URLSearchParams(query);
    const ref = parameters.get('ref') ?? parameters.get('version') ?? '';
    const [checkout] = this.fetched
      .filter((each) => each.ref === ref && hostAndPath(address).startsWith(hostAndPath(each.repo)))
      .toSorted((a, b) => b.repo.length - a.repo.length);
    if (!checkout) return undefined;
    const key = join(checkout.folder, hostAndPath(address).slice(hostAndPath(checkout.repo).length));
    const show = (path: string): string => showRemote(checkout.repo, relative(checkout.folder, path));
    return existsSync(key) ? { path: realpathSync.native(key), key, isRemote: true, show } : undefined;
  };
}
