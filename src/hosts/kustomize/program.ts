// The user's own kustomize.
import { basename } from 'node:path';
import { fail } from '../../report/report.js';
import type { Finished, TempFolder } from './temp-folder.js';

export interface KustomizeOptions {
  /** By default `kustomize`, or else `kubectl`. */
  readonly program?: string | undefined;
  /** For `kustomize build`. */
  readonly flags?: readonly string[];
}

/** What one run needs to call this process as a plugin. */
export interface PluginLink {
  readonly flags: readonly string[];
  readonly variables: NodeJS.ProcessEnv;
  onCall(): void;
  /** Is called after a run that went well. */
  onDone(): void;
}

/** The programs that have kustomize as a subcommand. */
const KUBECTL = /^(?:kubectl|oc(?:\.exe)?$)/;
const NO_BUILD_ON_STDOUT = /^(?:-o|-h$|--output(?:=|$)|--help$)/;

export class Kustomize {
  private programs: readonly string[];
  readonly flags: readonly string[];

  constructor(
    private readonly tempFolder: TempFolder,
    { program, flags = [] }: KustomizeOptions,
  ) {
    this.programs = program === undefined ? ['kustomize', 'kubectl'] : [program];
    this.flags = flags;
    const refused = flags.find((flag) => NO_BUILD_ON_STDOUT.test(flag));
    if (refused !== undefined) {
      throw fail(`kustomize cannot be given ${refused}, as the build must come to krm-replace; redirect its output`);
    }
  }

  /** `target` is a URL or an absolute path, so it cannot be taken for a flag. */
  async build(target: string, plugin?: PluginLink): Promise<Finished> {
    const finished = await this.run([target, ...this.flags, ...(plugin?.flags ?? [])], plugin);
    if (finished.failure === undefined) plugin?.onDone();
    return finished;
  }

  /** For a folder of finished resources, to which none of the user's flags apply. */
  print(folder: string): Promise<Finished> {
    return this.run([folder]);
  }

  /** Whether the user has turned on a flag such as `enable-exec`. */
  hasFlag(name: string): boolean {
    return /^(?:1|t|true)$/i.test(this.valueOf(name, 'true') ?? '');
  }

  /** Whether it is told to leave the resources in the order in which they are listed. */
  get keepsOrder(): boolean {
    return this.valueOf('reorder') === 'none';
  }

  private valueOf(name: string, implied?: string): string | undefined {
    const index = this.flags.findLastIndex((flag) => flag.split('=')[0] === `--${name}`);
    return index < 0 ? undefined : (this.flags[index]!.split('=')[1] ?? implied ?? this.flags[index + 1]);
  }

  private async run(args: readonly string[], plugin?: PluginLink): Promise<Finished> {
    for (const program of this.programs) {
      const subcommand = KUBECTL.test(basename(program)) ? 'kustomize' : 'build';
      const finished = await this.tempFolder.run(program, [subcommand, ...args], plugin?.variables, plugin?.onCall);
      if (!finished) continue;
      this.programs = [program];
      return finished;
    }
    throw fail(
      this.programs.length > 1
        ? 'neither kustomize nor kubectl is on PATH; install one of them, or name it with --kustomize PROGRAM'
        : `cannot run ${this.programs[0]}: there is no such program`,
    );
  }
}
