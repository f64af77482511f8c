// Fails the run for each field whose text is not as an entry asks. It changes nothing.
import { Draft } from '../../resource/draft.js';
import type { Location } from '../../report/report.js';
import { showExcerpt, showValue } from '../../report/wording.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import { FieldWalk } from '../../select/field-walk.js';
import { DECODED } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { mayHaveText, stringsIn, type FoundText } from '../../resource/strings.js';
import type { Regex } from '../../resource/text/regex.js';
import { isCollection, textOf } from '../../yaml/value.js';
import type { Run, Scope, Step } from '../step.js';
import { warnOfEmpty } from '../targets.js';

export interface Assertion extends Scope {
  readonly at: Location;
  /** Undefined for every string and key. */
  readonly paths: readonly FieldPath[] | undefined;
  readonly matches: Regex | undefined;
  readonly notMatches: Regex | undefined;
  readonly base64: boolean;
  readonly message: string | undefined;
}

export function assertStep(assertions: readonly Assertion[]): Step {
  return (run) => assertions.forEach((assertion) => check(assertion, run));
}

function check(assertion: Assertion, run: Run): void {
  const { at, paths, matches, notMatches, message } = assertion;
  // Most keys and values are the same in many resources.
  const verdicts = new Map<string, string>();
  const faultOf = (text: string): string => {
    if (!verdicts.has(text)) {
      const broken = matches?.test(text) === false ? matches : notMatches?.test(text) ? notMatches : undefined;
      verdicts.set(
        text,
        broken ? `${broken === matches ? 'does not match' : 'matches'} ${JSON.stringify(broken.pattern())}` : '',
      );
    }
    return verdicts.get(text)!;
  };
  const fails = (text: string): boolean => faultOf(text) !== '';
  let reached = !paths;
  run.report.explain?.(1, 'plain', at());
  const selected = run.forEachTarget(assertion, (resource) => {
    const failures = paths
      ? paths.flatMap((path) => fieldsOf(resource, path, assertion.base64, fails, () => (reached = true)))
      : mayHaveText(resource, fails)
        ? stringsIn(resource.object, fails)
        : [];
    for (const { path, text, isKey } of failures) {
      const fault = `${isKey ? 'the key' : showFailed(text, assertion)} ${faultOf(text)}`;
      run.report.add('error', message ? `${message} (${fault})` : fault, { at, resource, field: path });
    }
  });
  if (paths && !reached && selected.length > 0) warnOfEmpty({ ...assertion, paths }, run);
}

function showFailed(text: string, { matches, notMatches }: Assertion): string {
  const matcher = matches?.test(text) === false ? undefined : notMatches?.matcher(text);
  return matcher?.find() ? showExcerpt(text, { start: matcher.start(), end: matcher.end() }) : showValue(text);
}

/** The texts that fail: the field's own, or for a map or a list, those of its keys and strings. */
function fieldsOf(
  resource: Resource,
  path: FieldPath,
  base64: boolean,
  fails: (text: string) => boolean,
  onReach: () => void,
): FoundText[] {
  const key = path.segments.findLast((segment) => segment.type === 'key' && /^[a-z]/i.test(segment.key));
  if (key?.type === 'key' && !base64 && !mayHaveText(resource, (text) => text.includes(key.key))) return [];
  const draft = new Draft(resource.object);
  return new FieldWalk(draft.root, path, { base64 }).found.flatMap(({ place }) => {
    onReach();
    const decoded = base64 && !place.inside?.decoded ? draft.get([...place.route, DECODED]) : undefined;
    const value = decoded ?? draft.get(place.route)!;
    if (isCollection(value)) return stringsIn(value, fails, place.path);
    return fails(textOf(value)) ? [{ path: place.path, text: textOf(value), isKey: false }] : [];
  });
}
