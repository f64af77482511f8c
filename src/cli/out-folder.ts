// The folder of --out. A record in it lists the files that were written there, each with a digest of its text, so that
// no other file is ever replaced or removed.
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, rmdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { errorCode, onDisk } from '../io/errors.js';
import { realPathOf, routeTo } from '../io/folder.js';
import { readSnapshot, statOf } from '../io/read.js';
import { fail, KrmReplaceError, type Report } from '../report/report.js';
import { plural } from '../report/wording.js';
import { writeFiles, type FileWrite } from './write-files.js';

/** Hidden and with no extension, so that kubectl, Argo CD and Flux pass it over. */
const RECORD = '.krm-replace-out';
const HEADING = '# Files written by krm-replace --out, version 1\n';
const ENTRY = /^([\da-f]{64}) ("(?:[^"\\]|\\.)+")$/;

export interface OutFile {
  /** Its path below the folder. */
  readonly name: string;
  readonly text: string;
  /** The file that it was made from, whose mode it gets when it is new. */
  readonly like?: FileWrite['like'];
}

type Existing = NonNullable<FileWrite['like']>;

/** git may have changed the line ends. */
function digestOf(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');
}

function entryOf(line: string): [name: string, digest: string] | undefined {
  const [, digest, quoted] = ENTRY.exec(line) ?? [];
  try {
    return digest === undefined ? undefined : [JSON.parse(quoted!) as string, digest];
  } catch {
    return undefined;
  }
}

export class OutFolder {
  readonly realPath: string;
  private readonly record: Existing | undefined;
  /** The digests of the earlier runs' files, by name. */
  private readonly earlier: ReadonlyMap<string, string>;

  constructor(private readonly folder: string) {
    if (existsSync(folder) && !statOf(folder).isDirectory()) {
      throw fail(`--out needs a folder, and ${folder} is a file`);
    }
    this.realPath = realPathOf(folder);
    this.record = this.read(RECORD);
    const [heading, ...lines] = (this.record?.text ?? HEADING).trimEnd().split(/\r?\n/);
    const entries = lines.map(entryOf).filter((entry) => entry !== undefined);
    if (`${heading}\n` !== HEADING || entries.length < lines.length) {
      throw fail(`cannot read ${join(folder, RECORD)}, the list of what --out wrote; restore it, or empty ${folder}`);
    }
    this.earlier = new Map(entries);
  }

  /** The error for a folder that holds `input` or, if none is given, for one that the next run would read as input. */
  wouldBeInput(input?: string): KrmReplaceError {
    const reason =
      input === undefined ? 'would be read as input' : `holds ${relative('.', input) || '.'}, which is input`;
    return fail(`--out ${this.folder} ${reason}; name a folder apart from the input`);
  }

  /** Gives a summary. Nothing is removed unless the files are complete: a build that failed keeps its last result. */
  async write(files: readonly OutFile[], report: Report, { isComplete = true } = {}): Promise<string> {
    const digests = new Map<string, string>();
    const writes: FileWrite[] = [];
    for (const { name: path, text, like } of files) {
      const [name, file] = [path.replaceAll(sep, '/'), join(this.folder, path)];
      if (digests.has(name)) throw fail(`two results would both be written to ${file}`, { file });
      digests.set(name, digestOf(text));
      const existing = this.read(name);
      if (!existing) writes.push({ action: 'create', file, text, like });
      else if (existing.text !== text) writes.push({ action: 'change', file, text, like: this.own(name, existing) });
    }
    const writtenCount = writes.length;
    for (const [name, digest] of this.earlier) {
      if (digests.has(name)) continue;
      if (isComplete) writes.push(...this.removalOf(name, report));
      else digests.set(name, digest);
    }
    await writeFiles([...writes, ...this.writeOfRecord(digests)]);
    const removed = writes.slice(writtenCount);
    for (const { file } of removed) this.removeEmptyFoldersAbove(file);
    const others = [
      `${files.length - writtenCount} unchanged`,
      ...(removed.length > 0 ? [`${removed.length} removed`] : []),
    ];
    return `wrote ${plural(writtenCount, 'file')} to ${this.folder} (${others.join(', ')})`;
  }

  /** Undefined if there is no such file. */
  private read(name: string): Existing | undefined {
    const file = join(this.folder, name);
    const leavesFolder = name.split('/').includes('..') || realPathOf(file) !== join(this.realPath, name);
    const stats = onDisk('write', file, () => lstatSync(file, { throwIfNoEntry: false }));
    if (leavesFolder || (stats && !stats.isFile())) {
      throw fail(`cannot write ${file}: it is a folder, or a link or ".." leads elsewhere; remove it`, { file });
    }
    if (!stats) return undefined;
    const { bytes, ...snapshot } = readSnapshot(file);
    return { ...snapshot, text: bytes.toString(), isLink: false };
  }

  private own(name: string, existing: Existing): Existing {
    if (this.earlier.get(name) === digestOf(existing.text)) return existing;
    const file = join(this.folder, name);
    const reason = this.earlier.has(name) ? 'it has been edited since --out wrote it' : '--out did not write it';
    throw fail(`cannot replace ${file}: ${reason}; move or remove it, and run again`, { file });
  }

  private removalOf(name: string, report: Report): FileWrite[] {
    const [file, existing] = [join(this.folder, name), this.read(name)];
    if (!existing) return [];
    if (digestOf(existing.text) === this.earlier.get(name)) {
      return [{ action: 'delete', file, text: '', like: existing }];
    }
    report.add('warning', `${file} is no longer a result, but it has been edited since --out wrote it, so it stays`, {
      file,
    });
    return [];
  }

  /** If a run ends before the record is written, the next finds the texts that it would write, and takes them as its own. */
  private writeOfRecord(digests: ReadonlyMap<string, string>): FileWrite[] {
    const lines = [...digests.keys()].toSorted().map((name) => `${digests.get(name)} ${JSON.stringify(name)}\n`);
    const [text, like] = [HEADING + lines.join(''), this.record];
    if (text === (like?.text ?? HEADING)) return [];
    return [{ action: like ? 'change' : 'create', file: join(this.folder, RECORD), text, like, isLast: true }];
  }

  private removeEmptyFoldersAbove(file: string): void {
    try {
      for (const folder of routeTo(dirname(relative(this.folder, file)))
        .slice(1)
        .toReversed()) {
        rmdirSync(join(this.folder, folder));
      }
    } catch (error) {
      // A folder that is not empty stays.
      if (errorCode(error) === undefined) throw error;
    }
  }
}
