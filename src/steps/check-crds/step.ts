import { isCrd } from '../../kubernetes/kinds.js';
import { describeResource, fail } from '../../report/report.js';
import { plural } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { Catalog } from '../../select/catalog.js';
import { forEachChosen, judge } from '../../select/scope.js';
import type { Run, Step } from '../step.js';
import { compareCrds } from './compare.js';
import { IgnoreList } from './ignore.js';
import type { CheckCrdsOptions, Enforcement, Finding } from './options.js';
import { describeFinding, reportFindings, type RatedFinding } from './summary.js';

/** How `ignore` names the finding that a CRD of the baseline is missing from the input. */
const CRD_REMOVAL = 'crdRemoval';

export function checkCrdsStep(options: CheckCrdsOptions): Step {
  return (run) => checkAll(run.resources, options, run);
}

function checkAll(resources: readonly Resource[], options: CheckCrdsOptions, run: Run): void {
  const { at, baseline, scope } = options;
  const crds = resources.filter(({ id }) => isCrd(id));
  if (crds.length === 0) throw fail('the input holds no CustomResourceDefinition, so nothing was checked', { at });
  const ignore = new IgnoreList(options.ignore);
  const found = new Map<Resource, RatedFinding[]>();
  forEachChosen(new Catalog(crds), scope, run, 1, ({ position }) => {
    found.set(crds[position]!, check(crds[position]!, options, ignore, run));
  });
  const total = reportFindings(found, ignore.accepted, run.report);

  const names = new Set(crds.map(({ id }) => id.name));
  for (const { position, refusal } of judge(new Catalog(baseline), scope, run)) {
    const released = baseline[position]!;
    const crd = released.id.name;
    if (refusal || names.has(crd) || ignore.accepts({ crd, validation: CRD_REMOVAL })) continue;
    run.report.add('warning', `${describeResource(released)} is in the baseline, but missing from the input`, { at });
  }
  ignore.warnOfUnused(run.report);
  if (total) run.report.add('info', total, { at });
}

function enforcementOf({ validation }: Finding, options: CheckCrdsOptions): Enforcement {
  if (validation === 'unhandled') return options.unhandledEnforcement;
  return options.validations.get(validation)?.enforcement ?? (validation === 'description' ? 'Warn' : 'Error');
}

function check(crd: Resource, options: CheckCrdsOptions, ignore: IgnoreList, { report }: Run): RatedFinding[] {
  const releases = options.baseline.filter(({ id }) => id.name === crd.id.name);
  if (releases.length === 0) report.explain?.(1, 'skip', `${describeResource(crd)}: not in the baseline`);
  // Findings are keyed by their text, as several releases may give the same one.
  const rated = new Map<string, RatedFinding>();
  for (const released of releases) {
    const findings = compareCrds(released.object, crd.object, options);
    report.explain?.(
      1,
      'plain',
      `${describeResource(crd)}: ${plural(findings.length, 'finding')} against ${released.origin.file}`,
    );
    for (const finding of findings) {
      const enforcement = enforcementOf(finding, options);
      const ignored = enforcement !== 'None' && ignore.accepts({ ...finding, crd: crd.id.name });
      const silent = ignored || enforcement === 'None';
      const text = `${finding.path}: ${describeFinding(finding)}`;
      report.explain?.(2, silent ? 'skip' : 'change', `${text} (${ignored ? 'ignored' : enforcement})`);
      if (!silent) rated.set(text, { ...finding, severity: enforcement === 'Error' ? 'error' : 'warning' });
    }
  }
  return [...rated.values()];
}
