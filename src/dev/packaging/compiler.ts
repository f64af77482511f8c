// Bun compiles the standalone executable. It is large, and nothing else needs it, so it is installed here on first use.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';

export const BUN_VERSION = '1.5.0';

/** Our name for each system, which is Go's as in kustomize's downloads, and Bun's. */
export const SYSTEMS = {
  'linux-amd64': 'linux-x64',
  'linux-arm64': 'linux-aarch64',
  'linux-amd64-musl': 'linux-x64-musl',
  'linux-arm64-musl': 'linux-aarch64-musl',
  'darwin-amd64': 'darwin-x64',
  'darwin-arm64': 'darwin-aarch64',
  'windows-amd64': 'windows-x64',
};
export type System = keyof typeof SYSTEMS;

export function systemNamed(name: string): System {
  if (Object.hasOwn(SYSTEMS, name)) return name as System;
  throw new Error(`there is no executable for ${name}; the systems are ${Object.keys(SYSTEMS).join(', ')}`);
}

export function thisSystem(): System {
  const os = process.platform === 'win32' ? 'windows' : process.platform;
  const musl = os === 'linux' && readFileSync('/proc/self/maps', 'utf8').includes('/ld-musl-');
  return systemNamed(`${os}-${process.arch === 'x64' ? 'amd64' : process.arch}${musl ? '-musl' : ''}`);
}

export function extensionOn(system: System): string {
  return system.startsWith('windows') ? '.exe' : '';
}

/** The path of Bun for a system: the compiler on this one, and the runtime to embed for any other. */
export async function bunFor(system: System): Promise<string> {
  const name = `@oven/bun-${SYSTEMS[system]}`;
  const prefix = resolve('node_modules/.cache', `bun-${BUN_VERSION}-${system}`);
  const program = join(prefix, 'node_modules', name, 'bin', `bun${extensionOn(system)}`);
  // npm writes the lock file last. It needs --force to install another system's package.
  if (!existsSync(join(prefix, 'package-lock.json'))) {
    const flags = ['--force', '--package-lock', '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', prefix];
    await execa('npm', ['install', ...flags, `${name}@${BUN_VERSION}`]);
  }
  return program;
}
