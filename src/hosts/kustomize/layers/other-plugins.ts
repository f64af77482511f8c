// Our plugin needs --enable-alpha-plugins. That flag also runs containers, and skips exec functions without a word.
import { fail } from '../../../report/report.js';
import { apiVersionOf } from '../../../resource/id.js';
import { CONFIG_API_VERSION } from '../kustomization.js';
import type { Kustomize } from '../program.js';
import { functionOf, isOurs, type Declared, type DeclaredPlugin } from './declared.js';

export const ENABLE_PLUGINS = 'enable-alpha-plugins';
const ENABLE_EXEC = 'enable-exec';

function isExecFunction(plugin: DeclaredPlugin): boolean {
  return /\bexec["']?\s*:/.test(functionOf(plugin) ?? '');
}

function isBuiltIn(plugin: DeclaredPlugin): boolean {
  return apiVersionOf(plugin.id) === 'builtin' && functionOf(plugin) === undefined;
}

function execFailure({ id, fileName }: DeclaredPlugin): Error {
  const flags = `add "-- --${ENABLE_PLUGINS} --${ENABLE_EXEC}", which kubectl does not have`;
  const advice = apiVersionOf(id) === CONFIG_API_VERSION ? `remove its function annotation, or ${flags}` : flags;
  return fail(`${id.kind} ${id.name} is an exec function; to run it, ${advice}`, {
    at: () => fileName,
    file: fileName,
  });
}

/** Throws if running our configs would turn on, or silently skip, a plugin that the user has not asked for. */
export function checkOtherPlugins(declared: readonly Declared[], kustomize: Kustomize): void {
  const plugins = declared.flatMap((each) => each.plugins);
  if (!plugins.some(({ id }) => apiVersionOf(id) === CONFIG_API_VERSION)) return;
  const misplaced = plugins.find((plugin) => isOurs(plugin) && plugin.key !== 'transformers');
  if (misplaced) {
    const { key, fileName } = misplaced;
    throw fail(`a config cannot run under ${key}; list it under transformers`, { at: () => fileName, file: fileName });
  }
  const others = plugins.filter((plugin) => !isOurs(plugin) && !isBuiltIn(plugin));
  const isEnabled = kustomize.hasFlag(ENABLE_PLUGINS);
  const exec = others.find(isExecFunction);
  if (exec && !(isEnabled && kustomize.hasFlag(ENABLE_EXEC))) throw execFailure(exec);
  if (isEnabled) return;
  const [other, unknown] = [others[0], declared.flatMap((each) => each.unknown)[0]];
  if (other === undefined && unknown === undefined) return;
  const what = other ? `${other.fileName} has the plugin ${other.id.kind}` : `${unknown} may have plugins`;
  throw fail(
    `${what}, and a config under transformers turns on all plugins; if you trust them, add "-- --${ENABLE_PLUGINS}", and --${ENABLE_EXEC} for exec functions`,
  );
}
