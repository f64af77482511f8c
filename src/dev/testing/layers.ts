// Small trees of kustomizations with configs under `transformers`.
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import {
  folderWith,
  krmReplace,
  objectsIn,
  succeeded,
  toStream,
  type Files,
  type Invocation,
  type ProgramResult,
} from './command.js';
import { HEAD } from './kustomize.js';

export function named(kind: string, name: string, fields: object = {}): object {
  return { apiVersion: 'v1', kind, metadata: { name }, ...fields };
}

export function pod(name: string, spec: object = {}): object {
  return named('Pod', name, { spec: { host: 'unset', ...spec } });
}

export function config(fields: object, name = 'config'): object {
  return { ...HEAD, metadata: { name }, ...fields };
}

/** A config's fields, which write to `spec.host` of each Pod. */
export function writing(from: object, target: object = {}): { replacements: object[] } {
  return { replacements: [{ ...from, targets: [{ select: { kind: 'Pod' }, fieldPaths: ['spec.host'], ...target }] }] };
}

export interface Layer {
  /** Go in app.yaml. */
  readonly objects?: readonly object[];
  /** The fields of a config, which goes in config.yaml under `transformers`. */
  readonly config?: object;
  readonly resources?: readonly string[];
  readonly [field: string]: unknown;
}

export function layer(folder: string, { objects, config: fields, resources = [], ...rest }: Layer): Files {
  return {
    [`${folder}/kustomization.yaml`]: {
      resources: [...resources, ...(objects ? ['app.yaml'] : [])],
      ...(fields && { transformers: ['config.yaml'] }),
      ...rest,
    },
    ...(objects && { [`${folder}/app.yaml`]: toStream(objects) }),
    ...(fields && { [`${folder}/config.yaml`]: config(fields) }),
  };
}

/** A base, and the overlay `top` on it. */
export function overlaid(base: Layer, top: Layer = {}): Files {
  return { ...layer('base', base), ...layer('top', { resources: ['../base'], ...top }) };
}

export function jsonPatch(target: object, op: string, path: string, value?: unknown): object {
  return { target, patch: JSON.stringify([{ op, path, value }]) };
}

/** Builds `top`, and checks that no temporary file is left. Files that begin with `#!` are programs. */
export function buildTop(
  files: Files,
  args: readonly string[] = [],
  env: Invocation['env'] = {},
): ProgramResult & { cwd: string } {
  const [cwd, TMPDIR] = [folderWith(files), folderWith()];
  for (const [name, text] of Object.entries(files)) {
    if (typeof text === 'string' && text.startsWith('#!')) chmodSync(join(cwd, name), 0o755);
  }
  const { exitCode, stdout, stderr } = krmReplace(['-k', 'top', ...args], { cwd, env: { TMPDIR, ...env } });
  assert.equal(readdirSync(TMPDIR), []);
  return { exitCode, stdout, stderr, cwd };
}

/** Each Pod's `spec.host`, by its name. */
export function hostsIn(outcome: ProgramResult): Record<string, unknown> {
  const objects = objectsIn(succeeded(outcome).stdout) as {
    kind: string;
    metadata: { name: string };
    spec: { host: unknown };
  }[];
  return Object.fromEntries(
    objects.flatMap(({ kind, metadata, spec }) => (kind === 'Pod' ? [[metadata.name, spec.host]] : [])),
  );
}

export function assertFails({ exitCode, stdout, stderr }: ProgramResult, ...texts: (string | RegExp)[]): void {
  assert.equal([exitCode, stdout], [1, ''], stderr || stdout);
  for (const text of texts) assert.match(stderr, text, stderr);
}

/** How often kustomize is started. */
export function countRuns(files: Files): number {
  const counting = '#!/bin/sh\nprintf x >> runs\nexec kustomize "$@"\n';
  const outcome = buildTop({ ...files, counting }, ['--kustomize', './counting']);
  succeeded(outcome);
  return readFileSync(join(outcome.cwd, 'runs'), 'utf8').length;
}
