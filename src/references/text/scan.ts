// The references in one string, and the other places where it has one of the names.
import { POD_NAME_LABEL } from '../../kubernetes/namespace-fields.js';
import { EVERY_KIND, rowFor } from '../../kubernetes/reference-table.js';
import {
  dottedHost,
  isNamespaceVariable,
  isUrlHost,
  NAMESPACE,
  namespaceIn,
  portAfter,
  SERVICE,
  STATEFUL_SET,
  type InText,
  type Surroundings,
} from './hosts.js';
import { isAddress, matchAt, settingAt, type Setting } from './settings.js';
import { statefulSetOf, VARIABLE, type Word } from './words.js';

export interface ScannedText extends Surroundings {
  /** The setting that the whole text is the value of. */
  readonly setting: Setting | undefined;
  /** Whether an nginx config in the resource has an `upstream` of this name, which its URLs then mean. */
  isUpstream(name: string): boolean;
}

const SERVICE_ACCOUNT = [rowFor('ServiceAccount', '')];
/** As Kubernetes' users and groups spell a ServiceAccount or all of a namespace's, and as SPIFFE does. */
const ACCOUNT =
  /\bsystem:serviceaccounts?:([-a-z\d]+)(?::([a-z\d](?:[-a-z\d.]*[a-z\d])?))?(?![-\w])|(?<![-\w.])ns\/([-a-z\d]+)\/(?:sa\/([-a-z\d.]+)(?![-\w.*])|(?:sa\/[-a-z\d.]*)?\*)/dg;
const AFTER_IMAGE_KEY = /(?<=image(?:_?name)?["']? ?[:=] ?["']?)/iy;
const AFTER_QUALIFIER = new RegExp(String.raw`(?<=(?<![-\w./])([-a-z\d]{1,63}|${VARIABLE})\/)`, 'y');

export function accountsIn(text: string): InText[] {
  if (!text.includes('system:serviceaccount') && !text.includes('ns/')) return [];
  return Array.from(text.matchAll(ACCOUNT), ({ indices }): InText => {
    const [, namespace, name] = indices!.filter(Boolean) as [unknown, [number, number], [number, number]?];
    const [namespaceText, namespaceAt] = [text.slice(...namespace), namespace[0]];
    if (!name) {
      return { rule: 'namespace', rows: NAMESPACE, name: namespaceText, nameAt: namespaceAt, namespace: undefined };
    }
    const account = { name: text.slice(...name), nameAt: name[0], namespace: namespaceText, namespaceAt };
    return { rule: 'userName', rows: SERVICE_ACCOUNT, ...account };
  });
}

/** `words` are those of the text that hold one of the names. */
export function referencesInText(words: readonly Word[], scanned: ScannedText): InText[] {
  const accounts = accountsIn(scanned.text);
  const taken = new Set(accounts.flatMap(({ nameAt, namespaceAt }) => [nameAt, namespaceAt]));
  const found = [...accounts];
  for (const word of words) {
    if (taken.has(word.start) || matchAt(AFTER_IMAGE_KEY, scanned.text, word.start)) continue;
    const host = word.text.includes('.') ? dottedHost(word, scanned) : [];
    const inWord = host.length > 0 ? host : singleName(word, scanned);
    // In NAMESPACE/NAME, the namespace was first taken for a name of its own.
    if (inWord[0]?.namespaceAt !== undefined && found.at(-1)?.nameAt === inWord[0].namespaceAt) found.pop();
    found.push(...inWord);
  }
  return found;
}

/** The namespace in NAMESPACE/NAME. */
function qualifierOf({ start }: Word, { text, names }: ScannedText): Word | undefined {
  const label = text[start - 1] === '/' ? matchAt(AFTER_QUALIFIER, text, start)?.[1] : undefined;
  return label !== undefined && (names.isNamespace(label) || isNamespaceVariable(label))
    ? { text: label, start: start - 1 - label.length, end: start - 1 }
    : undefined;
}

function singleName(word: Word, scanned: ScannedText): InText[] {
  const { text, names } = scanned;
  const qualifier = qualifierOf(word, scanned);
  const where = qualifier ? namespaceIn(qualifier, scanned) : { namespace: undefined };
  const settingUpTo = (end: number): Setting | undefined =>
    settingAt(text, (qualifier ?? word).start, end, scanned.setting);

  if (!names.has(word.text)) {
    const set = word.text.includes('.') ? undefined : statefulSetOf(word.text);
    if (set === undefined) return [];
    const rule = settingUpTo(word.end)?.key === POD_NAME_LABEL ? 'podName' : 'mention';
    return [{ rule, rows: STATEFUL_SET, name: set, nameAt: word.start, ...where }];
  }
  const host: InText = { rule: 'shortHost', rows: SERVICE, name: word.text, nameAt: word.start, ...where };
  const port = portAfter(text, word, qualifier !== undefined);
  if (isUrlHost(text, word) && (port !== undefined || !scanned.isUpstream(word.text))) return [host];
  if (port === '') return [host];
  if (port !== undefined) return [{ ...host, port, setting: settingUpTo(word.end + 1 + port.length) }];
  const setting = settingUpTo(word.end);
  if (isAddress(setting) && !qualifier) return [{ ...host, setting }];
  return [{ ...host, rule: 'mention', rows: EVERY_KIND, setting }];
}
