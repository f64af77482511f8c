// -k: a whole kustomize build, or the move of its vars into configs.
import { migrateVars } from '../hosts/kustomize/migrate/migrate.js';
import type { SharedRequest } from '../hosts/kustomize/repository/run-builds.js';
import { buildText, type BuildRequest } from '../hosts/kustomize/run.js';
import { inTempFolder } from '../hosts/kustomize/temp-folder.js';
import type { Report } from '../report/report.js';
import { plural } from '../report/wording.js';
import { isInPlace, type Arguments } from './arguments.js';
import { tuneCompilerFor } from './compiler.js';
import { deliverChanges, type Ending } from './deliver.js';
import { configLoader } from './intake.js';
import { checkAssignmentsRead, planAdapter } from './plan-flags.js';
import { print, STDERR, STDOUT } from './streams.js';

function forShell(word: string): string {
  return /^[\w./:=@,+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function commandFor({ directory, program, flags = [] }: BuildRequest): string {
  const words = [
    '-k',
    directory,
    ...(program ? ['--kustomize', program] : []),
    ...(flags.length > 0 ? ['--', ...flags] : []),
  ];
  return `krm-replace ${words.map(forShell).join(' ')}`;
}

async function migrate(request: BuildRequest, args: Arguments, report: Report): Promise<Ending> {
  const migration = await inTempFolder((tempFolder) => migrateVars(request, tempFolder, report));
  if (!migration) return {};
  const { edits, varCount, bases } = migration;
  if (edits.length === 0) return { summary: `there are no vars to move in ${request.directory} or its local bases` };
  const flags = isInPlace(args) ? args.flags : new Set(['diff'] as const);
  const { foundChanges } = await deliverChanges(edits, edits.length, flags, report);
  const others = bases.length > 0 ? `\nDo the same for every other kustomization that uses ${bases.join(' or ')}.` : '';
  const summary = flags.has('write')
    ? `Moved ${plural(varCount, 'var')}. From now on, build with this in place of kustomize:\n  ${commandFor(request)}${others}`
    : `To move ${plural(varCount, 'var')}, add --write. Then build with this in place of kustomize:\n  ${commandFor(request)}${others}`;
  return { foundChanges, summary };
}

/** What the command line asks of every build. */
export function requestOf(args: Arguments): SharedRequest {
  const { first, build } = args;
  return {
    program: build!.program,
    flags: build!.flags,
    env: process.env,
    last: first === undefined ? undefined : { name: first === '-' ? 'config' : first, load: configLoader(first) },
    adapt: planAdapter(args),
  };
}

export async function runBuild(args: Arguments, report: Report): Promise<Ending> {
  const request: BuildRequest = {
    ...requestOf(args),
    directory: args.build!.directories[0]!,
    beforeParsing: tuneCompilerFor,
    onMessages: (text) => print(STDERR, text),
  };
  if (args.flags.has('migrate-vars')) return migrate(request, args, report);
  const pieces = await inTempFolder((tempFolder) => buildText(request, tempFolder, report));
  checkAssignmentsRead(args, report);
  if (pieces && report.count('error') === 0) print(STDOUT, pieces);
  return {};
}
