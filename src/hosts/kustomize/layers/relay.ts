// The plugin that kustomize starts: a shell script that hands its input to this process, and prints the answer.
// To start Node for each config would take longer than most builds.
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { onDisk, retryOnEagain } from '../../../io/errors.js';
import { readText } from '../../../io/read.js';
import { fail } from '../../../report/report.js';
import { pluginHome, pluginPath } from '../plugin-home.js';
import type { PluginLink } from '../program.js';

const SHELL = '/bin/sh';
const KINDS = ['ReplacementTransformer', 'ApplyReplacements', 'SetNamespace'];

/** kustomize runs one plugin at a time, so one set of files serves all calls. It starts no `cat` for nothing. */
const SCRIPT = String.raw`#!${SHELL}
set -e
PATH=/usr/bin:/bin:$PATH
printf '%s\0' "$KUSTOMIZE_PLUGIN_CONFIG_ROOT" "$@" > "$KRM_REPLACE_RELAY/arguments"
if IFS= read -r line; then printf '%s\n' "$line"; cat; fi > "$KRM_REPLACE_RELAY/input"
echo >&3 || { echo 'krm-replace: the program that starts kustomize must leave file descriptor 3 open' >&2; exit 1; }
read -r answer <&3
[ ! -s "$KRM_REPLACE_RELAY/output" ] || exec cat "$KRM_REPLACE_RELAY/output"
`;

/** One start of the plugin. */
export interface PluginCall {
  /** Of the kustomization that lists the config. */
  readonly folder: string;
  /** As kustomize rewrote it. */
  readonly config: string;
  /** From `argsOneLiner` and `argsFromFile`. */
  readonly args: readonly string[];
  readonly input: string;
}

/** kustomize looks in one folder only, so the user's plugins are linked into ours. */
function linkUsersPlugins(home: string): void {
  const theirs = resolve(pluginHome());
  for (const name of existsSync(theirs) ? readdirSync(theirs) : []) {
    if (!existsSync(join(home, name))) symlinkSync(join(theirs, name), join(home, name));
  }
}

function isRunnable(script: string): boolean {
  try {
    for (const program of [SHELL, script]) accessSync(program, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** What the script does, for the executable, which stands in for it in an image that has no shell. */
export function relayCall(folder: string, args: readonly string[]): void {
  const words = [process.env.KUSTOMIZE_PLUGIN_CONFIG_ROOT, ...args];
  writeFileSync(join(folder, 'arguments'), words.map((word) => `${word}\0`).join(''));
  writeFileSync(join(folder, 'input'), readFileSync(0));
  writeSync(3, '\n');
  if (retryOnEagain('read', 'the answer', () => readSync(3, Buffer.alloc(1))) === 0) throw fail('the build has ended');
  writeFileSync(1, readFileSync(join(folder, 'output')));
}

export class Relay {
  private readonly home: string;
  private isRunnable = true;

  /** `allowsOthers` is whether the user has turned plugins on. */
  constructor(
    private readonly folder: string,
    private readonly allowsOthers: boolean,
  ) {
    this.home = join(folder, 'plugins');
    onDisk('write', this.home, () => {
      for (const kind of KINDS) this.install(pluginPath(this.home, kind));
      if (allowsOthers) linkUsersPlugins(this.home);
    });
  }

  /** Throws unless kustomize will be able to start it. */
  check(): void {
    if (this.isRunnable) return;
    throw fail(
      `a config under transformers needs ${SHELL}, and a TMPDIR whose programs may run; the standalone executable needs neither`,
    );
  }

  /** `answer` gives the resources that the plugin is to print. */
  link(answer: (call: PluginCall) => string): Omit<PluginLink, 'onDone'> {
    return {
      flags: this.allowsOthers ? [] : ['--enable-alpha-plugins'],
      // With Go's default, collecting the garbage of plugin calls takes a third of kustomize's time.
      variables: { GOGC: process.env.GOGC ?? '400', KUSTOMIZE_PLUGIN_HOME: this.home, KRM_REPLACE_RELAY: this.folder },
      onCall: () => {
        const [output, text] = [join(this.folder, 'output'), answer(this.read())];
        onDisk('write', output, () => writeFileSync(output, text));
      },
    };
  }

  private install(plugin: string): void {
    mkdirSync(dirname(plugin), { recursive: true });
    writeFileSync(plugin, SCRIPT, { mode: 0o700 });
    if (isRunnable(plugin)) return;
    this.isRunnable = process.argv[1] === process.execPath;
    if (!this.isRunnable) return;
    rmSync(plugin);
    symlinkSync(process.execPath, plugin);
  }

  private read(): PluginCall {
    const [folder, config, ...args] = readFileSync(join(this.folder, 'arguments'), 'utf8').split('\0').slice(0, -1);
    const input = readText(join(this.folder, 'input'));
    return { folder: realpathSync.native(folder!), config: readText(config!), args, input };
  }
}
