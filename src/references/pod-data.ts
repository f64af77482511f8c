import { namespaceOrDefault } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import type { Catalog, Index } from '../select/catalog.js';
import type { Path } from '../yaml/value.js';
import type { ReferenceContext } from './context.js';
import { referencesIn } from './find.js';

const byDataId: Index = ({ id }) =>
  id.group === '' && (id.kind === 'ConfigMap' || id.kind === 'Secret')
    ? [`${id.kind}/${namespaceOrDefault(id)}/${id.name}`]
    : [];

/**
 * The ConfigMaps and Secrets of the input that the pod at `podPath` reads, in the input's order. References must have
 * been fixed. Pull secrets are left out, as a running pod does not read them.
 */
export function dataUsedByPod(
  catalog: Catalog,
  resource: Resource,
  podPath: Path,
  { references }: Pick<ReferenceContext, 'references'>,
): Resource[] {
  const spec = [...podPath, 'spec'];
  const keys = referencesIn(resource, references, { within: spec })
    .filter(({ path }) => path[spec.length] !== 'imagePullSecrets')
    .flatMap(({ rows, name }) => rows.map(({ kind }) => `${kind}/${namespaceOrDefault(resource.id)}/${name}`));
  return catalog.find(byDataId, keys).map((position) => catalog.resources[position]!);
}
