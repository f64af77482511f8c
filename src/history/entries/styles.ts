// A placeholder's quotes, and those of a field that a setter fills, decide its type. Writing a value may add or drop
// them, so the entry keeps them for the next run.
import type { Resource } from '../../resource/resource.js';
import { restoreStyles, spellingsIn, type Style } from '../../resource/styles.js';
import { isCollection, type Path, type Value } from '../../yaml/value.js';
import type { Undoing } from '../undo/input.js';
import type { Change } from './compare.js';

function holdsPlaceholder(was: Value | undefined): boolean {
  return typeof was === 'string' && /\$[${]/.test(was);
}

/** An entry about a placeholder has a style only if that is not plain. */
export function stylesIn(start: Resource, hasSetters: boolean): (change: Change) => Style | undefined {
  let spellings: ReturnType<typeof spellingsIn> | undefined;
  return ({ was, now, of, encoding, oldPath }) => {
    const isScalarChange = was !== undefined && now !== undefined && !isCollection(was) && !of && !encoding;
    if (!isScalarChange || !(hasSetters || holdsPlaceholder(was))) return undefined;
    const { style } = (spellings ??= spellingsIn(start))(oldPath);
    return style === 'plain' && holdsPlaceholder(was) ? undefined : style;
  };
}

/** The oldest entry about a field has its first style. */
export function undoStyles(resource: Resource, undoings: readonly Undoing[]): void {
  for (const { changed, findings } of undoings.toReversed()) {
    const styles = findings.flatMap(({ entry: { of, style, was }, spot, state }): [Path, Style][] =>
      spot && !of && state !== 'undone' && (style || holdsPlaceholder(was))
        ? [[spot.path, (style ?? 'plain') as Style]]
        : [],
    );
    if (styles.length > 0) restoreStyles(resource, changed, styles);
  }
}
