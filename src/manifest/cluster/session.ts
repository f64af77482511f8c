// The kubectl calls of one apply, dry run or delete. Objects go through standard input, many to a process.
import { splitApiVersion } from '../../kubernetes/scopes.js';
import { identityOf, idOf, type Id } from '../../resource/id.js';
import { HIDDEN } from '../../resource/messages/report.js';
import { parse } from '../../yaml/parse.js';
import { COMPACT_JSON, renderFlow } from '../../yaml/render.js';
import { isList, type Mapping } from '../../yaml/value.js';
import type { Sendable } from './objects.js';
import { ClusterError, outcomeOf, type Outcome } from './outcome.js';

export interface KubectlOptions {
  readonly kubeconfig?: string;
  readonly context?: string;
  /** The program to run; `kubectl` on PATH by default. */
  readonly command?: string;
  /** `krm-replace` by default. */
  readonly fieldManager?: string;
  /** Take over fields that another manager owns, rather than fail. */
  readonly forceConflicts?: boolean;
}

interface Answer {
  readonly stdout: string;
  /** Why the call failed, if it did. */
  readonly failure: string | undefined;
}

/** As kubectl prints an object with `--output=name`. */
function printedName({ group, kind, name }: Id): string {
  return `${kind.toLowerCase()}${group && `.${group}`}/${name}`;
}

export class Session {
  readonly done: Outcome[] = [];

  constructor(
    private readonly options: KubectlOptions,
    private readonly verb: 'applied' | 'deleted',
    private readonly secrets: () => readonly string[],
  ) {}

  get applyArguments(): string[] {
    const { fieldManager = 'krm-replace', forceConflicts } = this.options;
    return [
      'apply',
      '--server-side',
      `--field-manager=${fieldManager}`,
      ...(forceConflicts ? ['--force-conflicts'] : []),
    ];
  }

  error(reason: string): ClusterError {
    return new ClusterError(
      this.secrets().reduce((text, secret) => text.replaceAll(secret, HIDDEN), reason),
      this.verb,
      this.done,
    );
  }

  async attempt(args: readonly string[], objects?: readonly Sendable[]): Promise<Answer> {
    const { command = 'kubectl', kubeconfig, context } = this.options;
    const connection = [
      ...(kubeconfig === undefined ? [] : [`--kubeconfig=${kubeconfig}`]),
      ...(context === undefined ? [] : [`--context=${context}`]),
    ];
    // An unset variable must not send a deployment to whichever cluster is current.
    if (kubeconfig === '' || context === '') {
      throw this.error('kubeconfig and context must not be empty; leave one out to use the current one');
    }
    const input = objects
      ? renderFlow({ apiVersion: 'v1', kind: 'List', items: objects.map(({ object }) => object) }, COMPACT_JSON)
      : '';
    const { execa } = await import('execa');
    const result = await execa(command, [...connection, ...args, ...(objects ? ['--filename=-'] : [])], {
      input,
      reject: false,
      maxBuffer: Infinity,
    });
    if (result.code === 'ENOENT') {
      throw this.error(`${command} was not found; install kubectl, or give its path as the option "command"`);
    }
    // kubectl logs each retry before it says what went wrong.
    const complaint = (result.stderr ?? '')
      .split('\n')
      .filter((line) => !/^[EWI]\d{4} /.test(line))
      .join('\n')
      .trim();
    const unreachable =
      /connection (?:to the server .* was )?refused|unable to connect|no such host|i\/o timeout/i.test(complaint) &&
      !complaint.includes('Error from server');
    return {
      stdout: result.stdout ?? '',
      failure: result.failed
        ? `${unreachable ? 'the API server is unreachable' : `kubectl ${args[0]} failed`}: ${complaint || result.shortMessage}`
        : undefined,
    };
  }

  async call(args: readonly string[], objects?: readonly Sendable[]): Promise<string> {
    const { stdout, failure } = await this.attempt(args, objects);
    if (failure) throw this.error(failure);
    return stdout;
  }

  /** The objects that a call prints, by identity. */
  async objects(args: readonly string[], objects: readonly Sendable[]): Promise<Map<string, Mapping>> {
    const tree = parse(objects.length === 0 ? '' : await this.call([...args, '--output=json'], objects));
    const printed = tree.roots
      .map((root) => tree.value(root) as Mapping)
      .flatMap((value) => (value.kind === 'List' && isList(value.items) ? (value.items as Mapping[]) : [value]));
    return new Map(printed.map((object) => [identityOf(idOf(object)), object]));
  }

  live(objects: readonly Sendable[]): Promise<Map<string, Mapping>> {
    return this.objects(['get', '--ignore-not-found'], objects);
  }

  /** Sends a batch, and notes in `done` what went through, also when the rest did not. */
  async change(args: readonly string[], objects: readonly Sendable[]): Promise<void> {
    const failure = objects.length === 0 ? undefined : await this.changeSome(args, objects);
    if (failure) throw this.error(failure);
  }

  /**
   * kubectl prints no namespaces. Where only some of several namesakes went through, sending them again in halves tells
   * which.
   */
  private async changeSome(args: readonly string[], objects: readonly Sendable[]): Promise<string | undefined> {
    const { stdout, failure } = await this.attempt([...args, '--output=name'], objects);
    const tally = (names: readonly string[]): Map<string, number> =>
      names.reduce((counts, name) => counts.set(name, (counts.get(name) ?? 0) + 1), new Map<string, number>());
    const [sent, printed] = [tally(objects.map(({ id }) => printedName(id))), tally(stdout.split('\n'))];
    const passed = ({ id }: Sendable): boolean =>
      !failure || printed.get(printedName(id)) === sent.get(printedName(id));
    for (const each of objects.filter(passed)) this.done.push(outcomeOf(this.verb, each.id));
    const doubtful = objects.filter((each) => !passed(each) && printed.has(printedName(each.id)));
    for (const half of doubtful.length > 1
      ? [doubtful.slice(0, doubtful.length >> 1), doubtful.slice(doubtful.length >> 1)]
      : []) {
      await this.changeSome(args, half);
    }
    return failure;
  }

  /** The objects of kinds that the server has, each with the namespace that it has there. */
  async served(objects: readonly Sendable[]): Promise<Map<Sendable, Sendable>> {
    const { stdout, failure } = await this.attempt(['api-resources', '--no-headers']);
    // One broken aggregated API fails the call, which matters only if it is one of ours.
    if (failure && (stdout === '' || objects.some(({ id }) => id.group !== '' && failure.includes(`${id.group}/`)))) {
      throw this.error(failure);
    }
    const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).slice(-3) as [string, string, string]);
    const namespaced = new Map(
      rows.map(([apiVersion, flag, kind]) => [`${splitApiVersion(apiVersion).group}/${kind}`, flag === 'true']),
    );
    const scopeOf = ({ id }: Sendable): boolean | undefined => namespaced.get(`${id.group}/${id.kind}`);
    const needsDefault = objects.some((each) => scopeOf(each) && each.id.namespace === '');
    const fallback =
      (needsDefault &&
        (await this.attempt(['config', 'view', '--minify', '--output=jsonpath={.contexts[0].context.namespace}']))
          .stdout) ||
      'default';
    const placed = (each: Sendable): Sendable => ({
      object: each.object,
      id: { ...each.id, namespace: scopeOf(each) ? each.id.namespace || fallback : '' },
    });
    return new Map(objects.filter((each) => scopeOf(each) !== undefined).map((each) => [each, placed(each)]));
  }
}
