// Which mentions of an old name are worth a warning. In real apps these were references nine times in ten, and the
// others one time in ten.
import type { Reference } from '../reference.js';
import { isAddressKey, type Setting } from './settings.js';

/** Other words for a kind, in a key that is in lower case and has only its letters. */
const KIND_WORDS = new Map([
  ['Service', /svc|(?:hosts|servers|addrs|addresses|endpoints|ur[il]s|dnsnames?)$|^(?:h|nslookup)$/],
  ['PersistentVolumeClaim', /pvc|claim(?:name)?$/],
  ['MutatingWebhookConfiguration', /webhook/],
  ['ValidatingWebhookConfiguration', /webhook/],
]);
/** The value is a label, a service's name in telemetry, or a login. */
const NO_NAME_KEY =
  /^(?:(?:k8s-)?app|app\.kubernetes\.io\/.*|(?:otel|dd|jaeger)_service(?:_name)?|service\.name)$|(?:pass(?:wo?r?d)?|pwd|user_?(?:name)?)$/i;

/** The value is a caption or a label in a dashboard or in Prometheus' config. */
const CAPTION_KEY = /^(?:title|text|value|uid|tags|legendFormat|description|job|job_name)$/;

/** Whether the setting's key has the kind's word. A resource's own field counts only if it asks for a host. */
export function keyNames(setting: Setting | undefined, kind: string): boolean {
  if (!setting || setting.form === 'matcher') return false;
  const isHost = kind === 'Service' && isAddressKey(setting.key);
  if (isHost || setting.form === 'field') return isHost;
  const letters = setting.key.toLowerCase().replace(/[^a-z]/g, '');
  return letters.includes(kind.toLowerCase()) || KIND_WORDS.get(kind)?.test(letters) === true;
}

/** `isStillTaken` says that a resource of another kind still has the name. */
export function isLikelyName({ name, setting }: Reference, keyNamesKind: boolean, isStillTaken: boolean): boolean {
  if (!setting || NO_NAME_KEY.test(setting.key) || CAPTION_KEY.test(setting.key)) return false;
  if (keyNamesKind) return true;
  // It names a Secret or ConfigMap that is not in the input, and that the app may make itself.
  const namesOtherKind = /(?:secret|config.?map)(?:.?name)?$/i.test(setting.key);
  if (setting.form !== 'assignment' || isStillTaken || namesOtherKind) return false;
  return setting.key.endsWith('_NAME') || name.includes('-');
}
