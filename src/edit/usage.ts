// What the steps of a run have read and made, apart from the fields that they wrote.
import type { FieldPath } from '../resource/paths/field-path.js';
import type { Origin, Resource } from '../resource/resource.js';
import type { Path } from '../yaml/value.js';

export interface Dependency {
  readonly origin: Origin;
  readonly path: Path;
  /** A resource, or the old name of a namespace. */
  readonly on: Resource | string;
}

export class Usage {
  /** The fields that sources read. */
  readonly reads: { readonly origin: Origin; readonly path: Path }[] = [];
  /** The paths that targets followed. */
  readonly paths = new Set<FieldPath>();
  /** The fields whose text comes from another resource: references that followed it, and checksums. */
  readonly dependencies: Dependency[] = [];
  /** The versions of each resource that a step exchanged for another, without making it anew. */
  readonly exchanged = new Map<Origin, readonly [Resource, Resource]>();
  /** The resources that a step made as a whole, as it made them. */
  readonly made = new Map<Origin, Resource>();
}
