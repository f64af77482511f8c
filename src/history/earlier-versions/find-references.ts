// The references that version 2 could have a key for.
import { rowFor, type ReferenceTable } from '../../kubernetes/reference-table.js';
import { referencesIn } from '../../references/find.js';
import type { Reference } from '../../references/reference.js';
import type { Resource } from '../../resource/resource.js';
import { stringsIn, type FoundText } from '../../resource/strings.js';

const LABEL = '[a-z0-9][-a-z0-9]{0,62}';
/** The only form of host that followed a rename then. A StatefulSet's pod may come first. */
const DNS_NAME = new RegExp(
  `(?:(?<![-\\w})])|(?<=:-))(?:(${LABEL})-\\d+\\.)?(${LABEL})\\.(${LABEL})\\.svc(?:\\.cluster\\.local)?(?![-\\w]|\\.\\w)`,
  'dg',
);
const SERVICE = [rowFor('Service', '')];
const STATEFUL_SET = [rowFor('StatefulSet', 'apps')];

function hostsIn({ path, text }: FoundText): Reference[] {
  return [...text.matchAll(DNS_NAME)].flatMap(({ 1: set, 2: name, 3: namespace, indices }, nth): Reference[] => {
    const host = { path, nth, rule: 'dnsName', namespace } as const;
    const service = { ...host, rows: SERVICE, name: name!, nameAt: indices![2]![0], namespaceAt: indices![3]![0] };
    return set === undefined
      ? [service]
      : [{ ...host, rows: STATEFUL_SET, name: set, nameAt: indices![1]![0] }, service];
  });
}

export function storableReferences(resource: Resource, table: ReferenceTable): Reference[] {
  const texts = stringsIn(resource.object, (text) => text.includes('.svc')).filter(({ isKey }) => !isKey);
  return [...referencesIn(resource, table), ...texts.flatMap(hostsIn)];
}
