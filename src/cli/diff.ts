// --diff. A resource that holds a secret is never shown, not even as context: only its changed paths are listed.
import { isAbsolute } from 'node:path';
import type { Output } from '../krm/output.js';
import type { Item } from '../resource/document.js';
import { formatPath } from '../resource/paths/field-path.js';
import { describeId } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { endOf } from '../yaml/extent.js';
import { lineEnd } from '../yaml/lines.js';
import { changedPaths } from '../yaml/value.js';
import type { FileChange } from './changes.js';
import { hunksOf, type Range } from './hunks.js';
import type { Colour, Paint } from './streams.js';

const SIGNS: Record<string, Colour> = { '@': 'cyan', '-': 'red', '+': 'green' };

/** With the comments that follow it, which may hold an old value. */
function rangeOf({ origin }: Resource): Range {
  const { tree, node } = origin as Item;
  const comments = /(?:\r?\n[ \t]*(?:#.*)?(?=\r?\n|$))*/y;
  const end = (comments.lastIndex = lineEnd(tree.text, endOf(tree, node)));
  return [tree.start(node), end + comments.exec(tree.text)![0].length];
}

export function diffOf(change: FileChange, output: Output, paint: Paint): string {
  const { action, file, document, added } = change;
  const isSecret = (resource: Resource): boolean =>
    resource.sensitive || output.versionOf(resource)?.sensitive === true;
  const secrets = document.resources.filter(isSecret);
  const hasSecrets = secrets.length > 0 || added.some(isSecret);
  const splices = hasSecrets
    ? output
        .edit(
          document,
          added.filter((each) => !isSecret(each)),
          document.resources.filter((each) => !isSecret(each)),
        )
        .splices()
    : change.splices;
  const hunks = hunksOf(document.source.text, splices, secrets.map(rangeOf));
  const additions = new Set(added);
  const listed = [...document.resources, ...added]
    .filter((resource) => !hunks || isSecret(resource))
    .flatMap((resource) => {
      const after = output.versionOf(resource);
      const news = additions.has(resource)
        ? ['(added)']
        : after
          ? changedPaths(resource.origin.read([]), output.stored(after)).map(formatPath)
          : ['(removed)'];
      return news.length === 0
        ? []
        : [`# ${file}: ${describeId(resource.id)} changes; values are hidden`, ...news.map((line) => `#   ${line}`)];
    });
  const name = (side: string, absent: boolean): string =>
    (absent ? '/dev/null' : isAbsolute(file) ? file : `${side}/${file}`) + (file.includes(' ') ? '\t' : '');
  const heading = hunks?.length
    ? [`--- ${name('a', action === 'create')}`, `+++ ${name('b', action === 'delete' && !hasSecrets)}`]
    : [];
  return [
    ...heading.map((line) => `${paint('bold', line)}\n`),
    ...(hunks ?? []).map((line) => `${paint(SIGNS[line[0]!], line.slice(0, -1))}\n`),
    ...listed.map((line) => `${paint('yellow', line)}\n`),
  ].join('');
}
