import { STAND_INS, type StandIn } from '../kubernetes/kpt.js';
import { didYouMeanKeyword } from '../report/wording.js';

const FLAGS = [
  'write',
  'diff',
  'check',
  'explain',
  'strict',
  'keep-history',
  'all',
  'migrate-vars',
  'install-plugin',
  'install-helm-plugin',
  'schema',
  'help',
  'version',
] as const;
export type Flag = (typeof FLAGS)[number];

/** The options that take a value, and what the help calls it. */
const VALUE_NAMES = {
  k: 'DIR',
  kustomize: 'PROGRAM',
  results: 'FILE',
  values: 'FILE',
  set: 'PATH=TEXT',
  exclude: 'GLOB',
  edits: 'keep',
  as: 'FUNCTION',
  out: 'FOLDER',
  since: 'REF',
  format: 'FORMAT',
};
type ValueOption = keyof typeof VALUE_NAMES;
const VALUE_OPTIONS = Object.keys(VALUE_NAMES) as ValueOption[];

const FORMATS = ['text', 'markdown', 'names'] as const;
export type Format = (typeof FORMATS)[number];

export interface Builds {
  /** Each DIR of -k. */
  readonly directories: readonly string[];
  readonly program: string | undefined;
  /** The FLAGS after `--`. */
  readonly flags: readonly string[];
}

export interface Arguments {
  readonly flags: ReadonlySet<Flag>;
  /** CONFIG, or the DIR of --install-plugin. */
  readonly first: string | undefined;
  readonly paths: readonly string[];
  /** The TEXT of --explain=TEXT. */
  readonly explainOnly: string | undefined;
  readonly excludes: readonly string[];
  readonly valuesFiles: readonly string[];
  /** Each PATH=TEXT of --set. */
  readonly assignments: readonly string[];
  /** The kpt function whose config CONFIG is. */
  readonly standIn: StandIn | undefined;
  readonly edits: 'keep' | 'overwrite' | undefined;
  readonly resultsFile: string | undefined;
  readonly outFolder: string | undefined;
  /** The REF of --since. */
  readonly since: string | undefined;
  readonly format: Format;
  readonly build: Builds | undefined;
}

export class UsageError extends Error {}

type Token =
  | { kind: 'option'; name: string; rawName: string; value?: string; inlineValue?: boolean }
  | { kind: 'positional'; value: string }
  | { kind: 'option-terminator' };

function tokensOf(argv: readonly string[]): Token[] {
  // Loading the parser takes longer than many a step, and hosts pass no option.
  if (!argv.some((argument) => argument.startsWith('-'))) return argv.map((value) => ({ kind: 'positional', value }));
  const { parseArgs } = require('node:util') as typeof import('node:util');
  const options = {
    ...Object.fromEntries(VALUE_OPTIONS.map((name) => [name, { type: 'string' } as const])),
    help: { type: 'boolean', short: 'h' },
  } as const;
  return parseArgs({ args: [...argv], options, strict: false, tokens: true }).tokens;
}

