import { didYouMeanKeyword } from '../../report/wording.js';
import { CONTENTS } from '../contents.js';
import type { Manifest } from '../manifest.js';

export interface KubectlOptions {
  readonly kubeconfig?: string;
  readonly context?: string;
  /** For resources that name none. By default the one that kubectl would use: the context's, or the pod's own. */
  readonly namespace?: string;
  /** The program to run; `kubectl` on PATH by default. */
  readonly command?: string;
  /** `krm-replace` by default. */
  readonly fieldManager?: string;
  /** Take over fields that another manager owns, rather than fail. */
  readonly forceConflicts?: boolean;
  /** Takes the warnings of kubectl and the API server, which otherwise go to standard error. */
  readonly onWarning?: (message: string) => void;
}

export interface ApplyOptions {
  /** The release that is being replaced. What it has and the new one lacks is deleted, once all else has succeeded. */
  readonly prune?: Manifest;
  /** Wait until the workloads are ready: for five minutes at most, unless `timeoutSeconds` says otherwise. */
  readonly wait?: boolean | { readonly timeoutSeconds?: number };
}

const DEFAULT_TIMEOUT_SECONDS = 300;

/** A mistyped option would otherwise be left out, and a deployment would go to whichever cluster is current. */
function checkOptions<T extends object>(what: string, options: T, types: Record<keyof T, string>): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options) || CONTENTS.has(options)) {
    throw new TypeError(`${what} takes an object of options`);
  }
  const names = Object.keys(types);
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) {
      const hint = didYouMeanKeyword(name, names) || `; the options are ${names.join(', ')}`;
      throw new TypeError(`${what} has no option ${JSON.stringify(name)}${hint}`);
    }
    const expected = types[name as keyof T];
    if (value !== undefined && (value === null || !expected.split(' or ').includes(typeof value))) {
      throw new TypeError(`the option ${name} of ${what} must be of type ${expected}`);
    }
  }
}

export function readKubectlOptions(options: KubectlOptions): KubectlOptions {
  checkOptions('kubectl()', options, {
    kubeconfig: 'string',
    context: 'string',
    namespace: 'string',
    command: 'string',
    fieldManager: 'string',
    forceConflicts: 'boolean',
    onWarning: 'function',
  });
  return { ...options };
}

/** `timeoutSeconds` is undefined if there is to be no waiting. */
export function readApplyOptions(
  method: string,
  options: ApplyOptions,
): { previous: Manifest | undefined; timeoutSeconds: number | undefined } {
  checkOptions(method, options, { prune: 'object', wait: 'boolean or object' });
  const { prune: previous, wait } = options;
  if (!wait) return { previous, timeoutSeconds: undefined };
  const waiting = wait === true ? {} : wait;
  checkOptions('wait', waiting, { timeoutSeconds: 'number' });
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = waiting;
  if (!(timeoutSeconds > 0)) throw new TypeError('the option timeoutSeconds of wait must be greater than 0');
  return { previous, timeoutSeconds };
}
