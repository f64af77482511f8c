// What the API server takes as a name, a namespace or a label. Each function gives the rule that the text breaks.
import { isBuiltInGroup, type GroupKind } from './scopes.js';

const LABEL = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const LABEL_VALUE = /^[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;
const ENDS = 'and start and end with a letter or digit';

/** A Job's name goes into a label, and a CronJob's into its Jobs' names. */
const LONGEST = new Map([
  ['/Service', 63],
  ['/Namespace', 63],
  ['batch/Job', 63],
  ['batch/CronJob', 52],
  ['apps/StatefulSet', 63],
]);
const WITHOUT_DOTS = new Set(['/Service', '/Namespace', 'apps/StatefulSet']);
/** Their names need only fit in a URL's path. */
const FREELY_NAMED =
  /^(?:(?:Cluster)?Role(?:Binding)?|CertificateSigningRequest|ClusterTrustBundle|Event|IPAddress|APIService|CSIDriver|PodDisruptionBudget|LeaseCandidate)$/;

function tooLong(text: string, longest: number): string | undefined {
  return text.length > longest ? `it has ${text.length} characters, and the limit is ${longest}` : undefined;
}

function isSubdomain(text: string): boolean {
  return text.split('.').every((label) => LABEL.test(label));
}

export function brokenNameRule({ group, kind }: GroupKind, name: string): string | undefined {
  // OpenShift's own API servers have rules of their own.
  if ((isBuiltInGroup(group) && FREELY_NAMED.test(kind)) || group.endsWith('.openshift.io')) {
    return /[/%]|^\.\.?$/.test(name) ? 'it may not have "/" or "%"' : undefined;
  }
  const key = `${group}/${kind}`;
  if (WITHOUT_DOTS.has(key) && !LABEL.test(name)) return `it may have only lower-case letters, digits and "-", ${ENDS}`;
  if (!isSubdomain(name)) return `it may have only lower-case letters, digits, "-" and ".", ${ENDS}`;
  if (key === '/Service' && /^\d/.test(name)) return 'it must start with a letter';
  return tooLong(name, LONGEST.get(key) ?? 253);
}

export function brokenNamespaceRule(namespace: string): string | undefined {
  return brokenNameRule({ group: '', kind: 'Namespace' }, namespace);
}

export function isNamespaceName(name: string): boolean {
  return brokenNamespaceRule(name) === undefined;
}

export function brokenLabelValueRule(value: string): string | undefined {
  if (value !== '' && !LABEL_VALUE.test(value)) return `it may have only letters, digits, "-", "_" and ".", ${ENDS}`;
  return tooLong(value, 63);
}

export function brokenLabelKeyRule(key: string): string | undefined {
  const slash = key.indexOf('/');
  const [prefix, name] = [key.slice(0, Math.max(slash, 0)), key.slice(slash + 1)];
  if (slash >= 0 && (!isSubdomain(prefix) || prefix.length > 253)) return 'what is before its "/" must be a DNS name';
  return name === '' ? 'it has no name' : brokenLabelValueRule(name);
}
