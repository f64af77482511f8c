// A file that a kustomization lists. What cannot be read is left for kustomize to report.
import { readText } from '../../io/read.js';
import { unlessFailing } from '../../report/report.js';
import { filledRoots, parseInput, readDocument } from '../../io/parse.js';
import type { Resource } from '../../resource/resource.js';
import type { Value } from '../../yaml/value.js';
import { once } from './once.js';

export const CONFIG_API_VERSION = 'krm-replace/v1';

/** A file or folder, by its three names. */
export interface Place {
  /** Where it is on disk, once links are followed. */
  readonly path: string;
  /** As kustomize's origins name it: they join the entries that lead to it, and follow no link. */
  readonly key: string;
  readonly isRemote: boolean;
  /** For messages. */
  readonly show: (path: string) => string;
}

/** None if the text cannot be parsed. */
export function documentsInText(text: string): Value[] {
  const tree = unlessFailing(() => parseInput({ text }, 'kubectl'));
  return tree ? filledRoots(tree).map((root) => tree.value(root)) : [];
}

export function documentsOf(path: string): Value[] {
  return documentsInText(unlessFailing(() => readText(path)) ?? '');
}

export class ListedFile {
  readonly name: string;
  readonly text: string;
  /** Its text is an entry of the kustomization file at `place`. */
  readonly isInline: boolean;
  private readonly parsed = once(() => unlessFailing(() => readDocument({ file: this.name, text: this.text })));

  constructor(
    readonly place: Place,
    inline?: string,
  ) {
    this.name = place.show(place.path);
    this.text = inline ?? unlessFailing(() => readText(place.path)) ?? '';
    this.isInline = inline !== undefined;
  }

  /** Cheaper than parsing it, and never wrongly false. */
  get mayHoldConfig(): boolean {
    return this.text.includes(CONFIG_API_VERSION);
  }

  get resources(): readonly Resource[] {
    return this.parsed()?.resources ?? [];
  }

  /** Whether each of its documents is a resource. */
  get isReadable(): boolean {
    return this.parsed()?.otherDocuments.length === 0;
  }
}
