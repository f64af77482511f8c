// A build for Manifest.kustomize.
import { KrmReplaceError, Report } from '../../report/report.js';
import { buildResources, type BuildRequest, type BuildResult } from './run.js';
import { Interrupted } from './interrupts.js';
import { inTempFolder } from './temp-folder.js';

/** kustomize's own messages become warnings. Throws a KrmReplaceError that holds the results. */
export async function buildForLibrary(
  request: Omit<BuildRequest, 'onMessages'>,
): Promise<BuildResult & { report: Report }> {
  const report = new Report();
  const onMessages = (text: string): void => {
    for (const line of text.split('\n').filter(Boolean)) report.add('warning', `kustomize: ${line}`);
  };
  try {
    const result = await inTempFolder((tempFolder) => buildResources({ ...request, onMessages }, tempFolder, report));
    if (result) return { ...result, report };
  } catch (error) {
    // We held the signal back only to clean up. A program that does not listen for it expects to end.
    if (error instanceof Interrupted && process.listenerCount(error.signal) === 0) {
      process.kill(process.pid, error.signal);
    }
    report.absorb(error);
  }
  throw new KrmReplaceError(report.results);
}
