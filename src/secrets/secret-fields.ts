// Which fields are secret, and which are public by their nature.
import { child, type Key, type Mapping, type Path, type Value } from '../yaml/value.js';

export const SECRET_KEYS: readonly Key[] = ['data', 'stringData'];

const LABEL_HOLDERS: readonly unknown[] = ['labels', 'matchLabels', 'selector', 'nodeSelector'];
const IMAGE_PARTS: readonly unknown[] = ['registry', 'repository', 'name', 'tag', 'digest'];
const IMAGE_KEYS: readonly unknown[] = ['image', 'newName', 'newTag'];
const NAME_KEY = /^(?:name|namespace|(?:generate|secret|claim|service|serviceAccount)Name)$/;

export function isSecretObject(value: Value | undefined): boolean {
  return child(value, 'kind') === 'Secret';
}

/** The position in the path of a Secret's `data` or `stringData`, or -1. */
export function secretDepth(object: Mapping, path: Path): number {
  let holder: Value | undefined = object;
  return path.findIndex((key) => {
    if (SECRET_KEYS.includes(key) && isSecretObject(holder)) return true;
    holder = child(holder, key);
    return false;
  });
}

/** Whether the path lies under `data` or `stringData` of a Secret, also a nested one. */
export function isSecretField(object: Mapping, path: Path): boolean {
  return secretDepth(object, path) >= 0;
}

/** An image, a name or a label: whoever may list the resource sees it. */
export function isPublicField(path: Path): boolean {
  const [holder, key] = [path.at(-2), path.at(-1)];
  if (IMAGE_KEYS.includes(key) || (holder === 'image' && IMAGE_PARTS.includes(key))) return true;
  if (path.at(-3) === 'images' && IMAGE_PARTS.includes(key)) return true;
  // In data and annotations, a key called "name" may hold anything.
  if (path.some((each) => SECRET_KEYS.includes(each) || each === 'annotations')) return false;
  return LABEL_HOLDERS.includes(holder) || key === 'labels' || NAME_KEY.test(String(key));
}

/** `$(NAME)` or `${name}`, which is no secret wherever it stands. */
export function isPlaceholder(text: string): boolean {
  return /^\$(?:\([\w.-]+\)|\{[\w.-]+\})$/.test(text);
}
