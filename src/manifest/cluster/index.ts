import type { Manifest } from '../manifest.js';
import { apply } from './apply.js';
import { remove } from './delete.js';
import { dryRun } from './dry-run.js';
import { secretsIn, sendable } from './objects.js';
import type { Outcome } from './outcome.js';
import { Session, type KubectlOptions } from './session.js';

export { ClusterError, type Outcome } from './outcome.js';
export type { KubectlOptions } from './session.js';

/** Each method rejects with a ClusterError, which says what had been done by then. */
export interface Cluster {
  /** Server-side apply: Namespaces and CRDs first, then, once those are established, the rest. */
  apply(manifest: Manifest): Promise<Outcome[]>;
  /** What `apply` would create or change. */
  dryRun(manifest: Manifest): Promise<Outcome[]>;
  /** Deletes in reverse order. A Namespace or CRD goes only if `apply` created it. */
  delete(manifest: Manifest): Promise<Outcome[]>;
}

export function kubectl(options: KubectlOptions = {}): Cluster {
  const settings = { ...options };
  const method =
    (action: typeof apply, verb: 'applied' | 'deleted'): Cluster['apply'] =>
    async (manifest) => {
      const objects = sendable(manifest);
      return objects.length === 0 ? [] : action(objects, new Session(settings, verb, () => secretsIn(manifest)));
    };
  return { apply: method(apply, 'applied'), dryRun: method(dryRun, 'applied'), delete: method(remove, 'deleted') };
}
