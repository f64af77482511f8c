// Runs a config, and delivers the result in the way that the flags ask for.
import { warnAboutInput, warnAboutKustomizations, warnAboutOwnFiles } from '../hosts/input-warnings.js';
import { inputOf, runJob } from '../hosts/job.js';
import { Output } from '../hosts/output.js';
import type { Report } from '../report/report.js';
import { Editor } from '../yaml/editor.js';
import { isInPlace, type Arguments } from './arguments.js';
import { changesTo } from './changes.js';
import { deliverChanges, type Ending } from './deliver.js';
import { fromFiles, fromStandardInput, type Intake } from './intake.js';
import { checkAssignmentsRead, planAdapter } from './plan-flags.js';
import { print, STDOUT } from './streams.js';

/** Undefined after a failure, which is then in the report. */
function compute({ documents, list, ownFiles = [], job }: Intake, args: Arguments, report: Report): Output | undefined {
  try {
    const { plan: given, host } = job();
    const plan = planAdapter(args)(given);
    const { strict } = plan;
    const input = inputOf(documents, plan);
    if (!list && host.history !== 'kustomize') warnAboutInput(documents, input, report, strict);
    warnAboutOwnFiles(ownFiles, report, strict);
    const resources = runJob(input, { host, plan }, report);
    checkAssignmentsRead(args, report, strict);
    if (host.history === 'keep' || args.outFolder) warnAboutKustomizations(documents, resources, report, strict);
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
    return output ? deliverChanges(changesTo(documents, output), documents.length, args.flags, report) : {};
  }
  if (args.outFolder !== undefined) {
    const { writeOut } = require('./out-files.js') as typeof import('./out-files.js');
    return output ? writeOut(intake, output, args, report) : {};
  }
  if (list) {
    // A failed run gives the items back as they came: to a host, none would mean "delete them all".
    const editor = output?.edit(documents[0]!, output.added) ?? new Editor(documents[0]!.tree);
    list.addResults(editor, report.hostResults);
    print(STDOUT, editor.pieces());
  } else if (output) print(STDOUT, output.stream(documents));
  return {};
}
