// Runs the configs under `transformers` inside kustomize's build, and repeats the build until their sources are final.
import type { ConfigEnvironment } from '../../../io/config-environment.js';
import type { Plan } from '../../../pipeline/plan.js';
import { fail, KrmReplaceError, type Report } from '../../../report/report.js';
import type { FinalValue } from '../../../sources/later-layers.js';
import { equal } from '../../../yaml/value.js';
import { valuesByRoute } from '../at-end/configs.js';
import type { Build, BuildPlugin, Needs } from '../build.js';
import { Interrupted } from '../interrupts.js';
import { once } from '../once.js';
import { findUnrecordedIds } from '../origins/unrecorded-ids.js';
import { withValues } from '../overlay-values.js';
import type { PluginLink } from '../program.js';
import { LayerConfigs } from './configs.js';
import { declaredPlugins, isOurs, type Declared } from './declared.js';
import { Ending } from './ending.js';
import { checkNamesAreFree, checkOnlyNamesDiffer } from './final-names.js';
import { findFinalValues, firstDifference, isFinalName } from './final-values.js';
import { fileFinder } from './input.js';
import { inListedOrder } from './order.js';
import { checkOtherPlugins, ENABLE_PLUGINS } from './other-plugins.js';
import { Pass, type PassSetting } from './pass.js';
import type { FinalValues } from './reads.js';
import { Relay } from './relay.js';
import { LayerValues } from './values.js';

const MOST_PASSES = 5;

export interface LayerOptions {
  readonly env: ConfigEnvironment['env'];
  readonly adapt?: (plan: Plan) => Plan;
}

export class Layers implements BuildPlugin {
  readonly values: LayerValues;
  /** Whether a file at hand has a config. Otherwise only a remote base can. */
  readonly hasConfig: boolean;
  readonly selectsByFile: boolean;
  wasCalled = false;
  private readonly relay: Relay;
  private readonly setting: Omit<PassSetting, 'finalValues'>;
  private finalValues: FinalValues = new Map();
  private tracked: Pass | undefined;

  private constructor(
    private readonly build: Build,
    readonly declared: ReadonlyMap<string, Declared>,
    { env, adapt = (plan) => plan }: LayerOptions,
    private readonly report: Report,
  ) {
    const { root, workspace, kustomize } = build;
    const configs = [...declared.values()].flatMap(({ plugins }) => plugins).filter(isOurs);
    this.hasConfig = configs.length > 0;
    // The selector may also be in a file that `path` names.
    this.selectsByFile = configs.some(({ object }) => /"path(?:Glob)?"/.test(JSON.stringify(object)));
    this.values = new LayerValues(root, declared);
    this.relay = new Relay(workspace.newFolder(), kustomize.hasFlag(ENABLE_PLUGINS));
    if (this.hasConfig) this.relay.check();
    const listings = build.listings;
    const fileOf = fileFinder(root, listings, workspace);
    this.setting = {
      configs: new LayerConfigs(root, declared, env),
      overlayValues: (index, config) => this.values.over(index, config),
      planOf: (config, overlayValues) => adapt(withValues(config.plan(), overlayValues)),
      knownOf(sightings, tracked, { lister }) {
        const histories = sightings.map((each, index) => ({
          ids: each.ids,
          internal: each.resource.bookkeeping,
          seenAs: [...tracked[index]!.ids],
        }));
        const unrecorded = once(() => findUnrecordedIds(histories, lister ?? root));
        return sightings.map(({ resource, ids }, index) => ({
          file: once(() => fileOf(resource, ids[0]!, lister)),
          unrecordedIds: () => unrecorded()[index],
        }));
      },
    };
  }

  /** Makes this process the build's plugin, unless the build cannot have a config that needs it. */
  static async attachTo(build: Build, options: LayerOptions, report: Report): Promise<Layers | undefined> {
    const declared = await declaredPlugins(build);
    const all = [...declared.values()];
    checkOtherPlugins(all, build.kustomize);
    const mayBeRemote = build.kustomize.hasFlag(ENABLE_PLUGINS) && all.some(({ unknown }) => unknown.length > 0);
    if (!mayBeRemote && !all.some(({ plugins }) => plugins.some(isOurs))) return undefined;
    return (build.plugin = new Layers(build, declared, options, report));
  }

  get needsOrigins(): boolean {
    const { calls = [] } = this.tracked ?? {};
    return calls.some(
      ({ reads }) => reads.fields.some(({ holder }) => !holder) || reads.variables.some(({ holder }) => !holder),
    );
  }

  link(isTracked: boolean): PluginLink {
    const setting = { ...this.setting, finalValues: this.finalValues };
    const pass = new Pass(setting, this.report.draft(), isTracked ? undefined : (this.tracked ?? { calls: [] }));
    if (isTracked) this.tracked = pass;
    return this.relay.link((call) => {
      this.wasCalled = true;
      return pass.answer(call);
    });
  }

  /** The last pass, whose messages are then in the report. */
  async settle(needs: Needs): Promise<Ending> {
    const kept = new Set<string>();
    let [given, first]: [FinalValues, Ending | undefined] = [new Map(), undefined];
    for (let count = 1; ; count++) {
      const ending = await this.run(given, needs);
      const { pass } = ending;
      this.values.learn(pass.calls, valuesByRoute(ending.built, this.build.root));
      const hadItsValues = pass.calls.every(
        ({ config, overlayValues }, index) => !overlayValues || equal(overlayValues, this.values.over(index, config)),
      );
      if (count === 1 && hadItsValues) first = ending;
      for (const key of pass.overwritten) kept.add(key);
      const found = findFinalValues(ending, kept, pass.report);
      const unsettled = firstDifference(given, found);
      if (!unsettled && hadItsValues) return this.finish(ending, given, first, needs);
      if (count === MOST_PASSES) throw neverSettles(unsettled);
      given = found;
    }
  }

  private async finish(ending: Ending, given: FinalValues, first: Ending | undefined, needs: Needs): Promise<Ending> {
    this.report.adopt(ending.pass.report);
    if (this.report.count('error') > 0) return ending;
    const names = [...given.values()].filter(isFinalName);
    if (names.length > 0) {
      checkNamesAreFree(names, ending.resources);
      const others = new Map(
        [...given].flatMap(([key, value]) => withoutFinalName(value).map((each) => [key, each] as const)),
      );
      const without = first && others.size === 0 ? first : await this.run(others, needs);
      checkOnlyNamesDiffer(names, without.resources, ending.resources);
    }
    const built = this.build.keepsOrder ? inListedOrder(ending) : ending.built;
    return built === ending.built ? ending : new Ending(ending.pass, built, this.build.root);
  }

  private async run(finalValues: FinalValues, needs: Needs): Promise<Ending> {
    this.finalValues = finalValues;
    try {
      const built = await this.build.resources(needs);
      const ending = new Ending(this.tracked!, built, this.build.root);
      this.report.secrets.addResources(ending.resources);
      return ending;
    } catch (error) {
      // A config that failed has passed its input on, which may be why a later layer failed.
      const draft = this.tracked?.report;
      if (error instanceof KrmReplaceError && !(error instanceof Interrupted) && draft) this.report.adopt(draft);
      throw error;
    }
  }
}

function withoutFinalName(value: FinalValue): FinalValue[] {
  return isFinalName(value) ? (value.standIn ? [value.standIn] : []) : [value];
}

function neverSettles(value: FinalValue | undefined): KrmReplaceError {
  return fail(
    `the source still changes after ${MOST_PASSES} builds, as what is copied from it goes back into it; a generated resource cannot hold its own hashed name`,
    value?.finding.subject,
  );
}
