import { NEEDS_HASH } from '../../resource/bookkeeping.js';
import { idOf, namespaceOrDefault } from '../../resource/id.js';
import { madeOrigin } from '../../resource/origins.js';
import { Resource } from '../../resource/resource.js';
import { namesOf } from '../../select/catalog.js';
import { mappingOf, withChild, type Mapping, type Value } from '../../yaml/value.js';
import { HNC, INHERITED_FROM } from './hnc.js';
import type { PropagateOptions } from './options.js';

const RESOURCE_VERSION = ['metadata', 'resourceVersion'];

/** A resource that is not in the input. */
export function newResource(object: Mapping, from: Resource, filePath?: string): Resource {
  return new Resource({ id: idOf(object), origin: madeOrigin(object, from.origin, filePath), content: object });
}

function withoutHncKeys(map: Value | undefined): Mapping {
  return Object.fromEntries(
    Object.entries(mappingOf(map)).filter(([key]) => !key.includes('/') || !key.split('/')[0]!.endsWith(HNC)),
  );
}

/**
 * Makes the copies of one source, which share all but their metadata. `object` is the source's, with its references up
 * to date.
 */
export function copier(
  source: Resource,
  object: Mapping,
  filePath: PropagateOptions['filePath'],
): (namespace: string, replaced: Resource | undefined) => Resource {
  const { labels: sourceLabels, annotations: sourceAnnotations } = mappingOf(object.metadata);
  const labels = {
    ...withoutHncKeys(sourceLabels),
    [INHERITED_FROM]: namespaceOrDefault(source.id),
    'app.kubernetes.io/managed-by': HNC,
  };
  const annotations = withoutHncKeys(sourceAnnotations);
  const body = withChild(object, 'status', undefined) as Mapping;
  const { name } = source.id;
  const names = [...namesOf(source), ...namesOf(source.asRead)];
  const hash = source.bookkeeping[NEEDS_HASH];
  return (namespace, replaced) => {
    const resourceVersion = replaced?.read(RESOURCE_VERSION);
    const metadata = {
      name,
      namespace,
      ...(resourceVersion !== undefined && { resourceVersion }),
      labels,
      ...(Object.keys(annotations).length > 0 && { annotations }),
    };
    const content = { ...body, metadata };
    const id = { ...source.id, namespace };
    const base = replaced ?? newResource(content, source, filePath?.(id));
    return base.with({
      id,
      content,
      renames: [],
      // References in the destination know it by any name that its source, or what it replaces, has had.
      aliases: [...new Set(replaced ? [...names, ...namesOf(replaced)] : names)].filter((each) => each !== name),
      written: [[]],
      bookkeeping: hash === undefined ? base.bookkeeping : { ...base.bookkeeping, [NEEDS_HASH]: hash },
    });
  };
}
