// Which of kustomize's own transformers change an id without recording the old one.
import type { IdField } from '../../../resource/in-build.js';
import { child, listOf, textOf, type Value } from '../../../yaml/value.js';
import type { Kustomization } from '../kustomization.js';
import { builtInsOf, documentsAt } from './built-ins.js';

/** What a transformer selects, and the field that it writes there. */
export interface RenamingSelect {
  readonly field: IdField;
  /** Undefined unless it is given as plain text. */
  readonly kind?: string | undefined;
  /** What the field held. Undefined unless the selector gives that as plain text. */
  readonly old?: string | undefined;
}

export const ID_FIELDS: readonly IdField[] = ['name', 'namespace'];

function selectOf(selector: Value | undefined, field: IdField): RenamingSelect {
  const plain = (key: string): string | undefined => /^[\w.:-]+$/.exec(textOf(child(selector, key)))?.[0];
  return { field, kind: plain('kind'), old: plain(field) };
}

/** The parts of an id that a replacement's target writes. */
export function idFieldsOf(target: Value): IdField[] {
  const given = listOf(child(target, 'fieldPaths')).map((path) => textOf(path).replace(/^\./, ''));
  const paths = given.length > 0 ? given : ['metadata.name'];
  return ID_FIELDS.filter((field) => paths.includes('metadata') || paths.includes(`metadata.${field}`));
}

/** Those of its replacements and `patchesJson6902`. */
export function renamingSelects(kustomization: Kustomization): RenamingSelect[] {
  const inFile = (entry: Value): Value[] => documentsAt(kustomization, child(entry, 'path'))?.flat() ?? [];
  const builtIns = builtInsOf(kustomization);
  const ofReplacements = [kustomization.field('replacements'), ...builtIns.map(({ replacements }) => replacements)]
    .flatMap(listOf)
    .flatMap((entry) => [entry, ...inFile(entry)])
    .flatMap((entry) => listOf(child(entry, 'targets')))
    .flatMap((target) => idFieldsOf(target).map((field) => selectOf(child(target, 'select'), field)));
  const ofPatches = [
    ...listOf(kustomization.field('patchesJson6902')),
    ...builtIns.filter(({ kind }) => kind === 'PatchJson6902Transformer'),
  ].flatMap((patch) => {
    const text = JSON.stringify([patch, inFile(patch)]);
    const fields = ID_FIELDS.filter((field) => new RegExp(`/metadata(?:/${field})?(?![\\w/])`).test(text));
    return fields.map((field) => selectOf(child(patch, 'target'), field));
  });
  return [...ofReplacements, ...ofPatches];
}
