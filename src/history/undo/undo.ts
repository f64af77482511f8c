// Undoes one config's entries in one resource.
import { offsetsOf } from '../../resource/text/differences.js';
import { equal, isScalar, textOf, type Value } from '../../yaml/value.js';
import { linesOf } from '../entries/lines.js';
import { hasMarks } from '../entries/marks.js';
import { isAboutLines, isMadeCollection, isRemoval, isRemovedItem } from '../entries/spots.js';
import type { Located } from './locate.js';
import { mergeWords } from './merge-words.js';
import type { Patch } from './patch.js';

/**
 * What becomes of a text that was edited by hand: `was` takes its place, it stays, or the two are merged.
 * A number says which of its possible originals takes its place.
 */
export type Decision = 'overwrite' | 'keep' | 'merge' | number;

/** It only says that the text stood there before, though it looks like a reference that followed a rename. */
export function changesNothing({ entry }: Pick<Located, 'entry'>): boolean {
  return equal(entry.was, entry.now) && !hasMarks(entry.was);
}

/** The original with the edit, if the edit is beside the written words. */
export function merged({ was, now, text, possibleOriginals }: Located): string | undefined {
  return !possibleOriginals && isScalar(was) && isScalar(now) && typeof text === 'string'
    ? mergeWords(textOf(was), textOf(now), text)
    : undefined;
}

/** Every place that said `now` was the config's, so any that says it now is one of those or a copy. */
export function ownsAllCandidates({ entry }: Located): boolean {
  return entry.which === undefined && entry.others === undefined && !hasMarks(entry.now);
}

export function patchesFor(findings: readonly Located[], decide: (edited: Located) => Decision): Patch[] {
  return findings.flatMap((finding) => {
    if (finding.candidates && ownsAllCandidates(finding) && decide(finding) === 'overwrite') {
      return patchesFor(finding.candidates, decide);
    }
    if (changesNothing(finding) || (finding.state !== 'intact' && finding.state !== 'edited')) return [];
    const decision = finding.state === 'edited' ? decide(finding) : 'overwrite';
    if (typeof decision === 'number') return patchFor(finding, finding.possibleOriginals?.[decision] ?? finding.was);
    return decision === 'keep'
      ? []
      : patchFor(finding, (decision === 'merge' ? merged(finding) : undefined) ?? finding.was);
  });
}

function patchFor({ entry, spot, text }: Located, value: Value | undefined): Patch {
  const { path, line } = spot!;
  const { encoding, at = 0, comment } = entry;
  if (entry.of === 'key') return { op: 'rename', path, key: value as string };
  if (isAboutLines(entry)) {
    const offsets = line ? [] : offsetsOf(linesOf(spot!.value as string));
    const start = line?.offset ?? offsets[Math.min(at, offsets.length - 1)]!;
    return { op: 'splice', path, encoding, start, end: start + textOf(text).length, text: textOf(value) };
  }
  if (!isRemoval(entry) || text !== undefined) {
    return { op: 'set', path, encoding, value, ifEmpty: isMadeCollection(entry) };
  }
  return { op: 'insert', path: isRemovedItem(entry) ? [...path, at] : path, value: value!, at, comment };
}
