// What becomes of the written texts that were edited by hand.
import { fail, type Report } from '../../report/report.js';
import { showText, showValue } from '../../report/wording.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { isSecretField } from '../../secrets/secret-fields.js';
import { HIDDEN } from '../../secrets/secrets.js';
import { equal, type Value } from '../../yaml/value.js';
import { formatAddress, pathWithoutNames, withoutNames } from '../entries/address.js';
import type { Change } from '../entries/compare.js';
import { hasMarks, partsOf, someText } from '../entries/marks.js';
import { isAboutLines, isRemoval, sideOf } from '../entries/spots.js';
import { hiddenIfOneResized } from './edited-marks.js';
import type { Undone } from './input.js';
import type { Located } from './locate.js';
import { changesNothing, merged, ownsAllCandidates, type Decision } from './undo.js';

export type EditsOption = 'keep' | 'overwrite';

export interface HandEdit {
  readonly resource: Resource;
  readonly finding: Located;
}

/** Runs the config with these decisions, and gives what it changes in a resource. Undefined if that run fails. */
export type Trial = (decide: (edited: Located) => Decision) => ((origin: Origin) => readonly Change[]) | undefined;

/** The running config's entries that no longer say what it wrote. */
export function handEditsIn(undone: readonly Undone[]): HandEdit[] {
  return undone.flatMap(({ resource, undoings }) =>
    undoings
      .flatMap(({ relation, findings }) => (relation === 'own' ? findings : []))
      .filter((finding) => finding.state !== 'intact' && finding.state !== 'undone' && !changesNothing(finding))
      .map((finding) => ({ resource, finding })),
  );
}

/** What a trial makes of a text that stands at the edit's path. */
function resultsOf(changes: readonly Change[], { entry }: Located, text: Value | undefined): (Value | undefined)[] {
  const path = pathWithoutNames(entry.path);
  const alike = changes.filter(({ was, address }) => equal(was, text) && formatAddress(withoutNames(address)) === path);
  const exact = alike.filter(({ address }) => formatAddress(address) === entry.path);
  return (exact.length > 0 ? exact : alike).map(({ now }) => now);
}

/** Each attempt to undo finds the edits anew, so they are known by their entry and text. */
class Decisions {
  private readonly known = new Map<Located['entry'], Map<string, Decision>>();

  set({ entry, text }: Located, decision: Decision): void {
    this.known.set(entry, (this.known.get(entry) ?? new Map<string, Decision>()).set(JSON.stringify(text), decision));
  }

  orElse(fallback: Decision): (edited: Located) => Decision {
    return ({ entry, text }) => this.known.get(entry)?.get(JSON.stringify(text)) ?? fallback;
  }
}

/**
 * Settles the edits in secret text for which a run confirms one possible original: it gives the text that stands, or
 * what a run on that text gives. Returns the rest.
 */
function withoutConfirmed(
  edits: readonly HandEdit[],
  trial: Trial,
  decisions: Decisions,
  report: Report,
): readonly HandEdit[] {
  let left = edits;
  let fromText: ReturnType<Trial>;
  for (let choice = 0; left.some(({ finding }) => finding.possibleOriginals?.[choice] !== undefined); choice++) {
    if (choice === 0) fromText = trial(decisions.orElse('keep'));
    const fromOriginal = trial(decisions.orElse(choice));
    left = left.filter(({ resource, finding }) => {
      const original = finding.possibleOriginals?.[choice];
      if (original === undefined) return true;
      const results = resultsOf(fromOriginal?.(resource.origin) ?? [], finding, original);
      if (!results.includes(finding.text)) {
        const rewritten = resultsOf(fromText?.(resource.origin) ?? [], finding, finding.text);
        if (!rewritten.some((now) => results.includes(now))) return true;
        report.add('warning', 'this was edited by hand, and the config writes over the part that it sets', {
          resource,
          field: finding.entry.path,
        });
      }
      decisions.set(finding, choice);
      return false;
    });
  }
  return left;
}

