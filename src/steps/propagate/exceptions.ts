// Where a source may go: what is never copied, and the propagate.hnc.x-k8s.io annotations.
import { isNamespaceName } from '../../kubernetes/name-rules.js';
import { ANNOTATIONS, LABELS } from '../../resource/id.js';
import { fail } from '../../report/report.js';
import { didYouMean, showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { parseRequirements, type Requirement } from '../../select/label-selector.js';
import { SyntaxMistake } from '../../resource/text/regex.js';
import { getIn, listOf, mappingOf, textOf } from '../../yaml/value.js';
import { DEPTH_SUFFIX, HNC } from './hnc.js';
import type { Mode } from './options.js';

const PREFIX = `propagate.${HNC}/`;
const EXCEPTIONS = ['select', 'treeSelect', 'none', 'all'].map((name) => PREFIX + name);

/** What a destination's labels must meet, or why there is no destination. */
export type Reach = readonly Requirement[] | string;

function whyNever(resource: Resource): string | undefined {
  const { id, object } = resource;
  const type = textOf(object.type);
  if (listOf(getIn(object, ['metadata', 'finalizers'])).length > 0) return 'it has finalizers';
  if (
    id.group === '' &&
    id.kind === 'Secret' &&
    (type === 'kubernetes.io/service-account-token' || type === 'helm.sh/release.v1')
  ) {
    return 'its type of Secret belongs to one namespace';
  }
  if (
    id.group === '' &&
    id.kind === 'ConfigMap' &&
    (id.name === 'kube-root-ca.crt' || id.name === 'istio-ca-root-cert')
  ) {
    return 'the cluster makes one in each namespace';
  }
  if (getIn(object, [...ANNOTATIONS, 'openshift.io/description']) !== undefined) return 'OpenShift manages it';
  if (getIn(object, [...LABELS, 'cattle.io/creator']) === 'norman') return 'Rancher manages it';
  return id.name === '' ? 'it has no name' : undefined;
}

export function reachOf(resource: Resource, mode: Mode): Reach {
  const annotations = Object.entries(mappingOf(getIn(resource.object, ANNOTATIONS)));
  const unknown = annotations.find(([key]) => key.split('/')[0]!.endsWith(`.${HNC}`) && !EXCEPTIONS.includes(key))?.[0];
  if (unknown) {
    throw fail(`HNC has no such annotation${didYouMean(unknown, EXCEPTIONS)}`, {
      resource,
      field: [...ANNOTATIONS, unknown],
    });
  }
  const given = annotations.filter(([key, value]) => EXCEPTIONS.includes(key) && textOf(value).trim() !== '');
  if (given.length > 1) throw fail(`only one of ${given.map(([key]) => key).join(' and ')} may be set`, { resource });
  const [key, value] = given[0] ?? [];
  let reach: Reach | undefined;
  try {
    reach = key === undefined ? undefined : parseException(key.slice(PREFIX.length), textOf(value).trim());
  } catch (error) {
    throw error instanceof SyntaxMistake ? fail(error.message, { resource, field: [...ANNOTATIONS, key!] }) : error;
  }
  return (
    whyNever(resource) ??
    reach ??
    (mode === 'Propagate' ? [] : 'its kind propagates only where an annotation allows it')
  );
}

function parseException(name: string, text: string): Reach | undefined {
  if (name === 'select') {
    const requirements = parseRequirements(text, 'label');
    const refused = requirements.find(({ operator }) => ['!=', '<', '>'].includes(operator));
    if (refused) throw new SyntaxMistake(`HNC does not take the operator "${refused.operator}"; use in or notin`);
    return requirements;
  }
  if (name === 'treeSelect') {
    const entries = text.split(',').map((entry) => entry.trim());
    const invalid = entries.find((entry) => !isNamespaceName(entry.replace(/^!/, '')));
    if (invalid !== undefined) throw new SyntaxMistake(`${showValue(invalid)} is not the name of a namespace`);
    if (entries.filter((entry) => !entry.startsWith('!')).length > 1) {
      throw new SyntaxMistake('at most one namespace may stand without "!"');
    }
    return entries.map((entry) => ({
      key: entry.replace(/^!/, '') + DEPTH_SUFFIX,
      operator: entry.startsWith('!') ? '!' : 'exists',
      values: [],
    }));
  }
  if (/^(?:0|f|F|false|False|FALSE)$/.test(text)) return undefined;
  if (!/^(?:1|t|T|true|True|TRUE)$/.test(text)) {
    throw new SyntaxMistake(`${showValue(text)} is neither true nor false`);
  }
  return name === 'all' ? [] : `it is annotated ${PREFIX}none`;
}
