// The kubectl calls of one apply, dry run or delete. Objects go through standard input, many to a process.
import { identityOf, idOf, type Id } from '../../resource/id.js';
import type { Secrets } from '../../secrets/secrets.js';
import { showText } from '../../report/wording.js';
import { parse } from '../../yaml/parse.js';
import { COMPACT_JSON, renderFlow } from '../../yaml/render.js';
import { isList, type Mapping } from '../../yaml/value.js';
import { stubOf } from './objects.js';
import type { KubectlOptions } from './options.js';
import { ClusterError, type Outcome } from './outcome.js';

interface Answer {
  readonly stdout: string;
  /** As it came, secrets and all. */
  readonly stderr: string;
  /** Why the call failed, if it did, for `Session.error`. */
  readonly failure: string | undefined;
}

/** Objects as the server gave them. */
export type Found = (id: Id) => Mapping | undefined;

/** A kuberc sets flags for a person at a terminal: it can make a delete ask first, or turn an apply into a dry run. */
const WITHOUT_KUBERC = { KUBERC: 'off' };
const GET = ['get', '--ignore-not-found', '--show-managed-fields', '--output=json'];
const LOG_LINE = /^[EWI]\d{4} /;
const WARNING = /^warning: /i;
const UNREACHABLE = /connection (?:to the server .* was )?refused|unable to connect|no such host|i\/o timeout/i;

export function objectsIn(stdout: string): Found {
  const tree = parse(stdout);
  const printed = tree.roots
    .map((root) => tree.value(root) as Mapping)
    .flatMap((value) => (value.kind === 'List' && isList(value.items) ? (value.items as Mapping[]) : [value]));
  const objects = new Map(printed.map((object) => [identityOf(idOf(object)), object]));
  return (id) => objects.get(identityOf(id));
}

export class Session {
  readonly done: Outcome[] = [];
  readonly fieldManager: string;
  private readonly warnings = new Set<string>();

  constructor(
    readonly options: KubectlOptions,
    private readonly verb: 'applied' | 'deleted',
    private readonly secrets: Secrets,
  ) {
    this.fieldManager = options.fieldManager ?? 'krm-replace';
    // An unset variable must not send a deployment to whichever cluster or namespace is current.
    const empty = (['kubeconfig', 'context', 'namespace'] as const).find((name) => options[name] === '');
    if (empty) throw this.error(`${empty} must not be empty; leave it out to use the current one`);
  }

  get applyArguments(): string[] {
    const force = this.options.forceConflicts ? ['--force-conflicts'] : [];
    return ['apply', '--server-side', `--field-manager=${this.fieldManager}`, ...force, '--output=json'];
  }

  error(reason: string, unconfirmed?: readonly Id[]): ClusterError {
    return new ClusterError(reason, this.verb, this.done, unconfirmed, this.secrets);
  }

  async attempt(args: readonly string[], objects?: readonly Mapping[]): Promise<Answer> {
    if (objects?.length === 0) return { stdout: '', stderr: '', failure: undefined };
    const { command = 'kubectl', kubeconfig, context } = this.options;
    const connection = [
      ...(kubeconfig === undefined ? [] : [`--kubeconfig=${kubeconfig}`]),
      ...(context === undefined ? [] : [`--context=${context}`]),
    ];
    // Not a List, which kubectl would check itself against a schema that it must first download.
    const input = (objects ?? []).map((object) => renderFlow(object, COMPACT_JSON)).join('\n');
    const { execa } = await import('execa');
    const result = await execa(command, [...connection, ...args, ...(objects ? ['--filename=-'] : [])], {
      input,
      env: WITHOUT_KUBERC,
      reject: false,
      maxBuffer: Infinity,
    });
    if (result.code === 'ENOENT') {
      throw this.error(`${command} was not found; install kubectl, or give its path as the option "command"`);
    }
    const { stdout = '', stderr = '' } = result;
    // kubectl logs each retry before it says what went wrong.
    const lines = stderr.split('\n').filter((line) => line !== '' && !LOG_LINE.test(line));
    for (const line of lines) if (WARNING.test(line)) this.warn(this.secrets.hide(line.replace(WARNING, '')));
    const complaint = lines.filter((line) => !WARNING.test(line)).join('\n') || result.shortMessage!;
    return { stdout, stderr, failure: result.failed ? describeFailure(args[0]!, complaint) : undefined };
  }

  /** The objects that a call prints. */
  async call(args: readonly string[], objects: readonly Mapping[]): Promise<Found> {
    const { stdout, failure } = await this.attempt(args, objects);
    if (failure) throw this.error(failure);
    return objectsIn(stdout);
  }

  get(ids: readonly Id[]): Promise<Found> {
    return this.call(GET, ids.map(stubOf));
  }

  /** As `get`, for objects that a call may have changed. `failure` is that call's. */
  async confirm(ids: readonly Id[], failure: string | undefined): Promise<Found> {
    const answer = await this.attempt(GET, ids.map(stubOf));
    if (answer.failure) throw this.error(failure ?? answer.failure, ids);
    return objectsIn(answer.stdout);
  }

  private warn(message: string): void {
    if (this.warnings.has(message)) return;
    this.warnings.add(message);
    if (this.options.onWarning) this.options.onWarning(message);
    else process.stderr.write(`warning: ${message}\n`);
  }
}

function describeFailure(command: string, complaint: string): string {
  if (UNREACHABLE.test(complaint) && !complaint.includes('Error from server')) {
    return `the API server is unreachable: ${showText(complaint)}`;
  }
  const hint = complaint.includes('--force-conflicts') ? '\nHere that flag is the option forceConflicts.' : '';
  return `kubectl ${command} failed: ${showText(complaint)}${hint}`;
}
