import { Secrets } from '../../secrets/secrets.js';
import { contentsOf } from '../contents.js';
import type { Manifest } from '../manifest.js';
import { apply } from './apply.js';
import { remove } from './delete.js';
import { dryRun } from './dry-run.js';
import { sendable } from './objects.js';
import { readApplyOptions, readKubectlOptions, type ApplyOptions, type KubectlOptions } from './options.js';
import type { Outcome } from './outcome.js';
import { Session } from './session.js';
import { survey } from './survey.js';

export type { ApplyOptions, KubectlOptions } from './options.js';
export { ClusterError, type Outcome } from './outcome.js';

/** Each method rejects with a ClusterError, which says what had been done by then. */
export interface Cluster {
  /** Server-side apply: Namespaces and CRDs first, then, once those are established, the rest. Then it waits and prunes. */
  apply(manifest: Manifest, options?: ApplyOptions): Promise<Outcome[]>;
  /** What `apply` would create, change or delete. */
  dryRun(manifest: Manifest, options?: ApplyOptions): Promise<Outcome[]>;
  /** Deletes in reverse order. A Namespace or CRD goes only if `apply` created it. */
  delete(manifest: Manifest): Promise<Outcome[]>;
}

export function kubectl(options: KubectlOptions = {}): Cluster {
  const settings = readKubectlOptions(options);
  const release =
    (method: string, action: typeof apply): Cluster['apply'] =>
    async (manifest, applyOptions = {}) => {
      const { previous, timeoutSeconds } = readApplyOptions(method, applyOptions);
      const session = new Session(settings, 'applied', secretsOf(previous ? [manifest, previous] : [manifest]));
      const state = await survey(sendable(manifest), previous ? sendable(previous) : [], session);
      return action(state, session, timeoutSeconds);
    };
  return {
    apply: release('apply()', apply),
    dryRun: release('dryRun()', dryRun),
    async delete(manifest, extra?: unknown) {
      // `delete(manifest, { dryRun: true })` must not delete.
      if (extra !== undefined) throw new TypeError('delete() takes no options');
      const session = new Session(settings, 'deleted', secretsOf([manifest]));
      return remove(await survey([], sendable(manifest), session), session);
    },
  };
}

function secretsOf(manifests: readonly Manifest[]): Secrets {
  const contents = manifests.map(contentsOf);
  const secrets = new Secrets(...contents.map((each) => each.secrets));
  // A transform may have made new Secrets.
  for (const { resources } of contents) secrets.addResources(resources);
  return secrets;
}
