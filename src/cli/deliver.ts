// --write, --diff and --check.
import type { Report } from '../report/report.js';
import { plural } from '../report/wording.js';
import type { Arguments } from './arguments.js';
import type { FileChange } from './changes.js';
import { painterFor, print, STDOUT } from './streams.js';
import { writeFiles } from './write-files.js';

export interface Ending {
  readonly foundChanges?: boolean;
  /** The last line on standard error. */
  readonly summary?: string;
}

export async function deliverChanges(
  changes: readonly FileChange[],
  fileCount: number,
  flags: Arguments['flags'],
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
