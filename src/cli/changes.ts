// What a run would do to each file.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '../io/read.js';
import type { InputFile } from '../hosts/inputs.js';
import type { Output } from '../hosts/output.js';
import { filledRoots, readDocument } from '../io/parse.js';
import type { Document } from '../resource/document.js';
import { fail } from '../report/report.js';
import { asFileName, wantedPathOf } from '../resource/origins.js';
import type { Origin, Resource } from '../resource/resource.js';
import { applySplices, type Splice } from '../yaml/splice.js';

export interface FileChange {
  readonly action: 'change' | 'create' | 'delete';
  readonly file: string;
  readonly document: Document;
  readonly added: readonly Resource[];
  readonly splices: readonly Splice[];
  readonly text: string;
  /** Whose mode and owner it gets: its own, or for a new file those of the file that it was made from. */
  readonly like: InputFile;
}

/** Unless its step says otherwise, as kpt names the file of a new resource. */
function fileFor({ id, origin }: Resource, root: string): string {
  const wanted = wantedPathOf(origin);
  if (wanted !== undefined) return join(root, wanted);
  return join(root, asFileName(id.namespace), `${asFileName(id.kind.toLowerCase())}_${asFileName(id.name)}.yaml`);
}

export function changesTo(documents: readonly Document[], output: Output, { inPlace = true } = {}): FileChange[] {
  const planned = documents.map((document) => ({
    document,
    added: [] as Resource[],
    like: document.source as InputFile,
  }));
  if (output.added.length > 0) {
    const byOrigin = new Map<Origin | undefined, (typeof planned)[number]>(
      planned.flatMap((each) => each.document.resources.map(({ origin }) => [origin, each])),
    );
    const byFile = new Map(planned.map((each) => [resolve(each.like.file ?? ''), each]));
    for (const resource of output.added) {
      const maker = byOrigin.get(resource.origin.madeFrom)!;
      // Standard input has no folder to put a new file in.
      const file = maker.like.root === undefined ? '' : fileFor(resource, maker.like.root);
      if (!byFile.has(resolve(file))) {
        planned.push({ document: readDocument({ file, text: '' }), added: [], like: maker.like });
        byFile.set(resolve(file), planned.at(-1)!);
      }
      byFile.get(resolve(file))!.added.push(resource);
    }
  }
  return planned.flatMap(({ document, added, like }): FileChange[] => {
    const { file = 'input', text: before } = document.source;
    const splices = output.edit(document, added).splices();
    const text = splices.length > 0 ? applySplices(before, splices) : before;
    const isNew = document.source !== like;
    if (text === before || (isNew && inPlace && isThereAlready(file, text))) return [];
    const emptied =
      added.length === 0 &&
      document.resources.every((resource) => !output.versionOf(resource)) &&
      filledRoots(readDocument({ text }).tree).length === 0;
    return [
      {
        action: isNew ? 'create' : emptied ? 'delete' : 'change',
        file,
        document,
        added,
        like,
        text,
        splices: emptied ? [{ start: 0, end: before.length, text: '' }] : splices,
      },
    ];
  });
}

function isThereAlready(file: string, text: string): boolean {
  if (!existsSync(file)) return false;
  if (readText(file) === text) return true;
  throw fail(`a copy belongs in ${file}, which exists and is not among the inputs; pass its folder too`, { file });
}
