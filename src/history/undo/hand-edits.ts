// What becomes of the written texts that were edited by hand.
import { fail, type Report } from '../../report/report.js';
import { showText, showValue } from '../../report/wording.js';
import type { Origin, Resource } from '../../resource/resource.js';
import { isSecretField } from '../../secrets/secret-fields.js';
import { HIDDEN } from '../../secrets/secrets.js';
import { equal, type Value } from '../../yaml/value.js';
import { formatAddress, pathWithoutNames, withoutNames } from '../entries/address.js';
import type { Change } from '../entries/compare.js';
import { hasMarks } from '../entries/marks.js';
import { isAboutLines, isRemoval } from '../entries/spots.js';
import type { Undone } from './input.js';
import type { Located } from './locate.js';
import { changesNothing, merged, type Decision } from './undo.js';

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

/** Takes at most three trials, however many edits there are. Throws if one cannot be settled. */
export function decideEdits(
  edits: readonly HandEdit[],
  trial: Trial,
  option: EditsOption | undefined,
  report: Report,
): (edited: Located) => Decision {
  const decisions = new Decisions();
  const warn = ({ resource, finding }: HandEdit, text: string): void =>
    report.add('warning', text, { resource, field: finding.entry.path });
  const edited = edits.filter(({ finding }) => finding.state === 'edited');
  // A copy of a resource cannot go back to the same name, so the first trial may fail for that alone.
  const fromWas = edited.length > 0 ? (trial(() => 'overwrite') ?? trial(() => 'merge')) : undefined;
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
    else if (option) decisions.set(finding, option);
    else throw conflict(edit);
  }
  for (const edit of edits) {
    const { state } = edit.finding;
    if (state === 'lost' && !option) throw conflict(edit);
    if (state === 'gone' || (state === 'lost' && option === 'overwrite')) {
      warn(
        edit,
        `what this config wrote here ${state === 'gone' ? 'is gone' : 'cannot be found, to overwrite it'}, so the history forgets it`,
      );
    }
  }
  return decisions.orElse('merge');
}

function conflict({ resource, finding }: HandEdit): Error {
  const { entry, state, spot, text } = finding;
  const show = (value: Value | undefined): string => (value === undefined ? 'nothing' : showValue(value));
  const isSecret = hasMarks(entry.now) || hasMarks(entry.was) || (spot && isSecretField(resource.object, spot.path));
  const standing = isSecret
    ? HIDDEN
    : show(isAboutLines(entry) && typeof text === 'string' ? text.replace(/\n$/, '') : text);
  const count = entry.count ?? 1;
  const trouble =
    state === 'edited' && !(isRemoval(entry) && text === undefined)
      ? `it has been edited to ${standing}`
      : isRemoval(entry)
        ? 'its place cannot be told after an edit by hand'
        : `${count === 1 ? 'one place' : `${count} places`} said so, and after an edit by hand it cannot be told which ${count === 1 ? 'it is' : 'they are'}`;
  return fail(
    `this was ${show(entry.was)}, the config made it ${entry.of === 'key' ? showText(entry.path) : show(entry.now)}, and ${trouble}. Undo the edit, or use --edits=keep to take the text as the new original, or --edits=overwrite to discard it`,
    { resource, field: entry.path },
  );
}
