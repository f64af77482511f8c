import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onDisk } from '../io/disk.js';
import { fail } from '../resource/messages/report.js';

/** kustomize uses the first of its plugin folders that exists. */
function pluginHome(): string {
  const { KUSTOMIZE_PLUGIN_HOME, XDG_CONFIG_HOME } = process.env;
  const homes = [XDG_CONFIG_HOME, join(homedir(), '.config'), homedir()].flatMap((base) =>
    base ? [join(base, 'kustomize', 'plugin')] : [],
  );
  return KUSTOMIZE_PLUGIN_HOME || (homes.find(existsSync) ?? homes[0]!);
}

/** Gives the link that it made. */
export function installPlugin(folder = pluginHome()): string {
  const link = resolve(folder, 'krm-replace', 'v1', 'replacementtransformer', 'ReplacementTransformer');
  onDisk('write', link, () => {
    if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() === false) {
      throw fail(`${link} exists and is not a link; move it away first`);
    }
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(realpathSync(process.argv[1]!), link);
  });
  return link;
}
