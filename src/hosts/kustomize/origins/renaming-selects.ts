// Which of kustomize's own transformers change an id without recording the old one.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { child, listOf, textOf, type Value } from '../../../yaml/value.js';
import { filesOf, type Kustomization } from '../kustomization.js';
import { documentsOf } from '../listed-file.js';

/** Empty where it selects any. */
export interface Select {
  readonly kind: string;
  readonly name: string;
}

const ID_FIELD = /^\.?metadata(?:\.name(?:space)?)?$/;
const ID_POINTER = /\/metadata(?:\/name(?:space)?)?(?![\w/])/;

function selectOf(value: Value | undefined): Select {
  return { kind: textOf(child(value, 'kind')), name: textOf(child(value, 'name')) };
}

/** Whether a replacement's target names the field of a name or a namespace. */
export function writesId(target: Value): boolean {
  const paths = listOf(child(target, 'fieldPaths'));
  return paths.length === 0 || paths.some((path) => ID_FIELD.test(textOf(path)));
}

/** The selectors of its replacements and `patchesJson6902` that write a name or a namespace. */
export function renamingSelects(kustomization: Kustomization): Select[] {
  const inFile = (path: Value | undefined): Value[] => {
    const file = path && resolve(kustomization.target, textOf(path));
    return file && existsSync(file) ? documentsOf(file).flatMap((each) => (Array.isArray(each) ? each : [each])) : [];
  };
  const builtIn = kustomization.plugins
    .flatMap(filesOf)
    .flatMap(({ resources }) => resources.map(({ object }) => object))
    .filter(({ apiVersion }) => apiVersion === 'builtin');
  const targets = [kustomization.field('replacements'), ...builtIn.map(({ replacements }) => replacements)]
    .flatMap(listOf)
    .flatMap((entry) => [entry, ...inFile(child(entry, 'path'))])
    .flatMap((entry) => listOf(child(entry, 'targets')))
    .filter(writesId);
  const patches = [
    ...listOf(kustomization.field('patchesJson6902')),
    ...builtIn.filter(({ kind }) => kind === 'PatchJson6902Transformer'),
  ].filter((patch) => ID_POINTER.test(JSON.stringify([patch, inFile(child(patch, 'path'))])));
  return [...targets.map((each) => child(each, 'select')), ...patches.map((each) => child(each, 'target'))].map(
    selectOf,
  );
}