function spelled(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name}`;
}

function knownOptions(): string[] {
  return [...FLAGS, ...VALUE_OPTIONS].map(spelled);
}

/** A value may begin with a dash, but one of our own options in its place means that it was forgotten. */
function valueOf(name: ValueOption, { rawName, value = '', inlineValue }: Token & { kind: 'option' }): string {
  const text = inlineValue && rawName === '-k' ? value.replace(/^=/, '') : value;
  if (text === '' || (!inlineValue && ['--', ...knownOptions()].includes(text.split('=')[0]!))) {
    throw new UsageError(`${spelled(name)} needs a value, as in ${spelled(name)} ${VALUE_NAMES[name]}`);
  }
  return text;
}

function choiceOf<T extends string>(name: ValueOption, text: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === text);
  if (choice === undefined) throw new UsageError(`${spelled(name)} takes one of ${choices.join(', ')}`);
  return choice;
}

export function parseArguments(argv: readonly string[], env: NodeJS.ProcessEnv): Arguments {
  const flags = new Set<Flag>();
  const given = new Map<ValueOption, string[]>();
  const positionals: string[] = [];
  let afterTerminator: string[] | undefined;
  let explainOnly: string | undefined;
  for (const token of tokensOf(argv)) {
    if (token.kind === 'option-terminator') afterTerminator = [];
    else if (token.kind === 'positional') (afterTerminator ?? positionals).push(token.value);
    else {
      const flag = FLAGS.find((each) => each === token.name);
      const option = VALUE_OPTIONS.find((each) => each === token.name);
      if (option) given.set(option, [...(given.get(option) ?? []), valueOf(option, token)]);
      else if (!flag) throw unknownOption(token.rawName, argv);
      else if (token.value !== undefined && flag !== 'explain') {
        throw new UsageError(`--${flag} takes no value after "="`);
      } else flags.add(flag);
      if (flag === 'explain') explainOnly = token.value || undefined;
    }
  }
  const single = (option: ValueOption): string | undefined => {
    const [value, second] = given.get(option) ?? [];
    if (second !== undefined) throw new UsageError(`${spelled(option)} can be given only once`);
    return value;
  };
  const directories = given.get('k');
  const [first, ...paths] = directories ? positionals : [...positionals, ...(afterTerminator ?? [])];
  const args: Arguments = {
    flags,
    first,
    paths,
    explainOnly,
    excludes: given.get('exclude') ?? [],
    valuesFiles: given.get('values') ?? [],
    assignments: given.get('set') ?? [],
    standIn: given.has('as') ? choiceOf('as', single('as')!, STAND_INS) : undefined,
    edits: given.has('edits') ? choiceOf('edits', single('edits')!, ['keep', 'overwrite'] as const) : undefined,
    resultsFile: single('results'),
    outFolder: single('out'),
    since: single('since'),
    format: choiceOf('format', single('format') ?? 'text', FORMATS),
    build: directories && { directories, program: single('kustomize'), flags: afterTerminator ?? [] },
  };
  if (!flags.has('help')) checkCombination(args, new Set([...flags, ...given.keys()]));
  if (env.KRM_REPLACE_EXPLAIN === '1') flags.add('explain');
  return args;
}

function unknownOption(name: string, argv: readonly string[]): UsageError {
  const advice =
    didYouMeanKeyword(name, knownOptions()) || (argv.includes('-k') ? '; flags for kustomize go after --' : '');
  return new UsageError(`unknown option ${name}${advice}`);
}

function checkCombination(args: Arguments, given: ReadonlySet<Flag | ValueOption>): void {
  const { first, paths, assignments } = args;
  const refuseIf = (wrong: boolean, complaint: string): void => {
    if (wrong) throw new UsageError(complaint);
  };
  const refuse = (options: readonly (Flag | ValueOption)[], reason: string): void => {
    for (const option of options) refuseIf(given.has(option), `${spelled(option)} ${reason}`);
  };
  if (given.size > 1 || paths.length > 0) {
    refuse(['install-plugin', 'install-helm-plugin'], 'takes one folder at most, and no other option');
  }
  refuseIf(
    given.has('write') && (given.has('diff') || given.has('check')),
    '--write changes files, and --diff and --check only look; use one or the other',
  );
  // The text is not repeated, as it may be a secret.
  refuseIf(!assignments.every((each) => each.indexOf('=') > 0), '--set takes PATH=TEXT, as in --set image.tag=1.2');
  if (given.has('out')) refuse(['write', 'diff', 'check', 'keep-history', 'since'], 'does not go with --out');
  if (!given.has('since')) refuse(['format'], 'needs --since REF');
  if (!given.has('k')) {
    refuse(['kustomize', 'migrate-vars', 'all', 'since'], 'needs -k DIR');
    if (paths.length === 0 || paths.includes('-')) refuse(['out'], 'needs files or folders, not standard input');
    refuseIf(given.has('write') && paths.length === 0, '--write needs CONFIG and at least one file or folder');
    refuseIf(given.has('write') && paths.includes('-'), '--write cannot rewrite standard input');
    refuseIf([first, ...paths].filter((path) => path === '-').length > 1, 'standard input can be read only once');
    refuseIf(first === '-' && paths.length === 0, 'with CONFIG on standard input, the resources need a PATH');
    if (paths.length === 0) refuse(['exclude'], 'needs a folder to leave files out of');
    return;
  }
  refuse(['keep-history'], 'does not go with -k; list the next config under resources, or add to steps');
  refuse(['as'], 'does not go with -k: it reads the config of a kpt function');
  if (!given.has('all')) refuse(['exclude'], 'does not go with -k, unless it is to leave folders out of --all');
  if (given.has('migrate-vars')) {
    refuseIf(first !== undefined, '--migrate-vars takes no CONFIG');
    refuseIf(!isOneBuild(args), '--migrate-vars takes one -k DIR, and none of --all, --out and --since');
  } else {
    refuseIf(given.has('since') && first === '-', '--since needs CONFIG in a file, to read its earlier version too');
    refuseIf(paths.length > 0, '-k takes one CONFIG at most, and no PATH');
    refuse(['write', 'diff', 'check'], 'does not go with -k, which prints the build and changes no file');
  }
}

/** -k prints one build. */
export function isOneBuild({ build, flags, outFolder, since }: Arguments): boolean {
  return build?.directories.length === 1 && !flags.has('all') && outFolder === undefined && since === undefined;
}

/** The result is what the files would become, whether or not they are written. */
export function isInPlace({ flags }: Arguments): boolean {
  return flags.has('write') || flags.has('diff') || flags.has('check');
}
