import { Catalog } from '../../resource/selectors/catalog.js';
import { describeId, isNamespace, sameId } from '../../resource/id.js';
import { rename, signature, type Operation } from '../../resource/history/rename.js';
import { describeResource } from '../../resource/messages/report.js';
import type { Resource } from '../../resource/resource.js';
import { describeChosen, forEachChosen } from '../../resource/selectors/scope.js';
import type { Run, Scope, Step } from '../step.js';
import { withNamespaceFields } from './namespace-fields.js';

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
  const change = (operation: Operation, to = text): Resource =>
    rename(resource, { operation, text: to, by: run.author(), level: resource.placement.level });
  if (key !== 'namespace') return keepsName(resource) ? resource : change(key === 'namePrefix' ? 'prefix' : 'suffix');
  if (isNamespace(resource.id)) return change('name');
  return withNamespaceFields(
    change('namespace', run.kinds.isClusterScoped(resource.id) ? resource.id.namespace : text),
    () => text,
  );
}

function describeKept(resource: Resource, key: RenameKey, run: Run): string {
  if (key !== 'namespace') return resource.id.name === '' ? 'has no name to change' : 'this kind keeps its name';
  return run.kinds.isClusterScoped(resource.id) ? 'cluster-scoped' : 'already there';
}

export function renameStep(key: RenameKey, text: string, scope: Scope): Step {
  return {
    title: `${key}: ${text}`,
    scope,
    signature: () => signature(key, text),
    apply(resources, run) {
      const result = [...resources];
      forEachChosen(new Catalog(run.atEntry), scope, run, 1, (verdict) => {
        const before = resources[verdict.position]!;
        const after = (result[verdict.position] = renamed(before, key, text, run));
        if (sameId(before.id, after.id)) {
          run.report.explain?.(1, 'skip', `${describeResource(before)}: ${describeKept(before, key, run)}`);
        } else {
          run.report.explain?.(
            1,
            'change',
            `${scope.select ? describeChosen(run.atEntry[verdict.position]!, verdict) : describeId(before.id)} → ${key === 'namespace' ? describeId(after.id) : after.id.name}`,
          );
        }
      });
      return result;
    },
  };
}
