// Builds dist/: the command with its code cache, the library with its types, and the config's schema.
import { rmSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { buildCommand, cacheCommand } from './packaging/command.js';
import { buildLibraries, shippedLibraries } from './packaging/libraries.js';
import { buildLibrary, buildTypes, writeEntryPoints } from './packaging/library.js';
import { licencesOf } from './packaging/licences.js';

async function buildCode(): Promise<void> {
  const used = new Set<string>();
  const bundles = await Promise.all([buildCommand(shippedLibraries(used)), buildLibrary(shippedLibraries(used))]);
  const files = [...bundles, ...(await buildLibraries(used))].flatMap(({ inputs }) => Object.keys(inputs));
  writeFileSync('dist/THIRD-PARTY-LICENSES', licencesOf(files));
  writeEntryPoints();
  await cacheCommand();
  await execa(process.execPath, ['bin/krm-replace.cjs', '--schema'], { stdout: { file: 'dist/schema.json' } });
}

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildCode(), buildTypes()]);
