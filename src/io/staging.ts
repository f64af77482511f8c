// New texts wait in temporary files beside the files that they replace. Those also keep two runs apart: a run goes on
// only if, with all of its own in place, it sees no other run's. So of two runs, one sees either the other's temporary
// files or the files that it changed.
import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  openSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  rmSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { errorCode, onDisk, sleep } from './errors.js';

export interface NewText {
  /** For messages. */
  readonly file: string;
  readonly folder: string;
  readonly text: string;
  readonly mode: number;
  /** By default the user. */
  readonly owner?: Pick<Stats, 'uid' | 'gid'>;
}

const TEMPORARY = /^\.krm-replace-(\d+)-.+\.tmp$/;
const PATIENCE_MS = 10_000;

function isRunning(pid: number): boolean {
  try {
    // Our own id on another run's file comes from another container, or from before a restart.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function keepOwner(descriptor: number, uid: number, gid: number): void {
  try {
    fchownSync(descriptor, uid, gid);
  } catch (error) {
    // Users can give a file only to a group that they are in.
    if (errorCode(error) !== 'EPERM') throw error;
  }
}

export class Staging {
  private readonly prefix = `.krm-replace-${process.pid}-${Math.random().toString(36).slice(2)}-`;
  private readonly folders: readonly string[];
  private readonly madeFolders: string[] = [];
  private readonly user = { uid: process.geteuid?.(), gid: process.getegid?.(), umask: process.umask() };

  constructor(private readonly texts: readonly NewText[]) {
    this.folders = [...new Set(texts.map(({ folder }) => folder))];
  }

  pathOf(index: number): string {
    return `${this.texts[index]!.folder}${sep}${this.prefix}${index}.tmp`;
  }

  /** Returns once every text is on disk, and no other run is writing in the same folders. */
  stageAll(): void {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      for (const folder of this.folders) onDisk('create', folder, () => this.makeFolder(folder));
      this.texts.forEach((text, index) => onDisk('write', text.file, () => this.stage(this.pathOf(index), text)));
      if (!this.othersAreWriting(deadline)) return;
      this.discard(this.texts.keys());
      do sleep(10 + Math.random() * 50);
      while (this.othersAreWriting(deadline));
    }
  }

  /** Also removes the folders that were made for nothing. */
  discard(indexes: Iterable<number>): void {
    const tidyUp = (removal: () => void): void => {
      try {
        removal();
      } catch (error) {
        // It was never made, or is in use. The failure that led here is the one to report.
        if (errorCode(error) === undefined) throw error;
      }
    };
    for (const index of indexes) tidyUp(() => rmSync(this.pathOf(index)));
    for (const folder of this.madeFolders.splice(0).toReversed()) tidyUp(() => rmdirSync(folder));
  }

  private makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    this.makeFolder(dirname(folder));
    if (mkdirSync(folder, { recursive: true }) !== undefined) this.madeFolders.push(folder);
  }

  private stage(path: string, { text, mode, owner }: NewText): void {
    const isOurs = !owner || (owner.uid === this.user.uid && owner.gid === this.user.gid);
    // Until it has the right group, nobody else may read it.
    const firstMode = isOurs ? mode & 0o777 & ~this.user.umask : 0o600;
    const descriptor = openSync(path, 'wx', firstMode);
    try {
      writeFileSync(descriptor, text);
      if (!isOurs) keepOwner(descriptor, this.user.uid === 0 ? owner.uid : -1, owner.gid);
      if (firstMode !== mode) fchmodSync(descriptor, mode);
    } finally {
      closeSync(descriptor);
    }
  }

  /** Removes what killed runs left. Should such a run be alive after all, it fails for want of its files. */
  private othersAreWriting(deadline: number): boolean {
    return this.folders.some((folder) =>
      (existsSync(folder) ? onDisk('read', folder, () => readdirSync(folder)) : []).some((name) => {
        const pid = name.startsWith(this.prefix) ? undefined : TEMPORARY.exec(name)?.[1];
        if (pid === undefined) return false;
        if (Date.now() < deadline && isRunning(Number(pid))) return true;
        onDisk('remove', join(folder, name), () => rmSync(join(folder, name), { force: true }));
        return false;
      }),
    );
  }
}
