// Repeats the build until each config has been given what its sources hold at the end.
import { fail, type KrmReplaceError, type Report } from '../../../report/report.js';
import type { FinalValue } from '../../../sources/later-layers.js';
import { child, equal, listOf, type Mapping } from '../../../yaml/value.js';
import { valuesByRoute } from '../at-end/configs.js';
import type { Needs } from '../build.js';
import { idFieldsOf } from '../origins/renaming-selects.js';
import { endJobsOf } from './end-jobs.js';
import { Ending } from './ending.js';
import { checkNamesAreFree, checkOnlyNamesDiffer } from './final-names.js';
import { findFinalValues, firstDifference, isFinalName } from './final-values.js';
import type { Layers } from './layers.js';
import { inListedOrder } from './order.js';
import type { FinalValues } from './reads.js';

const MOST_PASSES = 5;
const PLAIN_KEYS = ['apiVersion', 'kind', 'metadata', 'values', 'strict', 'replacements', 'images', 'remove'];

/** Whether its first pass is likely to be the last without previous ids. A wrong answer only costs time. */
function isPlain(config: Mapping): boolean {
  return (
    Object.keys(config).every((key) => PLAIN_KEYS.includes(key)) &&
    !/"(?:optional|default)":/.test(JSON.stringify(config)) &&
    !listOf(config.replacements).some((entry) => listOf(child(entry, 'targets')).flatMap(idFieldsOf).length > 0)
  );
}

function neverSettles(value: FinalValue | undefined): KrmReplaceError {
  return fail(
    `the source still changes after ${MOST_PASSES} builds, as what is copied from it goes back into it; a generated resource cannot hold its own hashed name`,
    value?.finding.subject,
  );
}

function withoutFinalNames(values: FinalValues): FinalValues {
  return new Map(
    [...values].flatMap(([key, value]) => {
      const other = isFinalName(value) ? value.standIn : value;
      return other ? [[key, other]] : [];
    }),
  );
}

/** Takes in the `values` that the pass has shown, and gives whether its configs had those. */
function hadOverlayValues({ pass, built }: Ending, { values, build }: Layers): boolean {
  values.learn(pass.calls, valuesByRoute(built, build.root));
  return pass.calls.every(
    ({ config, overlayValues }, index) => !overlayValues || equal(overlayValues, values.over(index, config)),
  );
}

function needsPreviousIds(ending: Ending, layers: Layers): boolean {
  const reads = ending.pass.calls.flatMap((call) => call.reads.fields);
  // A source that seems deleted may only have lost its serial.
  const lacksSource = reads.some(({ holder }) => holder && !ending.resourceOf(holder.tracked));
  return lacksSource || layers.needsOrigins || endJobsOf(ending).length > 0;
}

interface Settled {
  readonly ending: Ending;
  readonly given: FinalValues;
  /** The pass that was given no final value, unless it lacked its overlays' `values` too. */
  readonly first: Ending | undefined;
}

async function repeat(layers: Layers, needs: Needs): Promise<Settled> {
  const kept = new Set<string>();
  let [given, first]: [FinalValues, Ending | undefined] = [new Map(), undefined];
  let limit = MOST_PASSES;
  for (let count = 1; ; count++) {
    const ending = await layers.run(given, { ...needs, previousIds: count > 1 || !layers.configs.every(isPlain) });
    const hadValues = hadOverlayValues(ending, layers);
    if (count === 1 && hadValues) first = ending;
    const lackedIds = !layers.build.hasPreviousIds && needsPreviousIds(ending, layers);
    for (const key of ending.pass.overwritten) kept.add(key);
    const found = findFinalValues(ending, kept, ending.pass.report);
    const unsettled = firstDifference(given, found);
    if (!unsettled && hadValues && !lackedIds) return { ending, given, first };
    // A config that fails on a layer's value shows one more of its sources in each pass.
    if (found.size > given.size && ending.pass.report.count('error') > 0) limit++;
    if (count === limit) throw neverSettles(unsettled);
    given = found;
  }
}

/** Gives the last pass, whose messages are then in the report. */
export async function settle(layers: Layers, needs: Needs, report: Report): Promise<Ending> {
  const { ending, given, first } = await repeat(layers, needs);
  const { root, keepsOrder } = layers.build;
  report.adopt(ending.pass.report);
  const names = [...given.values()].filter(isFinalName);
  if (names.length > 0 && report.count('error') === 0) {
    checkNamesAreFree(names, ending.resources);
    const others = withoutFinalNames(given);
    const without = first && others.size === 0 ? first : await layers.run(others, needs);
    checkOnlyNamesDiffer(names, without.resources, ending.resources);
  }
  const built = keepsOrder ? inListedOrder(ending) : ending.built;
  return built === ending.built ? ending : new Ending(ending.pass, built, root);
}
