import type { ReferenceRow } from '../../kubernetes/reference-table.js';
import type { Path } from '../../yaml/value.js';
import type { Reference, Rule } from '../reference.js';
import type { Setting, Settings } from './settings.js';
import type { Urls } from './urls.js';
import type { Names } from './words.js';

export interface TextPlace {
  readonly path: Path;
  readonly isBase64?: boolean;
  readonly text: string;
}

/** A string of a resource, and what its surroundings say about it. */
export interface SearchedText extends TextPlace {
  readonly names: Names;
  readonly settings: Settings;
  readonly urls: Urls;
  /** The value of a variable such as `$(NS)`, if the config or the container gives it outright. */
  valueOf(variable: string): string | undefined;
  /** Whether an nginx config in the resource has an `upstream` of this name, which its URLs then mean. */
  isUpstream(name: string): boolean;
}

export type Located = Pick<Reference, 'namespace' | 'namespaceAt'>;

/** All have the same keys, which keeps the code that reads many of them quick. */
export function referenceIn(
  { path, isBase64 }: TextPlace,
  rule: Rule,
  rows: readonly ReferenceRow[],
  name: string,
  nameAt: number,
  where?: Located,
  setting?: Setting,
  port?: string,
): Reference {
  const [namespace, namespaceAt] = [where?.namespace, where?.namespaceAt];
  return { path, rule, rows, name, nameAt, namespace, namespaceAt, isInText: true, isBase64, setting, port };
}
