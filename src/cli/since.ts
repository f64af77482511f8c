// --since: what changes in the builds.
import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { targetOf } from '../hosts/kustomize/repository/inputs.js';
import type { BuildOutput, SharedRequest } from '../hosts/kustomize/repository/run-builds.js';
import { buildSince, type BuildPair, type Compared, type Comparison } from '../hosts/kustomize/repository/since.js';
import { changesOf, type BuildChange, type Side } from '../report/changes/builds.js';
import { asMarkdown } from '../report/changes/markdown.js';
import type { Line } from '../report/changes/lines.js';
import { asText, sectionsOf } from '../report/changes/sections.js';
import { fail, type Report } from '../report/report.js';
import { listSome, plural } from '../report/wording.js';
import { inputsOfArguments } from './argument-inputs.js';
import type { Arguments } from './arguments.js';
import { passOnMessages } from './build-messages.js';
import { requestOf } from './build.js';
import type { Ending } from './deliver.js';
import { configLoader } from './intake.js';
import { inBatch } from './batch.js';
import { checkAssignmentsRead } from './plan-flags.js';
import { painterFor, print, STDOUT, type Colour } from './streams.js';

const COLOURS: Record<Line['sign'], Colour | undefined> = {
  '#': 'bold',
  '~': 'yellow',
  '+': 'green',
  '-': 'red',
  '!': 'red',
  ' ': undefined,
};

/** The revision's own CONFIG and values. Nobody can fix the warnings of an old commit, so --strict is left out. */
function earlierRequest(args: Arguments, spell: (path: string) => string): SharedRequest {
  const flags = new Set([...args.flags].filter((flag) => flag !== 'strict'));
  const config = args.first && spell(args.first);
  return {
    ...requestOf({ ...args, flags, first: undefined, valuesFiles: args.valuesFiles.map(spell) }),
    // It is loaded late, so that a CONFIG which the revision lacks fails only that revision's builds.
    last: config === undefined ? undefined : { name: args.first!, load: () => configLoader(config)() },
  };
}

function comparisonOf(given: Arguments): Comparison {
  const { directories, program } = given.build!;
  // Both sides are built by the same program.
  const args = { ...given, build: { ...given.build!, program: program?.includes(sep) ? resolve(program) : program } };
  for (const file of [args.first ?? [], args.valuesFiles].flat()) {
    if (targetOf(file)) continue;
    throw fail(
      `cannot read ${file}: ${existsSync(file) ? '--since reads it twice, so it cannot be a pipe' : 'no such file'}`,
    );
  }
  return {
    ref: args.since!,
    directories,
    all: args.flags.has('all'),
    excludes: args.excludes,
    request: requestOf(args),
    earlierRequest: (spell) => earlierRequest(args, spell),
    sharedInputs: (locate) => inputsOfArguments(args, locate),
  };
}

function compare({ pairs, withOriginalPaths }: Compared, ref: string, report: Report): BuildChange[] {
  const sideOf = (output: BuildOutput | undefined): Side | undefined =>
    output && {
      text: output.text,
      secrets: output.report.secrets,
      errors: output.report.results.flatMap(({ severity, message }) =>
        severity === 'error' ? withOriginalPaths(message) : [],
      ),
    };
  // A build that fails on both sides, with nothing changed that it is known to read, is not the change's doing.
  const isBystander = ({ isTouched, before, after }: BuildPair): boolean =>
    !isTouched && before?.text === undefined && after?.text === undefined;
  for (const { name } of pairs.filter(isBystander)) {
    report.add('warning', `${name} could not be compared, as it builds neither now nor at ${ref}`);
  }
  const concerned = pairs.filter((pair) => !isBystander(pair));
  passOnMessages(
    concerned.flatMap(({ after }) => after ?? []),
    report,
  );
  return changesOf(
    concerned.map(({ name, before, after }) => ({ name, before: sideOf(before), after: sideOf(after) })),
    ref,
  );
}

export async function runSince(args: Arguments, report: Report): Promise<Ending> {
  const comparison = comparisonOf(args);
  const { ref } = comparison;
  const compared = await inBatch(args, 'reading the revision', (batch) => buildSince(comparison, batch));
  if (compared.ignoredFiles.length > 0) {
    const files = listSome(compared.ignoredFiles, (file) => relative('.', file), 3);
    report.add('info', `git ignores ${files}, so the builds at ${ref} use the working tree's version`);
  }
  const changes = compare(compared, ref, report);
  // A build that did not have to run may be the one that reads a value.
  const built = compared.pairs.filter(({ before, after }) => (after ? after.text !== undefined : before));
  if (built.length === compared.buildCount) checkAssignmentsRead(args, report);
  const count = `${changes.length} of ${plural(compared.buildCount, 'build')} changed`;
  if (args.format === 'names') {
    print(
      STDOUT,
      changes.map(({ name }) => `${name}\n`),
    );
  } else if (args.format === 'markdown') print(STDOUT, asMarkdown(sectionsOf(changes), count, ref));
  else {
    const paint = painterFor(STDOUT);
    print(
      STDOUT,
      asText(sectionsOf(changes), (sign, text) => paint(COLOURS[sign], text)),
    );
  }
  return { foundChanges: changes.length > 0, summary: args.format === 'text' ? `${count} since ${ref}` : undefined };
}
