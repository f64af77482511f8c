// Where kustomize looks for a plugin that has no function annotation.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** kustomize uses the first of its plugin folders that exists. */
export function pluginHome(): string {
  const { KUSTOMIZE_PLUGIN_HOME, XDG_CONFIG_HOME } = process.env;
  const homes = [XDG_CONFIG_HOME, join(homedir(), '.config'), homedir()].flatMap((base) =>
    base ? [join(base, 'kustomize', 'plugin')] : [],
  );
  return KUSTOMIZE_PLUGIN_HOME || (homes.find(existsSync) ?? homes[0]!);
}

/** The program that it runs for our configs of this kind. */
export function pluginPath(home: string, kind = 'ReplacementTransformer'): string {
  return resolve(home, 'krm-replace', 'v1', kind.toLowerCase(), kind);
}
