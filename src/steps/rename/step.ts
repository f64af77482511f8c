import { isNamespace, sameId } from '../../resource/id.js';
import { describeResource, showId } from '../../resource/messages/report.js';
import { showText } from '../../resource/messages/wording.js';
import type { Resource } from '../../resource/resource.js';
import type { Run, Step } from '../step.js';
import { namespaceFields } from './namespace-fields.js';

export const RENAME_KEYS = ['namespace', 'namePrefix', 'nameSuffix'] as const;
export type RenameKey = (typeof RENAME_KEYS)[number];

/** Kinds whose names mean something to Kubernetes or HNC, each with the group that it must be in. */
const KEEPS_NAME = new Map([
  ['CustomResourceDefinition', undefined],
  ['Namespace', undefined],
  ['APIService', 'apiregistration.k8s.io'],
  ['HierarchyConfiguration', 'hnc.x-k8s.io'],
  ['SubnamespaceAnchor', 'hnc.x-k8s.io'],
  ['HNCConfiguration', 'hnc.x-k8s.io'],
]);

function keepsName({ id, ids }: Resource): boolean {
  const { kind } = ids[0]!;
  return id.name === '' || (KEEPS_NAME.has(kind) && (KEEPS_NAME.get(kind) ?? id.group) === id.group);
}

function renamed(resource: Resource, key: RenameKey, text: string, run: Run): Resource {
  if (key !== 'namespace') {
    return keepsName(resource) ? resource : run.rename(resource, key === 'namePrefix' ? 'prefix' : 'suffix', text);
  }
  if (isNamespace(resource.id)) return run.rename(resource, 'name', text);
  for (const path of namespaceFields(resource)) {
    run.edit(resource, undefined, (editor) => editor.at(path, (field) => field.set(text)));
  }
  return run.rename(resource, 'namespace', run.kinds.isClusterScoped(resource.id) ? resource.id.namespace : text);
}

function describeKept(resource: Resource, key: RenameKey, run: Run): string {
  if (key !== 'namespace') return resource.id.name === '' ? 'has no name to change' : 'this kind keeps its name';
  return run.kinds.isClusterScoped(resource.id) ? 'cluster-scoped' : 'already there';
}

export function renameStep(key: RenameKey, text: string): Step {
  return (run) =>
    run.forEachInScope((before, why) => {
      const after = renamed(before, key, text, run);
      if (sameId(before.id, after.id)) {
        run.report.explain?.(1, 'skip', `${describeResource(before)}: ${describeKept(before, key, run)}`);
      } else {
        run.report.explain?.(
          1,
          'change',
          `${why()} → ${key === 'namespace' ? showId(after.id) : showText(after.id.name)}`,
        );
      }
    });
}
