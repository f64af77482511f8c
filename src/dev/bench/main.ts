// npm run bench -- [FOLDER OF BUNDLES] [--only=GROUP,GROUP]
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { cluster } from './cluster.js';
import { features } from './features.js';
import { againstKustomize, againstYq, insideKustomize, onBundles } from './peers.js';
import { files, growth, hugeStream, interfaces, propagation } from './scaling.js';
import { WORK } from './timing.js';

const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
const bundles = (): void => positionals.forEach((folder) => onBundles(resolve(process.env.INIT_CWD ?? '.', folder)));
const GROUPS = {
  kustomize: againstKustomize,
  yq: againstYq,
  bundles,
  plugin: insideKustomize,
  growth,
  huge: hugeStream,
  interfaces,
  files,
  features,
  propagation,
  cluster,
};

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}\n`);
console.log('| Input and job | krm-replace | Against | Result | Goal |\n|---|--:|--:|--:|---|');
try {
  for (const [name, group] of Object.entries(GROUPS)) if (values.only?.split(',').includes(name) ?? true) await group();
} finally {
  rmSync(WORK, { recursive: true, force: true });
}
