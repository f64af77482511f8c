// Runs a config, and delivers the result in the way that the flags ask for.
import { warnAboutInput, warnAboutKustomizations } from '../krm/input-warnings.js';
import { inputOf, runJob } from '../krm/job.js';
import { Output } from '../krm/output.js';
import type { Report } from '../resource/messages/report.js';
import { plural } from '../resource/messages/wording.js';
import { Editor } from '../yaml/editor.js';
import { isInPlace, type Arguments } from './arguments.js';
import { changesTo, type FileChange } from './changes.js';
import { fromFiles, fromStandardInput, type Intake } from './intake.js';
import { painterFor, print, STDOUT } from './streams.js';
import { writeFiles } from './write-files.js';

export interface Ending {
  readonly foundChanges?: boolean;
  /** The last line on standard error. */
  readonly summary?: string;
}

/** Undefined after a failure, which is then in the report. */
function compute({ documents, list, job }: Intake, { flags }: Arguments, report: Report): Output | undefined {
  try {
    const { plan, host } = job();
    const strict = plan.strict || flags.has('strict');
    const input = inputOf(documents, plan);
    if (!list && host.history !== 'kustomize') warnAboutInput(documents, input, report, strict);
    const resources = runJob(input, { host, plan: { ...plan, strict } }, report);
    if (host.history === 'keep') warnAboutKustomizations(documents, resources, report, strict);
    return report.count('error') > 0 ? undefined : new Output(resources, host.history);
  } catch (error) {
    report.absorb(error);
    return undefined;
  }
}

export async function run(args: Arguments, report: Report): Promise<Ending> {
  const intake = args.paths.some((path) => path !== '-') ? fromFiles(args, report) : fromStandardInput(args);
  const { documents, list } = intake;
  const output = compute(intake, args, report);
  if (isInPlace(args)) {
    return output ? deliverChanges(changesTo(documents, output), documents.length, args, report) : {};
  }
  if (list) {
    // A failed run gives the items back as they came: to a host, none would mean "delete them all".
    const editor = output?.edit(documents[0]!, output.added) ?? new Editor(documents[0]!.tree);
    list.addResults(editor, report.results);
    print(STDOUT, editor.pieces());
  } else if (output) print(STDOUT, output.stream(documents));
  return {};
}

export async function deliverChanges(
  changes: readonly FileChange[],
  fileCount: number,
  { flags }: Arguments,
  report: Report,
): Promise<Ending> {
  if (flags.has('write')) {
    await writeFiles(changes);
    const counted = (action: FileChange['action']): number =>
      changes.filter((change) => change.action === action).length;
    const others = (['create', 'delete'] as const).flatMap((action) =>
      counted(action) > 0 ? [`, ${action}d ${counted(action)}`] : [],
    );
    return { summary: `changed ${counted('change')} of ${plural(fileCount, 'file')}${others.join('')}` };
  }
  if (flags.has('diff')) {
    const { unifiedDiff } = require('./diff.js') as typeof import('./diff.js');
    const paint = painterFor(STDOUT);
    print(
      STDOUT,
      changes.map((change) => unifiedDiff(change, report.secrets, paint)),
    );
  } else {
    print(
      STDOUT,
      changes.map(({ action, file }) => `would ${action} ${file}\n`),
    );
  }
  return { foundChanges: flags.has('check') && changes.length > 0 };
}
