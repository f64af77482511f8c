// Tells whether a word is a host in the cluster, and which Service, StatefulSet and namespace it names.
import { rowFor } from '../../kubernetes/reference-table.js';
import type { Reference } from '../reference.js';
import { matchAt } from './look-around.js';
import { referenceIn, type Located, type SearchedText } from './searched-text.js';
import { isAddress } from './settings.js';
import { portAfter } from './urls.js';
import { isVariable, labelsOf, statefulSetOf, type Word } from './words.js';

export const SERVICE = [rowFor('Service', '')];
export const STATEFUL_SET = [rowFor('StatefulSet', 'apps')];
export const NAMESPACE = [rowFor('Namespace', '')];

const HOST_FIELD = { key: 'host', form: 'field' } as const;
const NAMESPACE_VARIABLE = /namespace|(?<![a-z])ns(?![a-z])/i;
const SRV_PROTOCOL = /^_(?:tcp|udp)$/;
const POD_VARIABLE = /pod|hostname/i;
/** The word is then part of a file's path, or the key of a setting. */
const AFTER_PATH = /(?<=[^/]\/|^\/|\\|[)}])/y;
const BEFORE_VALUE = /["']?(?: *=(?!=)|:(?:\s|$))/y;
/** `https://flagd.dev` is a website, though there may be a Service `flagd` in a namespace `dev`. */
const PUBLIC_DOMAIN = /^(?:ai|app|cloud|co|com|dev|internal|io|local|net|org|run|sh)$/;
const AFTER_HTTPS = /(?<=https:\/\/)/y;

export function isNamespaceVariable(label: string): boolean {
  return isVariable(label) && NAMESPACE_VARIABLE.test(label);
}

/** The namespace that a label gives. A variable stands for the referrer's own, unless its value is known. */
export function namespaceIn(label: Word, searched: SearchedText): Located {
  if (!isVariable(label.text)) return { namespace: label.text, namespaceAt: label.start };
  const value = searched.valueOf(label.text);
  return { namespace: value !== undefined && /^[-a-z\d]+$/.test(value) ? value : undefined };
}

function serviceAndPod(
  pod: Word | undefined,
  service: Word,
  namespace: Word | undefined,
  searched: SearchedText,
): Reference[] {
  const where = namespace && namespaceIn(namespace, searched);
  const rule = where?.namespaceAt === undefined ? 'shortHost' : 'dnsName';
  const ofService = referenceIn(searched, rule, SERVICE, service.text, service.start, where);
  const set = pod && statefulSetOf(pod.text);
  if (set === undefined) return [ofService];
  const ofSet = referenceIn(searched, rule, STATEFUL_SET, set, pod!.start, { namespace: where?.namespace });
  return [ofSet, ofService];
}

/** With no `.svc`, a pod needs its Service to be known, and a Service with no namespace needs its pod. */
function supportingEachOther(found: Reference[], hasNamespace: boolean): Reference[] {
  const [set, service] = found as [Reference, Reference?];
  return service ? [{ ...set, partner: service }, hasNamespace ? service : { ...service, partner: set }] : found;
}

/** `POD.NAME.NAMESPACE.svc.cluster.local`, and its shorter forms. */
export function dottedHost(word: Word, searched: SearchedText): Reference[] {
  const labels = labelsOf(word);
  const svc = labels.findLastIndex(({ text }) => text === 'svc');
  if (svc > 0) return fullHost(labels, svc, searched);
  // An SRV record, as in `_grpc._tcp.NAME.NAMESPACE`.
  if (SRV_PROTOCOL.test(labels[1]?.text ?? '') && (labels.length === 3 || labels.length === 4)) {
    return serviceAndPod(undefined, labels[2]!, labels[3], searched);
  }
  return partialHost(word, labels, searched);
}

function fullHost(labels: readonly Word[], svc: number, searched: SearchedText): Reference[] {
  const domain = labels.slice(svc + 1).map(({ text }) => text);
  const isOwnCluster = /^(?:cluster(?:\.local)?)?$/.test(domain.join('.')) || isVariable(domain[0]!);
  const [pod, service, namespace] = [labels[svc - 3], labels[svc - 2], labels[svc - 1]!];
  if (!service || service.text === '*') {
    return isOwnCluster ? [referenceIn(searched, 'namespace', NAMESPACE, namespace.text, namespace.start)] : [];
  }
  if (/[)}]/.test(searched.text[service.start - 1] ?? '')) return [];
  const found = serviceAndPod(pod, service, namespace, searched);
  // Any other domain may be this cluster's or another's, so it is as doubtful as a custom resource's own `host`.
  return isOwnCluster ? found : found.map((each) => ({ ...each, rule: 'mention', setting: HOST_FIELD }));
}

function partialHost(word: Word, labels: readonly Word[], searched: SearchedText): Reference[] {
  const { text, names } = searched;
  if (labels.length > 3 || matchAt(AFTER_PATH, text, word.start) || matchAt(BEFORE_VALUE, text, word.end)) return [];
  const [first, second, third] = labels as [Word, Word, Word?];
  const isNamespace = (label: Word): boolean => names.isNamespace(label.text) || isNamespaceVariable(label.text);
  const isPod = statefulSetOf(first.text) !== undefined || (isVariable(first.text) && POD_VARIABLE.test(first.text));
  if (third) {
    // A known pod and Service make the last label a namespace, even one that the input leaves unset.
    const isHost = isNamespace(third)
      ? isPod || first.text === '*'
      : statefulSetOf(first.text) !== undefined && !isVariable(third.text);
    return isHost ? supportingEachOther(serviceAndPod(first, second, third, searched), isNamespace(third)) : [];
  }
  const isKnown = names.has(first.text) && isNamespace(second);
  if (!isKnown && isPod) return supportingEachOther(serviceAndPod(first, second, undefined, searched), false);
  const isPublic = PUBLIC_DOMAIN.test(second.text);
  const service = serviceAndPod(undefined, first, second, searched);
  if (isKnown && !isPublic) return service;
  if (!isKnown && (isPublic || isVariable(second.text))) return [];
  // The last label may be a public domain, or a namespace that the input leaves unset, so the use must show a host.
  const port = portAfter(text, word, false) ?? (matchAt(AFTER_HTTPS, text, word.start) ? '443' : undefined);
  if (port) return [{ ...service[0]!, port }];
  return searched.urls.isHost(word) || isAddress(searched.settings.at(word.start, word.end)) ? service : [];
}
