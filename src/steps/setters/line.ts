// The line of a marked field in the user's file.
import { join } from 'node:path';
import { fileIndexIn, PACKAGE_PATH } from '../../resource/bookkeeping.js';
import type { Document, Item } from '../../resource/document.js';
import { KrmReplaceError } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { SyntaxMistake } from '../../resource/text/regex.js';
import { equal, textOf } from '../../yaml/value.js';
import { markedFields, type MarkedField } from './comments.js';

export type FileReader = (path: string) => Document | undefined;

function documentOnDisk(path: string, readFile: FileReader): Document | undefined {
  try {
    return readFile(path);
  } catch (error) {
    if (error instanceof KrmReplaceError || error instanceof SyntaxMistake) return undefined;
    throw error;
  }
}

/** kpt sends a rewritten copy of each file, so there the line is looked up on disk. A container cannot see the disk. */
export function lineFinder(readFile: FileReader): (resource: Resource, field: MarkedField) => number | undefined {
  const documents = new Map<string, Document | undefined>();
  return ({ origin, bookkeeping }, field) => {
    if (origin.line !== undefined) return (origin as Item).tree.lineAt(field.offset);
    if (origin.file === undefined) return undefined;
    const path = join(textOf(bookkeeping[PACKAGE_PATH]), origin.file);
    if (!documents.has(path)) documents.set(path, documentOnDisk(path, readFile));
    const document = documents.get(path);
    const twin = document?.resources[Number(fileIndexIn(bookkeeping))];
    const same =
      twin && markedFields(twin).find((each) => each.pattern === field.pattern && equal(each.path, field.path));
    return same && document!.tree.lineAt(same.offset);
  };
}
