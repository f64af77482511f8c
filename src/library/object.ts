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

/** `T` is the caller's word for what the resources are, such as a type of `kubernetes-types`. It is not checked. */
export type Predicate<T extends object = KubernetesObject> = (object: T) => boolean;

/** Fits wherever a predicate does, whatever its `T`. */
export type GeneralPredicate = <T extends object>(object: T) => boolean;

/** Edits the draft, or returns a whole resource to take its place. */
export type Transformer<T extends object = KubernetesObject> = (draft: T) => unknown;
