// Tells whether a word is a host in the cluster, and which Service, StatefulSet and namespace it names.
import { rowFor } from '../../kubernetes/reference-table.js';
import type { Reference } from '../reference.js';
import { matchAt } from './settings.js';
import { isVariable, labelsOf, statefulSetOf, VARIABLE, type Names, type Word } from './words.js';

/** A reference, less the field that it is in. */
export type InText = Omit<Reference, 'path' | 'partner'> & { readonly partner?: InText };

export interface Surroundings {
  readonly text: string;
  readonly names: Names;
  /** The value that the container gives a variable outright, if it does. */
  valueOf(variable: string): string | undefined;
}

export const SERVICE = [rowFor('Service', '')];
export const STATEFUL_SET = [rowFor('StatefulSet', 'apps')];
export const NAMESPACE = [rowFor('Namespace', '')];

const NAMESPACE_VARIABLE = /namespace|(?<![a-z])ns(?![a-z])/i;
const POD_VARIABLE = /pod|hostname/i;
/** The word is then part of a file's path, or the key of a setting. */
const AFTER_PATH = /(?<=[^/]\/|^\/|\\|[)}])/y;
const BEFORE_VALUE = /["']?(?: *=(?!=)|:(?:\s|$))/y;

export function isNamespaceVariable(label: string): boolean {
  return isVariable(label) && NAMESPACE_VARIABLE.test(label);
}

/** The namespace that a label gives. A variable stands for the referrer's own, unless the container says otherwise. */
export function namespaceIn(label: Word, around: Surroundings): Pick<Reference, 'namespace' | 'namespaceAt'> {
  if (!isVariable(label.text)) return { namespace: label.text, namespaceAt: label.start };
  const value = around.valueOf(/\w+(?=\W*$)/.exec(label.text)![0]);
  return { namespace: value !== undefined && /^[-a-z\d]+$/.test(value) ? value : undefined };
}

function serviceAndPod(
  pod: Word | undefined,
  service: Word,
  namespace: Word | undefined,
  around: Surroundings,
): InText[] {
  const where = namespace ? namespaceIn(namespace, around) : { namespace: undefined };
  const rule = where.namespaceAt === undefined ? 'shortHost' : 'dnsName';
  const ofService: InText = { rule, rows: SERVICE, name: service.text, nameAt: service.start, ...where };
  const set = pod && statefulSetOf(pod.text);
  if (set === undefined) return [ofService];
  const ofSet: InText = { rule, rows: STATEFUL_SET, name: set, nameAt: pod!.start, namespace: where.namespace };
  return [
    { ...ofSet, partner: ofService },
    // With no namespace after it, only the pod shows that this is a Service.
    namespace ? ofService : { ...ofService, partner: ofSet },
  ];
}

/** `POD.NAME.NAMESPACE.svc.cluster.local`, and its shorter forms. */
export function dottedHost(word: Word, around: Surroundings): InText[] {
  const labels = labelsOf(word);
  const svc = labels.findLastIndex(({ text }) => text === 'svc');
  return svc > 0 ? fullHost(labels, svc, around) : partialHost(word, labels, around);
}

function fullHost(labels: readonly Word[], svc: number, around: Surroundings): InText[] {
  const domain = labels.slice(svc + 1).map(({ text }) => text);
  if (!/^(?:cluster(?:\.local)?)?$/.test(domain.join('.')) && !isVariable(domain[0]!)) return [];
  const [pod, service, namespace] = [labels[svc - 3], labels[svc - 2], labels[svc - 1]!];
  if (!service || service.text === '*') {
    return [
      { rule: 'namespace', rows: NAMESPACE, name: namespace.text, nameAt: namespace.start, namespace: undefined },
    ];
  }
  if (/[)}]/.test(around.text[service.start - 1] ?? '')) return [];
  // The pod of a full name needs no Service in the input.
  return serviceAndPod(pod, service, namespace, around).map((each) => ({ ...each, partner: undefined }));
}

function partialHost(word: Word, labels: readonly Word[], around: Surroundings): InText[] {
  const { text, names } = around;
  if (labels.length > 3 || matchAt(AFTER_PATH, text, word.start) || matchAt(BEFORE_VALUE, text, word.end)) return [];
  const [first, second, third] = labels as [Word, Word, Word?];
  const isNamespace = (label: Word): boolean => names.isNamespace(label.text) || isNamespaceVariable(label.text);
  const isPod = statefulSetOf(first.text) !== undefined || (isVariable(first.text) && POD_VARIABLE.test(first.text));
  if (third) {
    return (isPod || first.text === '*') && isNamespace(third) ? serviceAndPod(first, second, third, around) : [];
  }
  if (names.has(first.text) && isNamespace(second)) return serviceAndPod(undefined, first, second, around);
  return isPod ? serviceAndPod(first, second, undefined, around) : [];
}

const PORT = new RegExp(String.raw`:(?:(\d{1,5})(?![-\w]|\.\w)|(?:${VARIABLE})(?<=port\w*\W*))`, 'iy');
/** What comes before an `@` is a user and a password. */
const BEFORE_HOST = /(?:\{\{[^}]{0,99}\}\}|[^\s/,;"'@]){0,200}@/y;
const AFTER_SLASH = /(?<=[^/]\/|^\/)/y;
/** A URL may list several hosts. */
const AFTER_SCHEME =
  /(?<=(?<![-+\w])([a-z][-+\w]{0,30}):\/\/(?:(?:\{\{[^{}]{0,99}\}\}|[^\s/"']){0,200}@)?(?:[-\w.:]{1,253},){0,16})/iy;
const IN_GO_DSN = /(?<=@tcp\()/y;
const ENDS_URL_HOST = /:[\d${]|(?![:.@])|\.(?:\s|$)/y;
/** What follows these is a bucket, a path or the like. */
const NO_HOST_SCHEME =
  /^(?:s3[an]?|gc?s|az(?:ure|blob)?|abfss?|wasbs?|oss|cos|swift|b2|file|unix|docker|spiffe|env|secrets?|configmap|k8s|pvc|vault|hf|lb)$/i;
/** Programs that take a host and its port as two words, and bash's /dev/tcp/HOST/PORT. */
const AFTER_COMMAND = /(?<=\b(?:nc|ncat|netcat|telnet|replicaof|slaveof|monitor) [^\n;|&]{0,60}|\/dev\/tcp\/)/y;
const SEPARATE_PORT = /[ /](\d{1,5})(?![-\w.])/y;

/** Digits, or an empty text for a variable such as `$DB_PORT`. */
export function portAfter(text: string, { start, end }: Word, hasNamespace: boolean): string | undefined {
  const separate = matchAt(SEPARATE_PORT, text, end);
  if (separate && matchAt(AFTER_COMMAND, text, start)) return separate[1];
  const port = matchAt(PORT, text, end);
  if (!port || matchAt(BEFORE_HOST, text, end)) return undefined;
  const isInPath = !hasNamespace && matchAt(AFTER_SLASH, text, start) !== null;
  return isInPath ? undefined : (port[1] ?? '');
}

export function isUrlHost(text: string, { start, end }: Word): boolean {
  if (matchAt(IN_GO_DSN, text, start) && text[end] === ')') return true;
  const scheme = matchAt(AFTER_SCHEME, text, start)?.[1];
  if (scheme === undefined || NO_HOST_SCHEME.test(scheme)) return false;
  return matchAt(ENDS_URL_HOST, text, end) !== null && !matchAt(BEFORE_HOST, text, end);
}
