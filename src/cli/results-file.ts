// --results FILE: the run's messages as a JSON list of KRM results.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { onDisk } from '../io/errors.js';
import { fail, type Report } from '../report/report.js';

const EARLIER_RESULTS = /^\s*(?:$|\[\s*(?:\]|\{\s*"severity"))/;

/**
 * Call it before the run, and its result after. Until then the file is empty, so that a run that is killed leaves no
 * earlier results to be taken for its own.
 */
export function openResultsFile(file: string): (report: Report) => void {
  onDisk('write', file, () => {
    // With FILE forgotten, `--results config.yaml k8s` would cost the user their config.
    if (statSync(file, { throwIfNoEntry: false })?.isFile() && !EARLIER_RESULTS.test(readFileSync(file, 'utf8'))) {
      throw fail(`--results would overwrite ${file}, which holds something else; remove it, or name another file`);
    }
    writeFileSync(file, '');
  });
  return (report) => {
    try {
      onDisk('write', file, () => writeFileSync(file, `${JSON.stringify(report.results, undefined, 2)}\n`));
    } catch (error) {
      report.absorb(error);
    }
  };
}
