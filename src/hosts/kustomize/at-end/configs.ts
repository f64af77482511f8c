// The configs that kustomizations list under `resources`.
import { dirname } from 'node:path';
import { loadConfig } from '../../../config/load.js';
import { locator } from '../../../config/locator.js';
import { configEnvironment, type ConfigEnvironment } from '../../../io/config-environment.js';
import type { Plan } from '../../../pipeline/plan.js';
import type { Item } from '../../../resource/document.js';
import { describeId } from '../../../resource/id.js';
import { fail } from '../../../report/report.js';
import type { Resource } from '../../../resource/resource.js';
import { child, equal, listOf, textOf, withChild, type Mapping, type Value } from '../../../yaml/value.js';
import { pastOf, type Built } from '../output/built.js';
import { NO_ACCESS } from '../access.js';
import { routeTo, type Kustomization } from '../kustomization.js';
import { valuesIn } from '../overlay-values.js';
import { filesIn } from '../origins/traces.js';

export interface ListedConfig {
  /** For messages. */
  readonly name: string;
  /** As kustomize left it. */
  readonly object: Mapping;
  readonly lister: Kustomization;
  /** The kustomization whose resources it works on. */
  readonly owner: Kustomization;
  readonly varNames: readonly string[];
  load(env: ConfigEnvironment['env']): Plan;
}

export const HOW_TO_TELL_APART =
  'this happens to what a chart, a URL or a plugin brings in, or a base that is used twice, once a patch has replaced all of its metadata.annotations; patch single annotations instead';

/** Only what the user's own files say may read their variables and files, and a remote Component can patch a config. */
function isUsersOwn(config: Resource): boolean {
  const { listings, trace } = pastOf(config);
  const [{ file, origin }] = listings as [(typeof listings)[number]];
  if (!file || !origin || file.place.isRemote) return false;
  const body = (value: Value | undefined): Value => withChild(value, 'metadata', undefined);
  const touchedByRemote = filesIn(trace).some(({ repo }) => repo !== '');
  return !touchedByRemote || equal(body(origin.read([])), body(config.object));
}

function listedConfig(config: Resource, all: readonly Kustomization[]): ListedConfig {
  const { listings } = pastOf(config);
  const [{ kustomization, file, origin }] = listings as [(typeof listings)[number]];
  if (!kustomization.file || listings.some((each) => each.kustomization.owner !== kustomization.owner)) {
    throw fail(`cannot tell which kustomization lists this config: ${HOW_TO_TELL_APART}`, { resource: config });
  }
  const { object } = config;
  const written = origin as Item | undefined;
  const fileName = config.origin.file ?? describeId(config.id);
  return {
    name: fileName + routeTo(kustomization, all),
    object,
    lister: kustomization,
    owner: kustomization.owner,
    varNames: [object, ...listOf(object.steps)].flatMap((step) =>
      listOf(child(step, 'vars')).map((each) => textOf(child(each, 'name'))),
    ),
    // It is run as kustomize left it, so that overlays can patch it, but its lines are looked up in the user's file.
    load: (env) =>
      loadConfig(object, isUsersOwn(config) ? configEnvironment(dirname(file!.name), env) : NO_ACCESS, {
        file: fileName,
        normalised: true,
        ...(written && locator(written.tree, written.node)),
      }),
  };
}

/** Innermost first, and those of one kustomization as it lists them. */
export function listedConfigs(configs: readonly Resource[], root: Kustomization): ListedConfig[] {
  const { all } = root;
  const positionOf = (config: Resource): number[] => {
    const { kustomization, file, origin } = pastOf(config).listings[0]!;
    return [all.indexOf(kustomization), kustomization.files.indexOf(file!), origin?.line ?? 0];
  };
  const inOrder = configs.toSorted((a, b) => {
    const other = positionOf(b);
    return positionOf(a).reduce((order, each, index) => order || each - other[index]!, 0);
  });
  return inOrder.map((config) => listedConfig(config, all));
}

/** The `values` of each kustomization's configs. */
export function valuesByRoute({ documents }: Built, root: Kustomization): Map<string, Mapping[]> {
  const values = new Map<string, Mapping[]>();
  for (const { lister, object } of listedConfigs(documents.config.resources, root)) {
    values.set(lister.route, [...(values.get(lister.route) ?? []), ...valuesIn([object])]);
  }
  return values;
}
