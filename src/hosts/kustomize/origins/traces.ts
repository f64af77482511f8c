// kustomize's own record of the file that a resource came from, and of the transformers that ran on it.
import { KUSTOMIZE_ORIGIN, TRANSFORMATIONS } from '../../../resource/bookkeeping.js';
import { Embedded } from '../../../yaml/embedded.js';
import { getIn, listOf, mappingOf, textOf, type Mapping, type Value } from '../../../yaml/value.js';

export interface FileOrigin {
  /** From the wrapper, or from the root of `repo`. */
  readonly path: string;
  /** Empty for a local file. */
  readonly repo: string;
  readonly ref: string;
  /** The kind of the generator or transformer that the file configures. Empty if it holds the resource itself. */
  readonly configures: string;
}

export interface Trace {
  readonly origin: FileOrigin;
  readonly transformers: readonly FileOrigin[];
}

/** kustomize puts this before the paths of a remote base that is the root of its repository. */
const REPOSITORY_ROOT = /^notCloned\//;

function fileOrigin(value: Value | undefined): FileOrigin {
  const { path, configuredIn, repo, ref } = mappingOf(value);
  const file = textOf(configuredIn ?? path);
  return {
    path: repo ? file.replace(REPOSITORY_ROOT, '') : file,
    repo: textOf(repo),
    ref: textOf(ref),
    configures: textOf(getIn(value, ['configuredBy', 'kind'])),
  };
}

/** Resources from one file share their marks, and so their trace. */
export function tracesOf(marks: readonly Mapping[]): (Trace | undefined)[] {
  const read = (annotation: Value | undefined): Value | undefined => new Embedded(textOf(annotation)).documents[0];
  const traces = new Map<Mapping, Trace>();
  for (const each of new Set(marks.filter((candidate) => KUSTOMIZE_ORIGIN in candidate))) {
    traces.set(each, {
      origin: fileOrigin(read(each[KUSTOMIZE_ORIGIN])),
      transformers: listOf(read(each[TRANSFORMATIONS])).map(fileOrigin),
    });
  }
  return marks.map((each) => traces.get(each));
}

export function filesIn(trace: Trace | undefined): FileOrigin[] {
  return trace ? [trace.origin, ...trace.transformers] : [];
}

/** A patch that replaces all annotations becomes the origin itself, and the earlier transformers are forgotten. */
export function hasLostOrigin({ origin }: Trace): boolean {
  return origin.configures.endsWith('Transformer');
}