/** The number of trials does not grow with that of the edits. Throws if one cannot be settled. */
export function decideEdits(
  edits: readonly HandEdit[],
  trial: Trial,
  option: EditsOption | undefined,
  report: Report,
): (edited: Located) => Decision {
  const decisions = new Decisions();
  const warn = ({ resource, finding }: HandEdit, text: string): void =>
    report.add('warning', text, { resource, field: finding.entry.path });
  const edited = withoutConfirmed(
    edits.filter(({ finding }) => finding.state === 'edited'),
    trial,
    decisions,
    report,
  );
  // A copy of a resource cannot go back to the same name, so the first trial may fail for that alone.
  const fromWas =
    edited.length > 0 ? (trial(decisions.orElse('overwrite')) ?? trial(decisions.orElse('merge'))) : undefined;
  const written = ({ resource, finding }: HandEdit): (Value | undefined)[] =>
    resultsOf(fromWas?.(resource.origin) ?? [], finding, finding.was);
  const real = edited.filter((edit) => {
    const isNoEdit = written(edit).some((now) => equal(now, edit.finding.text));
    if (isNoEdit) decisions.set(edit.finding, 'overwrite');
    return !isNoEdit;
  });
  const fromText = real.length > 0 && fromWas ? trial(decisions.orElse('keep')) : undefined;
  for (const edit of real) {
    const { resource, finding } = edit;
    const results =
      finding.text === undefined ? [] : resultsOf(fromText?.(resource.origin) ?? [], finding, finding.text);
    if (results.length > 0 && results.every((now) => written(edit).some((other) => equal(now, other)))) {
      warn(
        edit,
        'this was edited by hand, and the config writes over it; to keep the edit, change the config or its values',
      );
      decisions.set(finding, 'overwrite');
    } else if (merged(finding) !== undefined) decisions.set(finding, 'merge');
    else if (option === 'keep' || (option && canOverwrite(finding))) decisions.set(finding, option);
    else throw conflict(edit);
  }
  for (const edit of edits) {
    const { finding } = edit;
    if (finding.state === 'gone') warn(edit, 'what this config wrote here is gone, so the history forgets it');
    if (finding.state !== 'lost' || option === 'keep') continue;
    if (!option || !canOverwrite(finding)) throw conflict(edit);
    if (finding.candidates?.length) decisions.set(finding, 'overwrite');
    else {
      const { was, now } = finding.entry;
      warn(
        edit,
        `this was ${show(was)} and the config made it ${show(now)}, which cannot be found; as its place is not known, put it back by hand if you want it`,
      );
    }
  }
  return decisions.orElse('merge');
}

function canOverwrite(finding: Located): boolean {
  const { entry, text, candidates } = finding;
  // The written text stands among equal texts of the user's, and forgetting it would freeze its value.
  if (candidates?.length) return ownsAllCandidates(finding);
  // The original is read back from secret text, and the edit may have changed that.
  const now = sideOf(entry, 'now');
  const readsBack = someText(entry.was, (was) => partsOf(was).some((part, at) => at % 2 === 1 && part.startsWith('#')));
  return !(
    readsBack &&
    typeof now === 'string' &&
    typeof text === 'string' &&
    hiddenIfOneResized(now, text).length > 0
  );
}

function show(value: Value | undefined): string {
  return value === undefined ? 'nothing' : showValue(value);
}

function conflict({ resource, finding }: HandEdit): Error {
  const { entry, state, spot, text } = finding;
  const isSecret = hasMarks(entry.now) || hasMarks(entry.was) || (spot && isSecretField(resource.object, spot.path));
  const standing = isSecret
    ? HIDDEN
    : show(isAboutLines(entry) && typeof text === 'string' ? text.replace(/\n$/, '') : text);
  if (finding.possibleOriginals) {
    return fail(
      `this was ${show(entry.was)}, the config made it ${show(entry.now)}, and it has been edited. The history has only the lengths of secret text, so it cannot tell where. Run once with the values of the last run, which shows that; or write the original by hand, with your edit, and use --edits=keep`,
      { resource, field: entry.path },
    );
  }
  const count = entry.count ?? 1;
  const trouble =
    state === 'edited' && !(isRemoval(entry) && text === undefined)
      ? `it has been edited to ${standing}`
      : isRemoval(entry)
        ? 'its place cannot be told after an edit by hand'
        : `${count === 1 ? 'one place' : `${count} places`} said so, and after an edit by hand it cannot be told which ${count === 1 ? 'it is' : 'they are'}`;
  return fail(
    `this was ${show(entry.was)}, the config made it ${entry.of === 'key' ? showText(entry.path) : show(entry.now)}, and ${trouble}. Undo the edit, or use --edits=keep to take the text as the new original${canOverwrite(finding) ? ', or --edits=overwrite to discard it' : ''}`,
    { resource, field: entry.path },
  );
}
