// A config in the middle of a kustomize build copies what its sources hold at the end of that build.
import type { Workspace } from '../edit/workspace.js';
import { NAME } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import { equal, type Path, type Value } from '../yaml/value.js';
import type { Finding } from './find.js';
import type { FieldSource, Payload, Source } from './source.js';

/** A source as an earlier pass found it in the finished build. */
export interface FinalValue {
  readonly source: FieldSource;
  readonly finding: Finding;
  /** Set for a name that later layers change. */
  readonly name?: {
    /** What it is at the config's layer. Throws if that is not known. */
    atLayer(): Finding;
    /** Is told what the source's options make of the final name. */
    onRead(value: Value | undefined): void;
  };
}

/** Each method notes a read, and gives the final value if it is known to differ. */
export interface LaterLayers {
  field(source: FieldSource, atLayer: Finding): FinalValue | undefined;
  /** For a variable of `substitute`, which a later layer may give in another resource than `holder`. */
  variable(
    label: string,
    holder: Resource | undefined,
    sourceAtEnd: (end: Workspace) => Source | undefined,
  ): FinalValue | undefined;
}

export interface LayeredPayload extends Payload {
  /** For `metadata.name`, to which later layers would add their prefixes a second time. */
  readonly atLayer?: () => Payload | undefined;
}

/** What this field is given in place of the payload. */
export function payloadForField(payload: LayeredPayload, field: Path): Payload {
  return (payload.atLayer && equal(field, NAME) && payload.atLayer()) || payload;
}
