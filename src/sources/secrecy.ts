// Which of the values that a run reads are secret.
import type { Workspace } from '../edit/workspace.js';
import { isSecretField, SECRET_KEYS } from '../secrets/secret-fields.js';
import type { Secrets } from '../secrets/secrets.js';
import { isListPosition, type FieldPath } from '../resource/paths/field-path.js';
import { FieldWalk } from '../select/field-walk.js';
import type { Resource } from '../resource/resource.js';
import type { Scope } from '../select/scope.js';
import { textOf, type Path, type Value } from '../yaml/value.js';
import type { Finding } from './find.js';
import type { Payload, Source } from './source.js';

/** Where a value is to be written. */
export interface Destination extends Scope {
  readonly paths: readonly FieldPath[];
}

/** Also if the target finds no Secret, as when its name is mistyped. A label that goes on everything does not count. */
export function isAimedAtSecret(target: Destination, workspace: Workspace): boolean {
  const { select, paths } = target;
  if (paths.some(namesStringData)) return true;
  if (select?.kind?.test('Secret') === false || !paths.some(mayReachData)) return false;
  if (select?.kind?.literals || (select?.kind && paths.some(({ segments }) => segments[0]!.type === 'key'))) {
    return true;
  }
  return workspace.chosenBy(target).some((resource) => hasField(resource, paths));
}

/** Only a Secret has that field, be it nested in another resource. */
function namesStringData({ segments }: FieldPath): boolean {
  return segments.some((segment) => segment.type === 'key' && segment.key === 'stringData');
}

function mayReachData({ segments: [first] }: FieldPath): boolean {
  return first!.type !== 'key' || SECRET_KEYS.includes(first!.key);
}

/** Behind `*` or `**`, a path is aimed at a Secret only if it finds something in one. */
function hasField(resource: Resource, paths: readonly FieldPath[]): boolean {
  return (
    resource.id.kind === 'Secret' &&
    paths.some(
      (path) =>
        mayReachData(path) &&
        (path.segments[0]!.type === 'key' ||
          new FieldWalk(resource.object, path, { base64: true }).found.some(({ place }) =>
            isSecretField(resource.object, place.path),
          )),
    )
  );
}

/**
 * Tells `secrets` of a value as it was found, and gives a function to do the same for what options make of it. The
 * payload that this gives reports where it is written, if that matters.
 */
export function classify(
  found: Payload,
  source: Source,
  { inSecret }: Pick<Finding, 'inSecret'>,
  isAimed: boolean,
  secrets: Secrets,
): (result: Payload) => Payload {
  const { secret } = source;
  if (secret === false) {
    // Only what is taken: the host of a URL may be public, and its password not.
    return (result) => {
      secrets.allow(result.value);
      return result;
    };
  }
  const listeners: ((path: Path) => void)[] = [];
  const note = (value: Value | undefined, isDerived: boolean): void => {
    // A part of a text that holds a secret may be a part of that secret.
    const isPartOfSecret = (): boolean =>
      isDerived && secrets.holds(textOf(found.value)) && !secrets.hide(textOf(found.value)).includes(textOf(value));
    if (secret || inSecret || isAimed) secrets.add(value);
    else if (found.plainFrom === 'env') listeners.push(secrets.addUnlessPublic(value));
    else if (isPartOfSecret()) secrets.add(value);
    else return;
    listeners.push((path) => secrets.noteField(value, path));
    const keys = source.path?.segments.flatMap((segment) =>
      segment.type === 'key' && !isListPosition(segment.key) ? segment.key : [],
    );
    if ('selector' in source) secrets.noteField(value, keys!);
  };
  note(found.value, false);
  return (result) => {
    if (result.value !== found.value) note(result.value, true);
    return listeners.length === 0 ? result : { ...result, onWrite: (path) => listeners.forEach((each) => each(path)) };
  };
}
