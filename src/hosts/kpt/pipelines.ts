// The order of configs that Kptfiles give.
import { basename, dirname, join, resolve } from 'node:path';
import { loadConfig } from '../../config/load.js';
import { BY_FILE, type Pipeline } from '../../history/order.js';
import { configEnvironment } from '../../io/config-environment.js';
import { STAND_INS } from '../../kubernetes/kpt.js';
import type { Plan } from '../../pipeline/plan.js';
import { formerNamesOf, nameOf } from '../../pipeline/with-history/identity.js';
import { KrmReplaceError } from '../../report/report.js';
import { ANNOTATIONS } from '../../resource/id.js';
import { child, equal, mappingOf, mapValues, textOf, type Value } from '../../yaml/value.js';
import { resourcesOnDisk } from '../inputs.js';
import { functionsOf, type Packages } from './packages.js';

const TOP_DOWN = [...ANNOTATIONS, 'kpt.dev/bfs-rendering'];
const INLINE = 'inline:';
/** By the flag, or by the name that `build:image` gives. */
const RUNS_STAND_IN = new RegExp(`(?:--as\\W+|krm-replace-)(?:${STAND_INS.join('|')})(?![\\w/-])`);

/** A function of a pipeline. */
interface Listed {
  readonly name: string;
  readonly isOurs: boolean;
  /** Only for one with an inline `configMap`. Undefined if that is no config of ours. */
  readonly plan?: () => Plan | undefined;
  readonly data?: Value;
}

function inlinePlan(data: Value, folder: string): Plan | undefined {
  try {
    return loadConfig(
      { kind: 'ConfigMap', data: mapValues(mappingOf(data), textOf) },
      configEnvironment(folder, process.env),
    );
  } catch (error) {
    if (error instanceof KrmReplaceError) return undefined;
    throw error;
  }
}

function listedIn(folder: string, packages: Packages): Listed[] {
  let inline = 0;
  return functionsOf(packages.kptfileIn(folder)).flatMap((step): Listed | [] => {
    const [path, data] = [textOf(child(step, 'configPath')), child(step, 'configMap')];
    const command = textOf(child(step, 'exec') ?? child(step, 'image'));
    // A stand-in counts as the function that it replaces, so moving to it changes no other config's name or history.
    const standsIn = RUNS_STAND_IN.test(command);
    const runsUs = command.includes('krm-replace') && !standsIn;
    if (path !== '') {
      const [config] = resourcesOnDisk(join(folder, path));
      return {
        name: config?.id.name || BY_FILE + basename(path),
        isOurs: runsUs || config?.id.group === 'krm-replace',
      };
    }
    // A script of any name may run us.
    const isOurs =
      data !== undefined &&
      !standsIn &&
      (runsUs || (inlinePlan(data, folder) !== undefined && child(step, 'exec') !== undefined));
    if (isOurs) inline++;
    return data === undefined
      ? []
      : {
          name:
            textOf(child(step, 'name')) || (isOurs ? `${INLINE}${inline}` : `image:${textOf(child(step, 'image'))}`),
          isOurs,
          plan: () => inlinePlan(data, folder),
          data: mapValues(mappingOf(data), textOf),
        };
  });
}

/** The running package's folder, and those of the packages around it, innermost first. */
function packagesUpFrom(folder: string, packages: Packages): string[] {
  const folders: string[] = [];
  for (let each = folder, last = ''; each !== last; last = each, each = dirname(each)) {
    if (packages.kptfileIn(each)) folders.push(each);
  }
  return folders;
}

export function pipelineOf(packages: Packages, plan: Plan, present: ReadonlySet<string>): Pipeline {
  const known = new Map<string, Listed[]>();
  const configsIn = (folder: string): Listed[] =>
    known.get(folder) ?? known.set(folder, listedIn(folder, packages)).get(folder)!;
  const { running } = packages;
  const configs = running !== undefined && packages.folders.includes(running) ? configsIn(running) : [];
  const isInline = plan.name === undefined && plan.fileName === undefined;
  const own = nameOf(plan);
  const position = configs.findIndex((each) => {
    if (isInline && plan.standInData) return !each.isOurs && equal(each.data, plan.standInData);
    const listed = isInline ? each.plan?.() : undefined;
    return listed ? nameOf(listed) === own : each.name === own;
  });
  const around = running === undefined || packages.folders.length === 0 ? [] : packagesUpFrom(running, packages);
  const isTopDown = around.length > 0 && textOf(packages.kptfileIn(around.at(-1)!)!.read(TOP_DOWN)) === 'true';
  const before = isTopDown ? around.slice(1) : packages.folders.filter((folder) => folder.startsWith(`${running}/`));
  const namesOf = ({ name, plan: listed }: Listed): string[] => [
    name,
    ...(listed ? formerNamesOf(listed, present) : []),
  ];
  const [earlier, later] = position < 0 ? [[], []] : [configs.slice(0, position), configs.slice(position + 1)];
  // The last inline step undoes those that have been deleted from behind it.
  const isLastInline =
    isInline && configs[position]?.isOurs === true && !later.some(({ isOurs, plan: listed }) => isOurs && listed);
  const deleted = [...present].filter((name) => name.startsWith(INLINE) && !configs.some((each) => each.name === name));
  return {
    name: configs[position]?.name,
    earlier: earlier.flatMap(namesOf),
    later: later.flatMap(namesOf),
    replaces: isLastInline ? deleted : [],
    followsAnother: position >= 0 && [...earlier, ...before.flatMap(configsIn)].some(({ isOurs }) => isOurs),
    isTopDown,
    goesOn: packages.isRendering,
    heightOf(resource, { name, up = 0 }) {
      const folder = packages.packageOf(resource);
      const runsIt = (height: number): boolean =>
        configsIn(resolve(folder!, '../'.repeat(height))).some((each) => each.name === name);
      if (!folder || name.startsWith(INLINE) || runsIt(up)) return undefined;
      return Array.from({ length: resource.placement.level + 1 }, (_, height) => height).find(runsIt);
    },
  };
}
