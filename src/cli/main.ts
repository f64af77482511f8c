import { configSchema } from '../config/config.js';
import { fail, KrmReplaceError, Report } from '../report/report.js';
import { isOneBuild, parseArguments, UsageError, type Arguments } from './arguments.js';
import type { Ending } from './deliver.js';
import { HELP } from './help.js';
import { printReport } from './messages.js';
import { run } from './run.js';
import { print, STDERR, STDOUT } from './streams.js';

/** Put in by the build. */
declare const VERSION: string;

const EXIT = { done: 0, failed: 1, usage: 2, foundChanges: 3 };

function installer(): typeof import('./install-plugin.js') {
  return require('./install-plugin.js') as typeof import('./install-plugin.js');
}

function dispatch(args: Arguments, report: Report): Ending | Promise<Ending> {
  const { flags } = args;
  if (flags.has('help')) print(STDOUT, HELP);
  else if (flags.has('version')) print(STDOUT, `${VERSION}\n`);
  else if (flags.has('schema')) print(STDOUT, configSchema());
  else if (flags.has('install-plugin')) print(STDOUT, `linked ${installer().installPlugin(args.first)}\n`);
  else if (flags.has('install-helm-plugin')) print(STDOUT, `installed ${installer().installHelmPlugin(args.first)}\n`);
  else if (isOneBuild(args)) return (require('./build.js') as typeof import('./build.js')).runBuild(args, report);
  else if (args.since) return (require('./since.js') as typeof import('./since.js')).runSince(args, report);
  else if (args.build) return (require('./builds.js') as typeof import('./builds.js')).runMany(args, report);
  else return run(args, report);
  return {};
}

async function execute(argv: readonly string[]): Promise<number> {
  const args = parseArguments(argv, process.env);
  const report = new Report(args.explainOnly ?? args.flags.has('explain'));
  let ending: Ending = {};
  let writeResults: ((report: Report) => void) | undefined;
  try {
    if (args.resultsFile !== undefined) {
      writeResults = (require('./results-file.js') as typeof import('./results-file.js')).openResultsFile(
        args.resultsFile,
      );
    }
    ending = await dispatch(args, report);
  } catch (error) {
    // Such as asking for the working directory once it has been deleted.
    const isSystemFailure = error instanceof Error && 'syscall' in error;
    report.absorb(isSystemFailure ? fail(error.message) : error);
  }
  writeResults?.(report);
  printReport(report);
  if (ending.summary) print(STDERR, `${ending.summary}\n`);
  return report.count('error') > 0 ? EXIT.failed : ending.foundChanges ? EXIT.foundChanges : EXIT.done;
}

/** Gives the exit code. All output has been written by then. */
export async function main(argv: readonly string[]): Promise<number> {
  try {
    return await execute(argv);
  } catch (error) {
    // Only a closed standard error gets this far, and then there is nowhere left to say so.
    if (error instanceof KrmReplaceError) return EXIT.failed;
    if (!(error instanceof UsageError)) throw error;
    print(STDERR, `error: ${error.message}\nRun "krm-replace --help" for usage.\n`);
    return EXIT.usage;
  }
}
