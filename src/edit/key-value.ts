// Refuses an edit that a properties, INI or .env text could not hold.
import type { Draft, Edit } from '../resource/draft.js';
import { OpenString } from '../resource/paths/open-string.js';
import { isOpening, type Opening } from '../resource/paths/place.js';
import { isScalar, type Path } from '../yaml/value.js';
import { asText } from './fit.js';
import { Refusal } from './refusal.js';

export function checkKeyValueEdit(edit: Edit, draft: Draft): void {
  const depth = edit.route.findLastIndex(isOpening);
  const [holder, key] = edit.route.slice(depth - 2);
  const isBase64 = holder === 'binaryData' || (holder === 'data' && draft.root.kind === 'Secret');
  if (isBase64 && !isOpening(key)) throw new Refusal('this file is base64; set options.encoding to base64');
  const text = OpenString.opened(draft.peek(edit.route.slice(0, depth)), edit.route[depth] as Opening)!.keyValues!;
  const path = edit.route.slice(depth + 1) as Path;
  let reason: string | undefined;
  if (typeof path.at(-1) === 'number') reason = `a .${text.format} file has no lists to change`;
  else if (edit.op === 'remove') reason = text.whyUnbounded(path);
  else if (edit.op === 'renameKey') reason = text.whyNoKey(edit.key);
  else if ('value' in edit) reason = text.whyUnwritable(path, isScalar(edit.value) ? asText(edit.value) : edit.value);
  if (reason) throw new Refusal(reason);
}
