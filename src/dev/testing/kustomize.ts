import sortBy from 'lodash/sortBy.js';
import { folderWith, objectsIn, program, type Files, type ProgramResult } from './command.js';

export const HEAD = { apiVersion: 'krm-replace/v1', kind: 'ReplacementTransformer' };

export function kustomizeBuild(files: Files, ...args: string[]): ProgramResult {
  return program('kustomize', ['build', ...args], { cwd: folderWith(files) });
}

/** What kustomize's own transformers make of a config. */
export function builtIn(config: object, input: string): ProgramResult {
  return kustomizeBuild({ 'kustomization.yaml': { resources: ['input.yaml'], ...config }, 'input.yaml': input });
}

/** kustomize has an order of its own. */
export function sortedObjects(text: string): unknown[] {
  return sortBy(objectsIn(text), ['kind', 'metadata.namespace', 'metadata.name']);
}
