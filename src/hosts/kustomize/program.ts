// The user's own kustomize.
import { basename } from 'node:path';
import { fail } from '../../report/report.js';
import type { Finished, Workspace } from './workspace.js';

export interface KustomizeOptions {
  /** By default `kustomize`, or else `kubectl`. */
  readonly program?: string | undefined;
  /** For `kustomize build`. */
  readonly flags?: readonly string[];
}

/** The programs that have kustomize as a subcommand. */
const KUBECTL = /^(?:kubectl|oc(?:\.exe)?$)/;
const NO_BUILD_ON_STDOUT = /^(?:-o|-h$|--output(?:=|$)|--help$)/;

export class Kustomize {
  private programs: readonly string[];
  private readonly flags: readonly string[];

  constructor(
    private readonly workspace: Workspace,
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
  async build(target: string): Promise<Finished> {
    for (const program of this.programs) {
      const subcommand = KUBECTL.test(basename(program)) ? 'kustomize' : 'build';
      const finished = await this.workspace.run(program, [subcommand, target, ...this.flags]);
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
