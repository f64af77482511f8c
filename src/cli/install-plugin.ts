import { lstatSync, mkdirSync, realpathSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pluginHome, pluginPath } from '../hosts/kustomize/plugin-home.js';
import { onDisk } from '../io/errors.js';
import { fail } from '../report/report.js';

/** Put in by the build. */
declare const VERSION: string;

function linkToCommand(link: string): void {
  onDisk('write', link, () => {
    if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() === false) {
      throw fail(`${link} exists and is not a link; move it away first`);
    }
    // The command may have been started through the link that is about to go.
    const command = realpathSync(process.argv[1]!);
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(command, link);
  });
}

/** Gives the link that it made. */
export function installPlugin(folder = pluginHome()): string {
  const link = pluginPath(folder);
  linkToCommand(link);
  return link;
}

/** Makes a Helm 4 plugin of a folder that holds the command as `krm-replace`. */
export function helmPluginManifest(version: string): string {
  return `apiVersion: v1
type: postrenderer/v1
name: krm-replace
version: ${version}
runtime: subprocess
runtimeConfig:
  platformCommand:
  - command: \${HELM_PLUGIN_DIR}/krm-replace
`;
}

function helmPluginHome(): string {
  const { execaSync } = require('execa') as typeof import('execa');
  const { failed, stdout } = execaSync('helm', ['env', 'HELM_PLUGINS'], { reject: false });
  if (failed) throw fail('cannot run "helm env HELM_PLUGINS"; put helm on PATH, or name the folder of its plugins');
  return stdout.split(delimiter)[0]!;
}

/** Gives the plugin's folder. */
export function installHelmPlugin(plugins = helmPluginHome()): string {
  const folder = resolve(plugins, 'krm-replace');
  onDisk('write', folder, () => {
    // `helm plugin install` leaves a link here, and the folder behind it is not ours to write in.
    if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(folder);
  });
  linkToCommand(join(folder, 'krm-replace'));
  const manifest = join(folder, 'plugin.yaml');
  onDisk('write', manifest, () => writeFileSync(manifest, helmPluginManifest(VERSION)));
  return folder;
}
