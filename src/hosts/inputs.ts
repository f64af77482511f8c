// Files and folders as input.
import { existsSync, lstatSync, realpathSync, type Stats } from 'node:fs';
import { dirname, join, normalize, resolve } from 'node:path';
import { onDisk } from '../io/errors.js';
import { excludedBy, ignoredBelow } from '../io/exclusions.js';
import { manifestsBelow, type LeavesOut } from '../io/folder.js';
import {
  checkSize,
  decode,
  decodeLeniently,
  readSnapshot,
  readStandardInput,
  readText,
  statOf,
  type FileAsRead,
  type Snapshot,
} from '../io/read.js';
import { readDocument } from '../io/parse.js';
import type { Document, InputText } from '../resource/document.js';
import { fail, KrmReplaceError, type Report } from '../report/report.js';
import { listSome } from '../report/wording.js';
import type { Gaps } from '../resource/origins.js';
import type { Resource } from '../resource/resource.js';

/** A file that the paths lead to. */
interface InputPath {
  readonly file: string;
  /** The folder that it was found in, where new files go. */
  readonly root: string;
  readonly within: string;
  readonly isLink: boolean;
  /** The user named its folder, and not the file itself. */
  readonly fromFolder: boolean;
}

export interface InputFile extends InputPath, FileAsRead, Gaps {}

export interface InputOptions {
  /** The config's own files. */
  readonly leftOut?: readonly string[];
  /** Is told of each of those that a path names by itself. */
  readonly onNamedLeftOut?: (file: string) => void;
  readonly exclude?: readonly string[];
  /** Is told of the files that are passed over. */
  readonly report?: Report;
  /** Is given the size of the input. */
  readonly beforeParsing?: (size: number) => void;
}

const STANDARD_INPUT = '-';
const EXCLUDE_ADVICE = 'to leave it out, use --exclude or a .krmignore file';

export function isInputFile(source: InputText): source is InputFile {
  return 'stats' in source;
}

/** What is excluded or ignored is added to `unread`. */
function filesAt(path: string, isExcluded: (path: string, within: string) => boolean, unread: string[]): InputPath[] {
  if (isExcluded(path, path)) {
    unread.push(path);
    return [];
  }
  const own = onDisk('read', path, () => lstatSync(path));
  const fromFolder = (own.isSymbolicLink() ? statOf(path) : own).isDirectory();
  const root = fromFolder ? path : dirname(path);
  const prefix = join(root, '_').slice(0, -1);
  const at = (file: string, isLink: boolean): InputPath => ({
    file,
    root,
    within: file.slice(prefix.length),
    isLink,
    fromFolder,
  });
  if (!fromFolder) return [at(path, own.isSymbolicLink())];
  const isIgnored = ignoredBelow(root);
  const leavesOut: LeavesOut = (within, isFolder) => {
    const isLeftOut = isExcluded(prefix + within, within) || isIgnored(within, isFolder);
    if (isLeftOut) unread.push(prefix + within);
    return isLeftOut;
  };
  return manifestsBelow(root, leavesOut).map((found) => at(found.path, found.isLink));
}

/** By path for hard links, as replacing one leaves the others, and for inode numbers that would be rounded. */
function identity(file: string, { dev, ino, nlink }: Stats): string {
  return nlink > 1 || !Number.isSafeInteger(ino)
    ? onDisk('read', file, () => realpathSync.native(file))
    : `${dev}:${ino}`;
}

/** For text that cannot be parsed. One key is enough where it starts a line; elsewhere it takes two. */
function looksLikeManifest(unparsed: string): boolean {
  // UTF-32, and UTF-16 without a byte-order mark, have NULs between the letters.
  const text = unparsed.replaceAll('\0', '');
  return (
    /^\ufeff?(?:apiVersion|kind)\s*:/m.test(text) ||
    (/\bkind["']?\s*:/.test(text) && /\b(?:apiVersion|metadata)["']?\s*:/.test(text))
  );
}

function withExcludeAdvice(error: unknown): unknown {
  if (!(error instanceof KrmReplaceError)) return error;
  return new KrmReplaceError(error.results.map((each) => ({ ...each, message: `${each.message}; ${EXCLUDE_ADVICE}` })));
}

function snapshotOf({ file, fromFolder }: InputPath): Snapshot {
  try {
    return readSnapshot(file);
  } catch (error) {
    throw fromFolder ? withExcludeAdvice(error) : error;
  }
}

/** Throws, unless the file only lay in a folder and was not meant to be a manifest. */
function passOver({ file, fromFolder }: InputPath, text: string, error: unknown): string {
  if (!fromFolder || !(error instanceof KrmReplaceError)) throw error;
  if (looksLikeManifest(text)) throw withExcludeAdvice(error);
  return file;
}

/** Each file once, however many paths lead to it. */
export function readInputs(
  paths: readonly string[],
  { leftOut = [], onNamedLeftOut, exclude = [], report, beforeParsing }: InputOptions = {},
): Document[] {
  const own = new Set(leftOut.map((file) => identity(file, statOf(file))));
  const seen = new Set(own);
  const isExcluded = excludedBy(exclude);
  const passedOver: string[] = [];
  const unread: string[] = [];
  let size = 0;
  const readFile = (path: InputPath): InputFile | [] => {
    const { file, root, within, isLink, fromFolder } = path;
    const { bytes, stats, readAtMs } = snapshotOf(path);
    const key = identity(file, stats);
    if (!fromFolder && own.has(key)) onNamedLeftOut?.(file);
    if (seen.has(key)) return [];
    seen.add(key);
    checkSize((size += bytes.length), 'the input');
    try {
      return { file, root, within, isLink, fromFolder, stats, readAtMs, unread, text: decode(bytes, file) };
    } catch (error) {
      passedOver.push(passOver(path, decodeLeniently(bytes), error));
      return [];
    }
  };
  const sources = paths.flatMap((path): (InputText & Gaps)[] => {
    // An unset shell variable must not come to mean the working directory.
    if (path === '') throw fail('one of the paths is empty; write . for the working directory');
    if (path !== STANDARD_INPUT) return filesAt(normalize(path), isExcluded, unread).flatMap(readFile);
    const text = readStandardInput();
    checkSize((size += text.length), 'the input');
    return [{ text, unread }];
  });
  beforeParsing?.(size);
  const documents = sources.flatMap((source) => {
    try {
      return readDocument(source);
    } catch (error) {
      if (!isInputFile(source)) throw error;
      passedOver.push(passOver(source, source.text, error));
      return [];
    }
  });
  for (const file of passedOver) unread.push(file);
  if (passedOver.length > 0) {
    report?.add('info', `left out, as neither YAML nor like a manifest: ${listSome(passedOver, String)}`);
  }
  return documents;
}

/** None if there is no such file. */
export function resourcesOnDisk(file: string): readonly Resource[] {
  return existsSync(file) ? readDocument({ file, text: readText(file) }).resources : [];
}

/** The Kptfiles of the packages that hold the files. */
export function kptfilesAround(files: readonly string[]): Resource[] {
  const folders = new Set<string>();
  for (const start of new Set(files.map(dirname))) {
    for (let folder = resolve(start); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  return [...folders].flatMap((folder) => resourcesOnDisk(join(folder, 'Kptfile')));
}
