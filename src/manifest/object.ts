/* oxlint-disable typescript/no-explicit-any -- a resource's other fields depend on its kind, and callers know them */

/** A resource as a plain object. Integers beyond 2^53 are bigints. */
export interface KubernetesObject {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    [field: string]: any;
  };
  [field: string]: any;
}

export type Predicate = (object: KubernetesObject) => boolean;

/** Edits the draft, or returns a whole resource to take its place. */
export type Transformer = (draft: KubernetesObject) => unknown;
