// After a function has run, kpt copies comments onto each resource from the input that has its id. That fails, with no
// word of where, if a field has changed between a scalar, a list and a map. We keep comments ourselves.
import { INTERNAL } from '../../resource/bookkeeping.js';
import { ANNOTATIONS } from '../../resource/id.js';
import { changedPaths, getIn, isList, isMapping, setIn, type Mapping, type Value } from '../../yaml/value.js';

const ID_PATHS = [`${INTERNAL}id`, 'config.k8s.io/id'].map((key) => [...ANNOTATIONS, key]);

function shapeOf(value: Value): string {
  return isList(value) ? 'list' : isMapping(value) ? 'map' : 'scalar';
}

/** Without its id, if a field has changed its shape. */
export function safeForCommentCopy(before: Value | undefined, after: Mapping): Mapping {
  if (getIn(after, ID_PATHS[0]!) === undefined) return after;
  const isReshaped = changedPaths(before, after).some((path) => {
    const [old, now] = [getIn(before, path), getIn(after, path)];
    return old !== undefined && now !== undefined && shapeOf(old) !== shapeOf(now);
  });
  return isReshaped ? ID_PATHS.reduce((object, path) => setIn(object, path, undefined), after) : after;
}
