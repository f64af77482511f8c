// A file that git ignores, such as a local .env or a pulled chart, is part of no commit and of no change. A build that
// needs one would always fail at the revision, so the revision gets the working tree's.
import { resolve } from 'node:path';
import { isWithin, routeTo } from '../../../io/folder.js';
import { targetOf, type Input } from './inputs.js';
import type { Revision } from './revision.js';

/** No build needs a file that only a wildcard finds, so such a file counts as new. */
function withoutWildcardMatches(inputs: readonly Input[]): Input[] {
  const matches = new Set(
    inputs.flatMap((input) =>
      input.type === 'glob' ? input.matches.filter((file) => file !== resolve(input.path, input.pattern)) : [],
    ),
  );
  return inputs.filter(({ type, path }) => type !== 'glob' && !matches.has(path));
}

/** Gives the paths that were copied. */
export async function copyIgnoredFiles(inputs: ReadonlySet<Input>, revision: Revision): Promise<string[]> {
  const lacking = withoutWildcardMatches([...inputs]).flatMap(({ type, path }) => {
    const target = targetOf(path);
    const mayLack = type === 'tree' || (target?.isFolder === false && !targetOf(revision.placeOf(path)));
    return target && mayLack ? [...new Set([target.path, path])] : [];
  });
  if (lacking.length === 0) return [];
  const ignored = await revision.git.ignoredPaths();
  const isIgnored = new Set(ignored);
  return lacking
    .flatMap((path) =>
      routeTo(path).some((each) => isIgnored.has(each)) ? path : ignored.filter((each) => isWithin(path, each)),
    )
    .filter((path) => revision.copyIn(path));
}
