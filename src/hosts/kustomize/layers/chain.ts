// kustomize takes longer to hand the resources to a plugin and to read them back than most configs take to run. Where it
// would only gather more resources before it calls the next config, they wait for that config in this process.
import type { Kustomization } from '../kustomization.js';
import { isOurs, type Declared, type DeclaredPlugin } from './declared.js';

/** One use of a config. */
export interface Use {
  readonly lister: Kustomization;
  readonly plugin: DeclaredPlugin;
}

const ONLY_GATHERING = ['apiversion', 'kind', 'metadata', 'resources', 'bases', 'components', 'transformers'];
const GENERATING = ['configmapgenerator', 'secretgenerator', 'generatoroptions'];

/** Its generators run before its Components, and may merge into what an earlier Component left. */
function onlyGenerates(kustomization: Kustomization): boolean {
  return !kustomization.keys.includes('generators') && !kustomization.mergesGenerated;
}

/** The config that gets these resources next, if kustomize does nothing to them until then. */
export function nextInChain({ lister, plugin }: Use, declared: ReadonlyMap<string, Declared>): Use | undefined {
  const transformersOf = (each: Kustomization): readonly DeclaredPlugin[] | undefined => {
    const { plugins, unknown } = declared.get(each.target)!;
    return unknown.length > 0 ? undefined : plugins.filter(({ key }) => key === 'transformers');
  };
  const asUse = (each: Kustomization, next: DeclaredPlugin): Use | undefined =>
    isOurs(next) ? { lister: each, plugin: next } : undefined;
  const own = transformersOf(lister);
  if (!own || lister.keys.includes('validators')) return undefined;
  const following = own[own.indexOf(plugin) + 1];
  if (following) return asUse(lister, following);
  for (const each of lister.later.filter(({ owner }) => owner === lister.owner)) {
    const transformers = transformersOf(each);
    const entered = each.lineage.filter((above) => !lister.lineage.includes(above));
    const leavesThemAlone = each.keys.every((key) => ONLY_GATHERING.includes(key) || GENERATING.includes(key));
    if (!transformers || !leavesThemAlone || !entered.every(onlyGenerates)) return undefined;
    if (transformers[0]) return asUse(each, transformers[0]);
  }
  return undefined;
}
