// Reports findings so that the first lines are the ones that matter, however many there are.
import groupBy from 'lodash/groupBy.js';
import type { Report } from '../../report/report.js';
import { listSome, plural } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import type { Finding } from './options.js';

export interface RatedFinding extends Finding {
  readonly severity: 'error' | 'warning';
}

/** More findings of one sort than this share a line. */
const MOST_SHOWN_APART = 3;
const MOST_BREAKS_NAMED = 5;

export function describeFinding({ validation, version, text }: Finding): string {
  return `${validation}${version ? ` in ${version}` : ''}: ${text}`;
}

/** 0 is a break within a version. Errors between versions follow, then warnings in the same order. */
function rank({ severity, betweenVersions }: RatedFinding): number {
  return (severity === 'error' ? 0 : 2) + (betweenVersions ? 1 : 0);
}

/** A change that no validation covers may be harmless, so it follows the others of its rank. */
function worstFirst(a: RatedFinding, b: RatedFinding): number {
  return rank(a) - rank(b) || Number(a.validation === 'unhandled') - Number(b.validation === 'unhandled');
}

/** Breaks within a version are alike only if they are the very same change, so that none hides another. */
function sortOf(finding: RatedFinding): string {
  return `${rank(finding)} ${finding.validation} ${rank(finding) === 0 ? finding.text : ''}`;
}

function reportAlike(crd: Resource, alike: readonly RatedFinding[], report: Report): void {
  const say = (finding: RatedFinding, more = ''): void =>
    report.add(finding.severity, describeFinding(finding) + more, { resource: crd, field: finding.path });
  if (alike.length <= MOST_SHOWN_APART) return alike.forEach((finding) => say(finding));
  const [first, ...others] = alike as [RatedFinding, ...RatedFinding[]];
  const place = ({ path, version }: Finding): string => (version === first.version ? path : `${path} in ${version}`);
  const places = rank(first) === 0 ? `; the others are at ${listSome(others, place, MOST_BREAKS_NAMED)}` : '';
  say(first, ` (1 of ${alike.length} like it${places})`);
}

function total(byCrd: readonly (readonly RatedFinding[])[], ignored: number): string {
  const findings = byCrd.flat();
  const count = (...ranks: number[]): number => findings.filter((each) => ranks.includes(rank(each))).length;
  const split = count(1) > 0 ? ` (${count(0)} within a version, ${count(1)} between served versions)` : '';
  const accepted = ignored > 0 ? `, and ${ignored} ignored` : '';
  const hint = findings.length > MOST_SHOWN_APART ? '; --explain lists each' : '';
  const sums = `${plural(count(0, 1), 'error')}${split} and ${plural(count(2, 3), 'warning')}`;
  return `${plural(findings.length, 'finding')} in total: ${sums} in ${plural(byCrd.length, 'CRD')}${accepted}${hint}`;
}

/** CRD by CRD, the one with the worst finding first. Gives the line for the total, if there is anything to count. */
export function reportFindings(
  found: ReadonlyMap<Resource, readonly RatedFinding[]>,
  ignored: number,
  report: Report,
): string | undefined {
  const ranked = [...found]
    .filter(([, findings]) => findings.length > 0)
    .map(([crd, findings]) => ({ crd, findings: findings.toSorted(worstFirst) }))
    .toSorted((a, b) => worstFirst(a.findings[0]!, b.findings[0]!));
  for (const { crd, findings } of ranked) {
    for (const alike of Object.values(groupBy(findings, sortOf))) reportAlike(crd, alike, report);
  }
  return ranked.length === 0
    ? undefined
    : total(
        ranked.map(({ findings }) => findings),
        ignored,
      );
}
