// npm run build:binary -- [--all | --system=NAME...] [--bytecode]
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { helmPluginManifest } from '../cli/install-plugin.js';
import { writeChecksums } from './packaging/checksums.js';
import { extensionOn, systemNamed, SYSTEMS, thisSystem } from './packaging/compiler.js';
import { buildExecutable } from './packaging/executable.js';
import { VERSION } from './project.js';

const { values } = parseArgs({
  options: { all: { type: 'boolean' }, system: { type: 'string', multiple: true }, bytecode: { type: 'boolean' } },
});
const systems = (values.all ? Object.keys(SYSTEMS) : (values.system ?? [])).map(systemNamed);

mkdirSync('release', { recursive: true });
const own = `release/krm-replace${extensionOn(thisSystem())}`;
const licences = await buildExecutable(own, thisSystem(), values.bytecode);
console.log(own);
for (const system of systems) {
  const file = `release/krm-replace-${system}${extensionOn(system)}`;
  if (system === thisSystem()) copyFileSync(own, file);
  else await buildExecutable(file, system);
  console.log(file);
}
writeFileSync('release/plugin.yaml', helmPluginManifest(VERSION));
writeFileSync('release/THIRD-PARTY-LICENSES', licences);
writeChecksums('release');
