import { parseArgs } from 'node:util';
import { didYouMean } from '../resource/messages/wording.js';

export const HELP = `Copies values between Kubernetes resources, as kustomize's replacements do.

Usage:
  krm-replace                   KRM function: a ResourceList in, a ResourceList out
  krm-replace CONFIG            filter standard input
  krm-replace CONFIG PATH...    read files and folders, and print the result

Options:
  --write                 rewrite the files in place
  --diff                  print a unified diff instead
  --check                 list what would change; exit 3 if anything would
  --explain               say on standard error what was chosen, and why
  --strict                make warnings fail the run
  --keep-history          leave id history in a plain stream, for chaining
  --install-plugin [DIR]  link it where kustomize looks for legacy plugins
  --schema                print the config's JSON Schema
  --help, --version

Exit codes: 0 done, 1 failed, 2 wrong usage, 3 --check found changes.
`;

const FLAGS = [
  'write',
  'diff',
  'check',
  'explain',
  'strict',
  'keep-history',
  'install-plugin',
  'schema',
  'help',
  'version',
] as const;
export type Flag = (typeof FLAGS)[number];

export interface Arguments {
  readonly flags: ReadonlySet<Flag>;
  /** CONFIG, or the DIR of --install-plugin. */
  readonly first: string | undefined;
  readonly paths: readonly string[];
}

export class UsageError extends Error {}

export function parseArguments(args: readonly string[]): Arguments {
  const { tokens, positionals } = parseArgs({
    args: [...args],
    options: { help: { type: 'boolean', short: 'h' } },
    strict: false,
    tokens: true,
  });
  const flags = new Set<Flag>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = FLAGS.find((each) => each === token.name);
    if (!flag) {
      throw new UsageError(
        `unknown option ${token.rawName}${didYouMean(
          token.rawName,
          FLAGS.map((each) => `--${each}`),
        )}`,
      );
    }
    if (token.value !== undefined) throw new UsageError(`--${flag} takes no value after "="`);
    flags.add(flag);
  }
  const [first, ...paths] = positionals;
  if (!flags.has('help')) {
    if (flags.has('install-plugin') && (flags.size > 1 || paths.length > 0)) {
      throw new UsageError('--install-plugin takes one folder at most, and no other option');
    }
    if (flags.has('write') && (flags.has('diff') || flags.has('check'))) {
      throw new UsageError('--write changes files, and --diff and --check only look; use one or the other');
    }
    if (flags.has('write') && paths.length === 0) {
      throw new UsageError('--write needs CONFIG and at least one file or folder');
    }
  }
  return { flags, first, paths };
}

/** The result is what the files would become, whether or not they are written. */
export function isInPlace({ flags }: Arguments): boolean {
  return flags.has('write') || flags.has('diff') || flags.has('check');
}
