// Small objects, and ways to look at results, for the tests of the cluster client.
import * as assert from 'uvu/assert';
import { ClusterError, type Outcome } from '../../library/cluster/index.js';
import type { ApiServer } from './api-server.js';

export function namespace(name: string, metadata?: object): object {
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, ...metadata } };
}

export function map(inside: string | undefined, name: string, data: object = { a: 'b' }, metadata?: object): object {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: inside, ...metadata }, data };
}

export function press(group: string, inside: string, speed = 1, version = 'v1'): object {
  return { apiVersion: `${group}/${version}`, kind: 'Press', metadata: { name: 'cider', namespace: inside }, speed };
}

/** Defines `press`. The last version is stored. */
export function crd(group: string, versions = ['v1'], unserved: readonly string[] = []): object {
  const properties = {
    speed: { type: 'integer' },
    note: { type: 'string' },
    oil: { type: 'string', default: 'olive' },
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `presses.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Press', plural: 'presses' },
      versions: versions.map((name) => ({
        name,
        served: !unserved.includes(name),
        storage: name === versions.at(-1),
        schema: { openAPIV3Schema: { type: 'object', properties } },
      })),
    },
  };
}

export function workload(kind: string, inside: string, name: string, container?: object, spec?: object): object {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'app:1', ...container }] } };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace: inside },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

export function said(outcomes: readonly Outcome[]): string[] {
  return outcomes.map(({ action, kind, paths = [] }) => [action, kind, ...paths].join(' '));
}

export function failure(promise: Promise<unknown>): Promise<ClusterError> {
  return promise.then(
    () => assert.unreachable('it should have failed') as never,
    (error: ClusterError) => (assert.instance(error, ClusterError, error.stack), error),
  );
}

export async function liveObject(server: ApiServer, kind: string, name: string, inside = 'default'): Promise<unknown> {
  const { stdout } = await server.kubectl(['get', kind, name, `--namespace=${inside}`, '--ignore-not-found', '-ojson']);
  return stdout ? JSON.parse(stdout) : undefined;
}
