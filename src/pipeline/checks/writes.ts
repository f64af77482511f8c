// Warns of what a run has made that an API server would refuse. What the input had already is not its concern.
import { brokenNameRule, brokenNamespaceRule } from '../../kubernetes/name-rules.js';
import { sealedScope } from '../../kubernetes/named-kinds.js';
import { NAME, NAMESPACE } from '../../resource/id.js';
import type { Report } from '../../report/report.js';
import { showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { isOtherDocument } from '../../select/selector.js';
import { checkWrittenFields, type CheckContext } from './fields.js';
import { hasPlaceholder } from './placeholder.js';

export function checkWrites(resources: readonly Resource[], context: CheckContext): void {
  const namespaces = new Set<string>();
  for (const resource of resources) {
    if (resource === resource.asRead || isOtherDocument(resource)) continue;
    const { id } = resource;
    const before = resource.asRead.id;
    if (id.name !== before.name && id.name !== '') checkName(resource, context.report);
    if (id.namespace !== before.namespace && id.namespace !== '' && !namespaces.has(id.namespace)) {
      namespaces.add(id.namespace);
      checkNamespace(resource, context.report);
    }
    if (id.kind === 'SealedSecret') checkSeal(resource, context.report);
    if (resource.written.length > 0) checkWrittenFields(resource, context);
  }
}

function checkName(resource: Resource, report: Report): void {
  const { id } = resource;
  const rule = brokenNameRule(id, id.name);
  const before = resource.asRead.id.name;
  const cameSo = id.name.includes(before) && rule === brokenNameRule(id, before);
  if (rule && !cameSo && !hasPlaceholder(id.name)) {
    report.add('warning', `${showValue(id.name)} is not a valid name for this kind: ${rule}`, {
      resource,
      field: NAME,
    });
  }
}

function checkNamespace(resource: Resource, report: Report): void {
  const { namespace } = resource.id;
  const rule = brokenNamespaceRule(namespace);
  if (rule && !hasPlaceholder(namespace)) {
    report.add('warning', `${showValue(namespace)} is not a valid namespace: ${rule}`, { resource, field: NAMESPACE });
  }
}

/** One with no namespace was sealed for the one that it will be given. */
function checkSeal(resource: Resource, report: Report): void {
  const { id } = resource;
  const before = resource.asRead.id;
  const sealedFor = resource.ids[0]!;
  const scope = sealedScope(resource);
  const differs = (field: 'name' | 'namespace'): boolean =>
    id[field] !== before[field] && id[field] !== sealedFor[field] && sealedFor[field] !== '';
  const field = scope === 'strict' && differs('name') ? 'name' : 'namespace';
  if (scope && scope !== 'cluster-wide' && differs(field)) {
    report.add(
      'warning',
      `it is sealed for the ${field} ${showValue(sealedFor[field])}, and cannot be decrypted with another; seal it again, or reject it`,
      { resource },
    );
  }
}
