import { formatPath } from '../resource/field-path.js';
import { makeResult, type Location, type Result } from '../resource/report.js';
import { child, type Key, type Path, type Value } from '../yaml/value.js';

/** What a config can reach outside itself. Both throw a SyntaxMistake for a path that is out of bounds. */
export interface Surroundings {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Undefined if there is no such file. */
  readFile(path: string): Uint8Array | undefined;
  /** The files that a path, folder or glob names, as paths for messages and for reading. */
  findFiles(pattern: string): string[];
}

/** One config, or one file that it includes, while it is being read. */
export interface Reading {
  readonly file: string | undefined;
  /** The line of a value, where the config's lines are the ones that the user wrote. */
  readonly lineOf: (path: Path) => number | undefined;
  /** Whether a value was left blank, as opposed to being written `null`. */
  readonly isBlank: (path: Path) => boolean;
  /** kustomize has rewritten its numbers. */
  readonly normalised: boolean;
  readonly included: boolean;
  readonly surroundings: Surroundings;
  readonly mistakes: Result[];
  /** The files that are part of the config, and so no input. */
  readonly parts: string[];
}

/** A value of a config, with its place. */
export class Spot {
  constructor(
    readonly reading: Reading,
    readonly value: Value,
    private readonly parent?: Spot,
    private readonly key?: Key,
  ) {}

  get path(): Path {
    return this.parent ? [...this.parent.path, this.key!] : [];
  }

  get at(): Location {
    return () => this.describe(false);
  }

  below(key: Key, value: Value = child(this.value, key) ?? null): Spot {
    return new Spot(this.reading, value, this, key);
  }

  mistake(text: string): undefined {
    this.reading.mistakes.push(makeResult('error', text, { at: () => this.describe(true), file: this.reading.file }));
    return undefined;
  }

  private describe(withKeys: boolean): string {
    const { file = 'config', lineOf } = this.reading;
    const [line, keys] = [lineOf(this.path), formatPath(this.path)];
    if (line === undefined) return keys ? `${file}, ${keys}` : file;
    return withKeys && keys ? `${file}:${line}: ${keys}` : `${file}:${line}`;
  }
}
