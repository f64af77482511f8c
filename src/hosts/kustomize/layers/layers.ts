// This process as kustomize's plugin, which runs each config under `transformers` at its own layer.
import type { ConfigEnvironment } from '../../../io/config-environment.js';
import type { Plan } from '../../../pipeline/plan.js';
import { KrmReplaceError, type Report } from '../../../report/report.js';
import type { Mapping } from '../../../yaml/value.js';
import type { Build, BuildPlugin, Needs } from '../build.js';
import { Interrupted } from '../interrupts.js';
import { once } from '../once.js';
import { spellingsIn } from '../origins/spellings.js';
import { withValues } from '../overlay-values.js';
import type { PluginLink } from '../program.js';
import { nextInChain } from './chain.js';
import { hasPathGlob, LayerConfigs } from './configs.js';
import { declaredPlugins, isOurs, type Declared } from './declared.js';
import { Ending } from './ending.js';
import { fileFinder } from './input.js';
import { checkOtherPlugins, ENABLE_PLUGINS } from './other-plugins.js';
import { Pass, type PassSetting } from './pass.js';
import type { FinalValues } from './reads.js';
import { Relay } from './relay.js';
import { LayerValues } from './values.js';

export interface LayerOptions {
  readonly env: ConfigEnvironment['env'];
  readonly adapt?: (plan: Plan) => Plan;
}

export class Layers implements BuildPlugin {
  readonly values: LayerValues;
  /** Those in the files at hand. A remote base may have more. */
  readonly configs: readonly Mapping[];
  readonly selectsByFile: boolean;
  wasCalled = false;
  private readonly relay: Relay;
  private readonly setting: Omit<PassSetting, 'finalValues' | 'nextInChain'>;
  private finalValues: FinalValues = new Map();
  private tracked: Pass | undefined;

  private constructor(
    readonly build: Build,
    private readonly declared: ReadonlyMap<string, Declared>,
    { env, adapt = (plan) => plan }: LayerOptions,
    private readonly report: Report,
  ) {
    const { root, tempFolder, kustomize } = build;
    const all = [...declared.values()].flatMap(({ plugins }) => plugins);
    const configs = all.filter(isOurs);
    this.configs = configs.map(({ object }) => object);
    this.selectsByFile = [...declared].some(([folder, { plugins }]) =>
      plugins.filter(isOurs).some(({ object }) => hasPathGlob(object, folder)),
    );
    this.values = new LayerValues(root, declared);
    this.relay = new Relay(tempFolder.newFolder(), kustomize.hasFlag(ENABLE_PLUGINS));
    if (configs.length > 0) this.relay.check();
    const listings = build.listings;
    const fileOf = fileFinder(root, listings, tempFolder);
    this.setting = {
      configs: new LayerConfigs(root, declared, env),
      copiesText:
        root.all.some(({ file, keys }) => !file || keys.includes('replacements') || keys.includes('vars')) ||
        all.some((plugin) => !isOurs(plugin) && plugin.id.kind === 'ReplacementTransformer'),
      overlayValues: (index, config) => this.values.over(index, config),
      planOf: (config, overlayValues) => adapt(withValues(config.plan(), overlayValues)),
      knownOf(sightings, tracked, { lister }) {
        const histories = sightings.map((each, index) => ({
          ids: each.ids,
          internal: each.resource.bookkeeping,
          seenAs: [...tracked[index]!.ids],
        }));
        const unrecorded = once(() => build.oldIds.find(histories, lister));
        return sightings.map(({ resource, ids }, index) => ({
          spellings: spellingsIn(root),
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

  link(isTracked: boolean, hasOrigins: boolean): PluginLink {
    // kustomize keeps its record of origins and of vars on the resources that it holds.
    const mayWait = !hasOrigins && this.build.root.all.every(({ file, keys }) => file && !keys.includes('vars'));
    const setting: PassSetting = {
      ...this.setting,
      finalValues: this.finalValues,
      nextInChain: (use) => (mayWait ? nextInChain(use, this.declared) : undefined),
    };
    const pass = new Pass(setting, this.report.draft(), isTracked ? undefined : (this.tracked ?? { calls: [] }));
    if (isTracked) this.tracked = pass;
    const link = this.relay.link((call) => {
      this.wasCalled = true;
      return pass.answer(call);
    });
    return { ...link, onDone: () => pass.checkNoneIsWaiting() };
  }

  /** One pass, in which the configs are given these values. */
  async run(finalValues: FinalValues, needs: Needs): Promise<Ending> {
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
