import { isCrd } from '../../kubernetes/kinds.js';
import { Catalog } from '../../resource/selectors/catalog.js';
import { describeResource } from '../../resource/messages/report.js';
import type { Resource } from '../../resource/resource.js';
import { plural } from '../../resource/messages/wording.js';
import { forEachChosen, judge } from '../../resource/selectors/scope.js';
import type { Run, Step } from '../step.js';
import { compareCrds } from './compare.js';
import type { CheckCrdsOptions, Enforcement, Finding } from './options.js';

export function checkCrdsStep(options: CheckCrdsOptions): Step {
  return {
    title: 'checkCrds',
    readsOnly: true,
    apply(resources, run) {
      const { at, baseline, scope } = options;
      const crds = resources.filter(({ id }) => isCrd(id));
      forEachChosen(new Catalog(crds), scope, run, 1, ({ position }) => check(crds[position]!, options, run));
      const names = new Set(crds.map(({ id }) => id.name));
      for (const { position, refusal } of judge(new Catalog(baseline), scope, run)) {
        const released = baseline[position]!;
        if (!refusal && !names.has(released.id.name)) {
          run.report.add('warning', `${describeResource(released)} is in the baseline, but missing from the input`, {
            at,
          });
        }
      }
      return resources;
    },
  };
}

function enforcementOf({ validation }: Finding, options: CheckCrdsOptions): Enforcement {
  if (validation === 'unhandled') return options.unhandledEnforcement;
  return options.validations.get(validation)?.enforcement ?? (validation === 'description' ? 'Warn' : 'Error');
}

function check(crd: Resource, options: CheckCrdsOptions, { report }: Run): void {
  const releases = options.baseline.filter(({ id }) => id.name === crd.id.name);
  if (releases.length === 0) report.explain?.(1, 'skip', `${describeResource(crd)}: not in the baseline`);
  for (const released of releases) {
    const findings = compareCrds(released.object, crd.object, options);
    report.explain?.(
      1,
      'plain',
      `${describeResource(crd)}: ${plural(findings.length, 'finding')} against ${released.origin.file}`,
    );
    for (const finding of findings) {
      const enforcement = enforcementOf(finding, options);
      const text = `${finding.validation}${finding.version ? ` in ${finding.version}` : ''}: ${finding.text}`;
      report.explain?.(2, enforcement === 'None' ? 'skip' : 'change', `${finding.path}: ${text} (${enforcement})`);
      if (enforcement !== 'None') {
        report.add(enforcement === 'Error' ? 'error' : 'warning', text, { resource: crd, field: finding.path });
      }
    }
  }
}
