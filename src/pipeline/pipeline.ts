import { Kinds } from '../kubernetes/kinds.js';
import { ReferenceTable } from '../kubernetes/reference-table.js';
import { describeId, identityOf, sameId } from '../resource/id.js';
import { describeResource, fail, KrmReplaceError, Report } from '../resource/messages/report.js';
import type { Resource } from '../resource/resource.js';
import { plural } from '../resource/messages/wording.js';
import { changedPaths } from '../yaml/value.js';
import { fixReferences, hasOtherNames } from '../references/follow.js';
import { Rewind } from './in-place/renames.js';
import type { Plan, Run } from '../steps/step.js';

/** How the host runs us. */
export interface Setting {
  readonly underKustomize: boolean;
  /** The output will be the next run's input. */
  readonly inPlace: boolean;
  /** The configs that the host runs after this one, by name or signature. */
  readonly later: ReadonlySet<string>;
}

/** Throws a KrmReplaceError for the first failure; steps that find several add them to the report. */
export function runPipeline(
  input: readonly Resource[],
  plan: Plan,
  setting: Setting,
  report: Report,
): readonly Resource[] {
  const { output, changes } = runOnce(input, plan, setting, report);
  if (setting.inPlace && changes > 0 && report.count('error') === 0) checkRepeatable(output, plan, setting, report);
  const warnings = report.count('warning');
  if (plan.strict && warnings > 0) report.add('error', `${plural(warnings, 'warning')} in strict mode`);
  return output;
}

function runOnce(
  input: readonly Resource[],
  plan: Plan,
  { underKustomize, inPlace, later }: Setting,
  report: Report,
): { output: readonly Resource[]; changes: number } {
  const rewind = new Rewind(plan, later);
  const run: Run = {
    report,
    underKustomize,
    kinds: new Kinds(input),
    references: new ReferenceTable(plan.nameReferences),
    repeatable: inPlace,
    atEntry: input,
    formerIds: (resource) => rewind.formerIds(resource),
    author: () => '',
    tally: { changes: 0, characters: 0 },
  };
  let resources = rewind.undo(input, run);
  const maker = plan.steps.find((step) => step.recognises);
  const arrived = resources;
  const withheld = new Set(maker ? arrived.filter(maker.recognises!(arrived, run)) : []);
  if (withheld.size > 0) resources = arrived.filter((resource) => !withheld.has(resource));
  let atEntry = resources;
  for (const [index, step] of plan.steps.entries()) {
    if (step.scope !== plan.steps[index - 1]?.scope) atEntry = resources;
    let author = plan.name;
    if (step === maker && withheld.size > 0) resources = withRestored(resources, arrived, withheld);
    report.explain?.(0, 'heading', step.title);
    resources = step.apply(resources, {
      ...run,
      atEntry,
      repeatable: inPlace || rewind.undidAny,
      author: () => (author ??= step.signature!()),
    });
  }
  resources = rewind.replay(resources, run);
  checkCollisions(resources, run);
  return {
    output: rewind.undidAny || resources.some(hasOtherNames) ? fixReferences(resources, run) : resources,
    changes: run.tally.changes,
  };
}

/** The steps so far have neither added nor removed a resource. */
function withRestored(
  resources: readonly Resource[],
  arrived: readonly Resource[],
  withheld: ReadonlySet<Resource>,
): Resource[] {
  let position = 0;
  return arrived.map((resource) => (withheld.has(resource) ? resource : resources[position++]!));
}

/** Ids that were equal in the input, as a patch's is to its resource's, may stay so. */
function checkCollisions(resources: readonly Resource[], { kinds }: Run): void {
  if (resources.every(({ id, asRead }) => sameId(id, asRead.id))) return;
  const identity = ({ id }: Resource): string => identityOf(id, kinds.isClusterScoped(id));
  const seen = new Map<string, Resource>();
  for (const resource of resources) {
    const other = seen.get(identity(resource));
    if (!other) seen.set(identity(resource), resource);
    else if (resource.id.name !== '' && identity(other.asRead) !== identity(resource.asRead)) {
      throw fail(
        `${describeResource(other.asRead)} and ${describeResource(resource.asRead)} would both become ${describeId(resource.id)}; narrow the select, or reject one of them`,
      );
    }
  }
}

/** Replacements cannot be undone, so the only sure way to know that they have settled is to run them again. */
function checkRepeatable(output: readonly Resource[], plan: Plan, setting: Setting, report: Report): void {
  const nextInput = output.map((resource) =>
    resource.asRead === resource ? resource : resource.restarted({ written: [], aliases: [] }),
  );
  let next: readonly Resource[];
  try {
    next = runOnce(
      nextInput,
      { ...plan, steps: plan.steps.filter((step) => !step.readsOnly) },
      setting,
      new Report(),
    ).output;
  } catch (error) {
    if (!(error instanceof KrmReplaceError)) throw error;
    return report.add('warning', `a second run on this output would fail: ${error.message}`);
  }
  for (const resource of next) {
    const [field] = resource.asRead === resource ? [] : changedPaths(resource.asRead.object, resource.object);
    if (!field) continue;
    const advice =
      'a run in place must settle: do not read a field that the same or a later replacement writes, or match only the part to replace';
    throw fail(`this field would change again on the next run; ${advice}`, {
      resource: output.find(({ origin }) => origin === resource.origin),
      field,
    });
  }
}
