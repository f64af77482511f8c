// The references in one string, and the other places where it has one of the names.
import { POD_NAME_LABEL } from '../../kubernetes/namespace-fields.js';
import { EVERY_KIND, rowFor } from '../../kubernetes/reference-table.js';
import type { Reference } from '../reference.js';
import { dottedHost, isNamespaceVariable, NAMESPACE, namespaceIn, SERVICE, STATEFUL_SET } from './hosts.js';
import { matchAt } from './look-around.js';
import { referenceIn, type SearchedText, type TextPlace } from './searched-text.js';
import { isAddress, type Setting } from './settings.js';
import { portAfter } from './urls.js';
import { statefulSetOf, VARIABLE, type Word } from './words.js';

const SERVICE_ACCOUNT = [rowFor('ServiceAccount', '')];
/** As Kubernetes' users and groups spell a ServiceAccount or all of a namespace's, and as SPIFFE does. */
const ACCOUNT =
  /\bsystem:serviceaccounts?:([-a-z\d]+)(?::([a-z\d](?:[-a-z\d.]*[a-z\d])?))?(?![-\w])|(?<![-\w.])ns\/([-a-z\d]+)\/(?:sa\/([-a-z\d.]+)(?![-\w.*])|(?:sa\/[-a-z\d.]*)?\*)/dg;
const AFTER_IMAGE_KEY = /(?<=image(?:_?name)?["']? ?[:=] ?["']?)/iy;
const AFTER_QUALIFIER = new RegExp(String.raw`(?<=(?<![-\w./])([-a-z\d]{1,63}|${VARIABLE})\/)`, 'y');

export function accountsIn(field: TextPlace): Reference[] {
  const { text } = field;
  if (!text.includes('system:serviceaccount') && !text.includes('ns/')) return [];
  return Array.from(text.matchAll(ACCOUNT), ({ indices }) => {
    const [, namespace, name] = indices!.filter(Boolean) as [unknown, [number, number], [number, number]?];
    const where = { namespace: text.slice(...namespace), namespaceAt: namespace[0] };
    return name
      ? referenceIn(field, 'userName', SERVICE_ACCOUNT, text.slice(...name), name[0], where)
      : referenceIn(field, 'namespace', NAMESPACE, where.namespace, where.namespaceAt);
  });
}

/** `words` are those of the text that hold one of the names. */
export function referencesInText(words: readonly Word[], searched: SearchedText): Reference[] {
  const found = accountsIn(searched);
  const taken =
    found.length > 0 ? new Set(found.flatMap(({ nameAt, namespaceAt }) => [nameAt, namespaceAt])) : undefined;
  for (const word of words) {
    if (taken?.has(word.start) || matchAt(AFTER_IMAGE_KEY, searched.text, word.start)) continue;
    const host = word.text.includes('.') ? dottedHost(word, searched) : [];
    const inWord = host.length > 0 ? host : singleName(word, searched);
    // In NAMESPACE/NAME, the namespace was first taken for a name of its own.
    if (inWord[0]?.namespaceAt !== undefined && found.at(-1)?.nameAt === inWord[0].namespaceAt) found.pop();
    found.push(...inWord);
  }
  return found;
}

/** The namespace in NAMESPACE/NAME. */
function qualifierOf({ start }: Word, { text, names }: SearchedText): Word | undefined {
  const label = text[start - 1] === '/' ? matchAt(AFTER_QUALIFIER, text, start)?.[1] : undefined;
  return label !== undefined && (names.isNamespace(label) || isNamespaceVariable(label))
    ? { text: label, start: start - 1 - label.length, end: start - 1 }
    : undefined;
}

function singleName(word: Word, searched: SearchedText): Reference[] {
  const { text, names } = searched;
  const qualifier = qualifierOf(word, searched);
  const where = qualifier && namespaceIn(qualifier, searched);
  const settingUpTo = (end: number): Setting | undefined => searched.settings.at((qualifier ?? word).start, end);

  if (!names.has(word.text)) {
    const set = word.text.includes('.') ? undefined : statefulSetOf(word.text);
    if (set === undefined) return [];
    const rule = settingUpTo(word.end)?.key === POD_NAME_LABEL ? 'podName' : 'mention';
    return [referenceIn(searched, rule, STATEFUL_SET, set, word.start, where)];
  }
  const host = (setting?: Setting, port?: string): Reference[] => [
    referenceIn(searched, 'shortHost', SERVICE, word.text, word.start, where, setting, port),
  ];
  const port = portAfter(text, word, qualifier !== undefined);
  const isUrlHost = searched.urls.isHost(word) && (port !== undefined || !searched.isUpstream(word.text));
  if (isUrlHost || port === '') return host();
  if (port !== undefined) return host(settingUpTo(word.end + 1 + port.length), port);
  const setting = settingUpTo(word.end);
  if (isAddress(setting) && !qualifier) return host(setting);
  return [referenceIn(searched, 'mention', EVERY_KIND, word.text, word.start, where, setting)];
}
