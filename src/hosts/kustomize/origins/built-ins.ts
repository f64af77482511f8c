// Where a kustomization configures kustomize's own transformers, beside its fields.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { textOf, type Mapping, type Value } from '../../../yaml/value.js';
import { filesOf, type Kustomization } from '../kustomization.js';
import { documentsOf } from '../listed-file.js';

export function builtInsOf({ plugins }: Kustomization): Mapping[] {
  return plugins
    .flatMap(filesOf)
    .flatMap(({ resources }) => resources.map(({ object }) => object))
    .filter(({ apiVersion }) => apiVersion === 'builtin');
}

/** Undefined if the entry names no file. */
export function documentsAt({ target }: Kustomization, entry: Value | undefined): Value[] | undefined {
  const file = entry && resolve(target, textOf(entry));
  return file && existsSync(file) ? documentsOf(file) : undefined;
}
