// Runs the built command as users do, in folders that go when the tests end.
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, relative, resolve } from 'node:path';
import { execaSync } from 'execa';
import YAML from 'yaml';

export const BIN = resolve('bin/krm-replace.cjs');
/** Set by `run-tests.ts --executable`, which tests the standalone executable in place of the script. */
const EXECUTABLE = process.env.TEST_EXECUTABLE;
export const COMMAND = EXECUTABLE ?? BIN;
const ROOT = realpathSync(mkdtempSync(join(tmpdir(), 'krm-replace-test-')));
process.on('exit', () => rmSync(ROOT, { recursive: true, force: true }));

const ON_PATH = join(ROOT, 'bin');
mkdirSync(ON_PATH);
symlinkSync(COMMAND, join(ON_PATH, 'krm-replace'));

const GIT_USER = {
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export type Files = Readonly<Record<string, string | Uint8Array | object>>;

export function toYaml(value: unknown): string {
  return YAML.stringify(value, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 });
}

export function toStream(objects: readonly object[]): string {
  return objects.map(toYaml).join('---\n');
}

/** As Kubernetes reads them, but for dates, which stay dates so that an unquoted one shows. */
export function objectsIn(text: string): unknown[] {
  return YAML.parseAllDocuments(text, { version: '1.1' }).flatMap((document) => {
    if (document.errors.length > 0) throw new Error(`${document.errors[0]!.message}\n${text}`);
    return (document.toJS({ maxAliasCount: -1 }) as unknown) ?? [];
  });
}

export function writeInto(folder: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || content instanceof Uint8Array ? content : toYaml(content),
    );
  }
  return folder;
}

export function folderWith(files: Files = {}): string {
  return writeInto(mkdtempSync(join(ROOT, 'work-')), files);
}

export function filesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.toSorted().map((file) => [relative(folder, file), readFileSync(file, 'utf8')]));
}

export interface Invocation {
  readonly cwd?: string;
  readonly input?: string | Uint8Array;
  readonly env?: Readonly<Record<string, string | undefined>>;
}

export interface ProgramResult {
  readonly exitCode?: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** With krm-replace on PATH, and a home of its own. A program that is missing throws. */
export function program(
  file: string,
  args: readonly string[],
  { cwd = ROOT, input = '', env }: Invocation = {},
): ProgramResult {
  const isolated = {
    HOME: ROOT,
    XDG_CONFIG_HOME: undefined,
    KUBECONFIG: join(ROOT, 'no-kubeconfig'),
    NODE_EXTRA_CA_CERTS: undefined,
    ...GIT_USER,
    PATH: ON_PATH + delimiter + process.env.PATH,
  };
  const result = execaSync(file, args, {
    cwd,
    input,
    env: { ...isolated, ...env },
    reject: false,
    stripFinalNewline: false,
    timeout: 120_000,
    maxBuffer: 2 ** 29,
  });
  if (result.code === 'ENOENT' || result.timedOut) throw new Error(result.shortMessage);
  return result;
}

export function succeeded(outcome: ProgramResult): ProgramResult {
  if (outcome.exitCode !== 0) {
    throw new Error(`exit ${outcome.exitCode}: ${outcome.stderr}${outcome.stdout.slice(0, 2000)}`);
  }
  return outcome;
}

export function krmReplace(args: readonly string[], invocation?: Invocation): ProgramResult {
  // A test that loads a script into the command needs Node.
  if (EXECUTABLE && !invocation?.env?.NODE_OPTIONS) return program(EXECUTABLE, args, invocation);
  return program(process.execPath, [BIN, ...args], invocation);
}

/** Filters `input` with a config. */
export function filter(config: string | object, input: string | Uint8Array, ...flags: string[]): ProgramResult {
  return krmReplace(['config.yaml', ...flags], { cwd: folderWith({ 'config.yaml': config }), input });
}
