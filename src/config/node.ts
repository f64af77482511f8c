import type { ConfigEnvironment } from '../io/config-environment.js';
import { makeResult, type Location, type Result } from '../report/report.js';
import { formatPath } from '../resource/paths/field-path.js';
import type { IdPattern } from '../select/id-pattern.js';
import type { Selector } from '../select/selector.js';
import { child, type Key, type Path, type Value } from '../yaml/value.js';

/** One config, or one file that it includes, while it is being read. */
export interface Reading {
  /** What messages call it. */
  readonly file: string | undefined;
  /** The config's own file, if the user gave it as one. */
  readonly path: string | undefined;
  /** The line of a value, where the config's lines are the ones that the user wrote. */
  readonly lineOf: (path: Path) => number | undefined;
  /** Whether a value was left blank, as opposed to being written `null`. */
  readonly isBlank: (path: Path) => boolean;
  /** kustomize has rewritten its numbers. */
  readonly normalised: boolean;
  readonly included: boolean;
  readonly environment: ConfigEnvironment;
  readonly mistakes: Result[];
  /** The files that are part of the config, and so no input. */
  readonly parts: string[];
  /** What those files hold. */
  readonly includedValues: Value[];
  readonly selectors: Selector[];
  readonly optionalSources: Location[];
  /** What its selectors have under `document`. */
  readonly documentGlobs: IdPattern[];
}

/** A value of a config, with its place. */
export class ConfigNode {
  constructor(
    readonly reading: Reading,
    readonly value: Value,
    private readonly parent?: ConfigNode,
    private readonly key?: Key,
  ) {}

  get path(): Path {
    return this.parent ? [...this.parent.path, this.key!] : [];
  }

  get at(): Location {
    return () => this.describe(false);
  }

  below(key: Key, value: Value = child(this.value, key) ?? null): ConfigNode {
    return new ConfigNode(this.reading, value, this, key);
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
