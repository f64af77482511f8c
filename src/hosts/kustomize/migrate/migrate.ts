// --migrate-vars: the edits, and the proof that the build stays as it is.
import { rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { onDisk } from '../../../io/errors.js';
import { fail, KrmReplaceError, Report } from '../../../report/report.js';
import { showValue } from '../../../report/wording.js';
import { child, textOf } from '../../../yaml/value.js';
import { readKustomization } from '../kustomization.js';
import { buildText, type BuildRequest } from '../run.js';
import type { TempFolder } from '../temp-folder.js';
import { differences, type Difference } from './compare.js';
import { copyFolders, pathInCopy } from './copy.js';
import { editsFor, varsOf, type FileEdit } from './edits.js';

export interface Migration {
  readonly edits: readonly FileEdit[];
  readonly varCount: number;
  /** The kustomization files below DIR whose vars move. Other overlays may use them too. */
  readonly bases: readonly string[];
}

const USUAL_CAUSES = `Where kustomize differs:
  It turns every $$ into $, in the fields that it fills. Write $ there.
  It fills a base's var in the bases beside it. Declare such a var above both.
  It gives a whole field the type of the value, not of the field. Use a replacement with a type there.`;

/** Its messages are worded for the user's folders, not for the copy. */
async function outputOf(
  request: BuildRequest,
  tempFolder: TempFolder,
  report: Report,
  copy?: string,
): Promise<string | undefined> {
  const own = new Report(false, report.secrets);
  let pieces: string[] | undefined;
  try {
    pieces = await buildText(request, tempFolder, own);
  } catch (error) {
    own.absorb(error);
  }
  const results = own.results
    .filter(({ severity }) => copy !== undefined || severity === 'error')
    .map(({ severity, message }) => ({ severity, message: copy ? message.replaceAll(copy, '') : message }));
  report.absorb(new KrmReplaceError(results));
  return pieces?.join('');
}

function checkUnchanged(found: readonly Difference[] | undefined, report: Report): void {
  for (const { resource, field, before, after, filled } of found ?? []) {
    const subject = { resource, field };
    if (filled.length === 0) report.add('error', `${showValue(before)} would become ${showValue(after)}`, subject);
    else report.add('info', `kustomize left ${filled.join(' and ')} unfilled here; it will be filled`, subject);
  }
  if (!found || report.count('error') > 0) {
    throw fail(`moving the vars would change the build, so nothing was written. ${USUAL_CAUSES}`);
  }
}

/** Undefined after a failure, which is then in the report. */
export async function migrateVars(
  request: BuildRequest,
  tempFolder: TempFolder,
  report: Report,
): Promise<Migration | undefined> {
  const root = readKustomization(request.directory);
  if (root.folder === undefined) throw fail('--migrate-vars needs a local folder');
  const local = [...new Map(root.all.filter(({ file }) => file).map((each) => [each.folder!, each])).values()];
  const declaring = local.filter((each) => varsOf(each).length > 0);
  const quiet = { ...request, onMessages: () => undefined };
  const before = await outputOf(quiet, tempFolder, report);
  if (before === undefined) return undefined;
  const taken = new Set(
    local.flatMap(({ files }) => files.flatMap(({ resources }) => resources.map(({ id }) => id.name))),
  );
  const edits = declaring.flatMap((each) => editsFor(each, taken));
  const varNames = declaring.flatMap(varsOf).map((each) => textOf(child(each, 'name')));
  const bases = declaring.filter((each) => each !== root).map(({ file }) => file!.name);
  const migration = { edits, varCount: varNames.length, bases };
  if (edits.length === 0) return migration;

  const copy = tempFolder.newFolder();
  copyFolders(
    local.map(({ folder }) => folder!),
    copy,
    tempFolder.root,
  );
  for (const { file, text } of edits) onDisk('copy', file, () => replaceInCopy(pathInCopy(copy, resolve(file)), text));
  const after = await outputOf({ ...request, directory: pathInCopy(copy, root.folder) }, tempFolder, report, copy);
  if (after === undefined) throw fail('the build would fail once the vars are moved, so nothing was written');
  checkUnchanged(differences(before, after, varNames), report);
  return migration;
}

/** What stands there may be read-only, or a link. */
function replaceInCopy(file: string, text: string): void {
  rmSync(file, { force: true });
  writeFileSync(file, text, { flag: 'wx' });
}
