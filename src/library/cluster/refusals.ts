// What is sure to fail is refused before anything is applied, so that no release is left half done over it.
import { kindKey } from '../../kubernetes/scopes.js';
import { apiVersionOf } from '../../resource/id.js';
import { showId } from '../../report/report.js';
import { plural, showText } from '../../report/wording.js';
import { child, getIn, listOf, type Mapping } from '../../yaml/value.js';
import { crdsAmong, versionIn } from './discovery.js';
import { isNamespaceOrCrd, isTerminating, metadataText, type Target } from './objects.js';
import type { Session } from './session.js';

const MOST_SHOWN = 20;

function typeRefusal({ id, served, address }: Target, crd: Mapping | undefined): string | undefined {
  if (id.version === '') return 'it has no apiVersion';
  if (crd) {
    const version = versionIn(crd, id.version);
    return child(version, 'served') === true ? undefined : `its CRD in the manifest does not serve ${id.version}`;
  }
  if (served) return undefined;
  return address
    ? `the server does not serve this kind in ${apiVersionOf(id)}, but in ${apiVersionOf(address)}`
    : `the server has no such kind in ${apiVersionOf(id)}, and the manifest has no CRD for it`;
}

function metadataRefusal(target: Target): string | undefined {
  const { id, object, live } = target;
  if (id.name === '') {
    const prefix = metadataText(object, 'generateName');
    return prefix ? `apply needs a name, and this has only the generateName ${showText(prefix)}` : 'it has no name';
  }
  if (isNamespaceOrCrd(target) && isTerminating(live)) return 'it is being deleted; apply it once it is gone';
  if (listOf(getIn(object, ['metadata', 'managedFields'])).length > 0) {
    return 'it has metadata.managedFields, which only the server may set; remove them';
  }
  // The server takes these as conditions. It ignores the resourceVersion of an object that is new.
  const stale = ['uid', ...(live ? ['resourceVersion'] : [])].find(
    (field) => ![metadataText(live, field), ''].includes(metadataText(object, field)),
  );
  return stale && `its metadata.${stale} is not that of an object in the cluster; remove it, or read the object again`;
}

export function refuseUnappliable(wanted: readonly Target[], session: Session): void {
  const crds = crdsAmong(wanted);
  const refusals = wanted.flatMap((each) => {
    const refusal = typeRefusal(each, crds.get(kindKey(each.id))) ?? metadataRefusal(each);
    return refusal ? [`${showId(each.id)}: ${refusal}`] : [];
  });
  if (refusals.length === 0) return;
  const more = refusals.length > MOST_SHOWN ? [`and ${plural(refusals.length - MOST_SHOWN, 'other')}`] : [];
  throw session.error([...refusals.slice(0, MOST_SHOWN), ...more].join('\n'));
}
