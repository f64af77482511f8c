import { hasFixedName, sealedScope } from '../../kubernetes/named-kinds.js';
import { namespaceFields } from '../../kubernetes/namespace-fields.js';
import { isNamespace, sameId } from '../../resource/id.js';
import { describeResource, showId } from '../../report/report.js';
import { showText } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import type { IdPattern } from '../../select/id-pattern.js';
import { textOf } from '../../yaml/value.js';
import type { Run, Scope, Step } from '../step.js';

export const RENAME_KEYS = ['namespace', 'namePrefix', 'nameSuffix'] as const;
export type RenameKey = (typeof RENAME_KEYS)[number];

/** Why a prefix or suffix passes the resource over, if it does. */
function whyNameStays(resource: Resource): string | undefined {
  const { id, ids } = resource;
  if (id.name === '') return 'has no name to change';
  if (hasFixedName({ group: id.group, kind: ids[0]!.kind }, id.name)) return 'this kind keeps its name';
  return sealedScope(resource) === 'strict' ? 'it is sealed for its name' : undefined;
}

function moved(resource: Resource, namespace: string, from: IdPattern | undefined, run: Run): Resource {
  // A resource may be selected for having no namespace. Those that it names move only if they are selected too.
  const stays = (named: string): boolean => from !== undefined && from.test('') && !from.test(named);
  if (isNamespace(resource.id)) return stays(resource.id.name) ? resource : run.rename(resource, 'name', namespace);
  for (const path of namespaceFields(resource)) {
    if (stays(textOf(resource.read(path)))) continue;
    run.edit(resource, undefined, (editor) => editor.at(path, (field) => field.set(namespace)));
  }
  return run.rename(resource, 'namespace', run.kinds.isClusterScoped(resource.id) ? resource.id.namespace : namespace);
}

function renamed(resource: Resource, key: RenameKey, text: string, scope: Scope | undefined, run: Run): Resource {
  if (key === 'namespace') return moved(resource, text, scope?.select?.namespace, run);
  return whyNameStays(resource) ? resource : run.rename(resource, key === 'namePrefix' ? 'prefix' : 'suffix', text);
}

function describeKept(resource: Resource, key: RenameKey, run: Run): string | undefined {
  if (key !== 'namespace') return whyNameStays(resource);
  return run.kinds.isClusterScoped(resource.id) ? 'cluster-scoped' : 'already there';
}

export function renameStep(key: RenameKey, text: string, scope?: Scope): Step {
  return (run) =>
    run.forEachInScope((before, why) => {
      const after = renamed(before, key, text, scope, run);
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
