// npm run bench -- [FOLDER OF BUNDLES] [--only=GROUP,GROUP] [--compare=COMMAND]
import { cpus } from 'node:os';
import { BUN_VERSION } from '../packaging/compiler.js';
import { cluster } from './cluster.js';
import { features, steps } from './features.js';
import { growthShapes, hugeStream } from './growth.js';
import { configGrowth, diffOfEachStep, placeholderGrowth, writesWithHistory } from './history.js';
import { insideKustomize, smallBuild } from './kustomize.js';
import { layers } from './layers.js';
import { ONLY } from './options.js';
import { againstKustomize, againstYq, onBundles, startUp } from './peers.js';
import { placeholders } from './placeholders.js';
import { previews } from './previews.js';
import { renames } from './renames.js';
import { repository } from './repository.js';
import { crdChecks, files, growth, interfaces, propagation } from './scaling.js';
import { heading, printMissedGoals } from './table.js';
import { reportFailure } from './timing.js';
import { wholeBuild } from './whole-build.js';

const GROUPS: Record<string, readonly [title: string, ...parts: (() => void | Promise<void>)[]]> = {
  start: ['A small input', startUp],
  kustomize: ['Against kustomize', againstKustomize],
  yq: ['Against yq', againstYq],
  bundles: ['Real manifests', onBundles],
  renames: ['Renames', renames],
  build: ['A whole kustomize build', smallBuild, wholeBuild],
  repository: ['Many overlays', repository],
  layers: ['Configs at their own layer', layers],
  plugin: ['Inside kustomize', insideKustomize],
  features: ['Options of replacements', features],
  steps: ['Everyday edits', steps],
  previews: ['Labels, drops, selectors and texts', previews],
  placeholders: ['Placeholders and stand-ins', placeholders],
  history: ['Writing with a history', writesWithHistory],
  diffs: ['--diff of each step', diffOfEachStep],
  entries: ['Many entries and many configs', placeholderGrowth, configGrowth],
  files: ['Files', files],
  interfaces: ['Interfaces', interfaces],
  growth: ['Growth', growth],
  shapes: ['Jobs in which two things grow together', growthShapes],
  huge: ['A huge stream', hugeStream],
  propagation: ['propagate', propagation],
  crds: ['checkCrds', crdChecks],
  cluster: ['Applying to a cluster', cluster],
};

const unknown = ONLY?.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown !== undefined) {
  console.error(`there is no group "${unknown}"; the groups are ${Object.keys(GROUPS).join(', ')}`);
  process.exit(2);
}

console.log(`Node ${process.version}, Bun ${BUN_VERSION}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const [name, [title, ...parts]] of Object.entries(GROUPS)) {
  if (ONLY && !ONLY.includes(name)) continue;
  const start = performance.now();
  heading(title);
  for (const part of parts) {
    try {
      await part();
    } catch (error) {
      reportFailure(`the group ${name}`, error);
    }
  }
  console.error(`(${name} took ${((performance.now() - start) / 1000).toFixed(0)} s)`);
}
printMissedGoals();
