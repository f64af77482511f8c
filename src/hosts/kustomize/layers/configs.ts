// From a call of the plugin to the config that it is for, and the kustomization that lists it.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadConfig } from '../../../config/load.js';
import { locator } from '../../../config/locator.js';
import { overridingValues } from '../../../config/values.js';
import { configEnvironment, type ConfigEnvironment } from '../../../io/config-environment.js';
import { readText } from '../../../io/read.js';
import type { Plan } from '../../../pipeline/plan.js';
import { fail, KrmReplaceError } from '../../../report/report.js';
import { describeId, idOf, sameId } from '../../../resource/id.js';
import { SyntaxMistake } from '../../../resource/text/regex.js';
import { Embedded } from '../../../yaml/embedded.js';
import { child, listOf, mappingOf, textOf, type Mapping } from '../../../yaml/value.js';
import { NO_ACCESS, refuseAccess } from '../access.js';
import { readKustomization, routeTo, type Kustomization } from '../kustomization.js';
import { once } from '../once.js';
import type { Use } from './chain.js';
import { isOurs, type Declared, type DeclaredPlugin } from './declared.js';
import type { PluginCall } from './relay.js';

export interface LayerConfig {
  /** For messages. */
  readonly name: string;
  /** The same for all uses of one config. */
  readonly identity: string;
  readonly object: Mapping;
  /** Undefined in a remote base. */
  readonly lister: Kustomization | undefined;
  /** Undefined if no file of the user's holds it. */
  readonly use: Use | undefined;
  readonly isInComponent: boolean;
  /** Loads it once. */
  plan(): Plan;
}

const ARGUMENTS = {
  set: { type: 'string', multiple: true },
  values: { type: 'string', multiple: true },
  strict: { type: 'boolean' },
  explain: { type: 'boolean' },
} as const;

/** The options of `argsOneLiner` and `argsFromFile`. `folder` is undefined for a config that may read no file. */
function withArguments(plan: Plan, args: readonly string[], folder: string | undefined): Plan {
  if (args.length === 0) return plan;
  const { values, tokens } = parseArgs({ args: [...args], options: ARGUMENTS, strict: false, tokens: true });
  const isKnown = (token: (typeof tokens)[number]): boolean =>
    token.kind === 'option' &&
    Object.hasOwn(ARGUMENTS, token.name) &&
    (token.value !== undefined || ['strict', 'explain'].includes(token.name));
  if (!tokens.every(isKnown)) throw fail("under -k, a config's own arguments can only be --set, --values and --strict");
  const { set = [], values: files = [], strict } = values as { set?: string[]; values?: string[]; strict?: boolean };
  const paths = files.map((file) => (folder === undefined ? refuseAccess() : resolve(folder, file)));
  return { ...overridingValues(paths, set)(plan), strict: plan.strict || strict === true };
}

function planOf(plugin: DeclaredPlugin, folder: string, args: readonly string[], env: ConfigEnvironment['env']): Plan {
  const { object, fileName, item, isAsWritten } = plugin;
  const provenance = { file: fileName, normalised: !isAsWritten, ...(item && locator(item.tree, item.node)) };
  return withArguments(loadConfig(object, configEnvironment(folder, env), provenance), args, folder);
}

function remotePlan(object: Mapping, name: string, args: readonly string[]): Plan {
  // kustomize has read that file, wherever it lies.
  if (object.argsFromFile !== undefined) refuseAccess();
  return withArguments(loadConfig(object, NO_ACCESS, { file: name, normalised: true }), args, undefined);
}

/** Also in the files that its replacements name. What cannot be read is reported when the config is loaded. */
export function hasPathGlob(config: Mapping, folder: string): boolean {
  const entries = [config, ...listOf(config.steps)].flatMap((step) => listOf(child(step, 'replacements')));
  const paths = entries.map((entry) => textOf(child(entry, 'path'))).filter(Boolean);
  try {
    const files = paths.flatMap((path) => configEnvironment(folder, {}).findFiles(path));
    return [JSON.stringify(config), ...files.map((file) => readText(file))].some((text) => text.includes('pathGlob'));
  } catch (error) {
    if (error instanceof KrmReplaceError || error instanceof SyntaxMistake) return false;
    throw error;
  }
}

/** kustomize makes its calls in the same order in every pass, and uses of one folder in the order of `all`. */
export class LayerConfigs {
  private readonly byCall: LayerConfig[] = [];
  private readonly all: readonly Kustomization[];

  constructor(
    root: Kustomization,
    private readonly declared: ReadonlyMap<string, Declared>,
    private readonly env: ConfigEnvironment['env'],
  ) {
    this.all = root.all;
  }

  /** The config of the pass's call with this index. */
  at(index: number, call: PluginCall): LayerConfig {
    return (this.byCall[index] ??= this.identify(call));
  }

  private identify({ folder, config, args }: PluginCall): LayerConfig {
    const object = mappingOf(new Embedded(config).documents[0]);
    const id = idOf(object);
    const listers = this.all.filter((each) => each.folder === folder);
    // kustomize clones a remote base to a new folder each time.
    const identity = listers.length > 0 ? `${folder}\n${describeId(id)}` : config;
    const earlier = this.byCall.filter((each) => each.identity === identity).length;
    const plugin = this.declared.get(folder)?.plugins.find((each) => isOurs(each) && sameId(each.id, id));
    const lister = listers[earlier];
    if (!plugin || !lister) {
      const name = `the remote config ${id.name}`;
      const plan = once(() => remotePlan(object, name, args));
      return {
        name,
        identity,
        object,
        lister,
        use: undefined,
        isInComponent: (lister ?? readKustomization(folder)).isComponent,
        plan,
      };
    }
    return {
      name: plugin.fileName + routeTo(lister, this.all),
      identity,
      object: plugin.object,
      lister,
      use: { lister, plugin },
      isInComponent: lister.isComponent,
      plan: once(() => planOf(plugin, lister.shownFolder, args, this.env)),
    };
  }
}
