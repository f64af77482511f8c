// Whether an input is the same in the working tree and in a revision. The files themselves are compared, so it makes no
// difference whether git tracks them, ignores them or has been told that they are unchanged.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { onDisk } from '../../../io/errors.js';
import { isWithin } from '../../../io/folder.js';
import { matchesOf, targetOf, unlessBroken, type Input } from './inputs.js';
import type { Revision } from './revision.js';

export class Differences {
  private readonly known = new Map<Input | string, boolean>();

  constructor(private readonly revision: Revision) {}

  /** `input` is one of the working tree. Call this `within` the revision. What cannot be read has changed. */
  readonly hasChanged = (input: Input): boolean => {
    // Many kustomizations name the same base.
    const key = input.type === 'entry' ? input.path : input;
    let changed = this.known.get(key);
    if (changed === undefined) {
      changed = !unlessBroken(() => onDisk('read', input.path, () => this.isSame(input)));
      this.known.set(key, changed);
    }
    return changed;
  };

  private isSame(input: Input): boolean {
    const { revision } = this;
    if (input.type !== 'glob') return this.isSameAt(input.path, input.type === 'tree' ? new Set() : undefined);
    const place = revision.placeOf(input.path);
    revision.linkOutside(place);
    return isDeepStrictEqual(
      matchesOf(place, input.pattern).map((file) => revision.originalOf(file)),
      input.matches,
    );
  }

  /** Given the folders that are `entered` already, it goes into a folder too. */
  private isSameAt(path: string, entered?: Set<string>): boolean {
    const { revision } = this;
    const place = revision.placeOf(path);
    revision.linkOutside(place);
    const [now, then] = [targetOf(path), targetOf(place)];
    if (!now || !then) return now === then;
    if (now.path !== revision.originalOf(then.path) || now.isFolder !== then.isFolder) return false;
    // A link outside the repository has led back into the working tree.
    if (now.path === then.path && isWithin(revision.top, now.path)) {
      return now.path !== path && this.isSameAt(now.path, entered);
    }
    if (!now.isFolder) return now.path === then.path || readFileSync(now.path).equals(readFileSync(then.path));
    if (!entered || entered.has(now.path)) return true;
    entered.add(now.path);
    // The revision has no .git in a submodule.
    const names = new Set([now, then].flatMap((each) => readdirSync(each.path)).filter((name) => name !== '.git'));
    return [...names].every((name) => this.isSameAt(join(now.path, name), entered));
  }
}
