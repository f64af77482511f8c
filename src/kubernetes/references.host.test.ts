import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startApiServer } from '../dev/testing/api-server.js';
import { ReferenceTable } from './reference-table.js';
import { rowsOf } from './table.js';

/** Rows for API versions that are no longer served. */
const REMOVED = ['Ingress spec.backend', 'Ingress spec.rules.http.paths.backend.serviceName'];

test("each path from a built-in kind ends at a string of the API server's schema, as does the namespace beside it", async () => {
  const server = await startApiServer(['--runtime-config=api/all=true', '--feature-gates=AllAlpha=true,AllBeta=true']);
  let definitions;
  try {
    ({ definitions } = JSON.parse((await server.kubectl(['get', '--raw', '/openapi/v2'])).stdout));
  } finally {
    await server.stop();
  }
  const opened = (schema) =>
    schema?.$ref ? opened(definitions[schema.$ref.split('/').at(-1)]) : schema?.items ? opened(schema.items) : schema;
  const below = (schemas, key) =>
    schemas.map((schema) => opened(schema.properties?.[key] ?? schema.additionalProperties)).filter(Boolean);

  const wrong = [];
  let checked = 0;
  const check = (tree, holders, schemas, title) => {
    if (schemas.length === 0) return wrong.push(title);
    for (const { notes } of tree.rows) {
      checked++;
      const beside = notes.has('namespace') ? below(holders, notes.get('namespace') || 'namespace') : schemas;
      if (![schemas, beside].every((each) => each.some(({ type }) => type === 'string'))) wrong.push(title);
    }
    for (const [key, inner] of tree.fields) {
      check(inner, schemas, below(schemas, key), title + (title.includes(' ') ? '.' : ' ') + key);
    }
  };
  const referrers = rowsOf(require('./references.tsv')).flatMap(([cell]) => cell.split(','));
  for (const kind of new Set(referrers.filter((name) => /^\w+$/.test(name)))) {
    const versions = Object.values(definitions).filter((schema) =>
      schema['x-kubernetes-group-version-kind']?.some((each) => each.kind === kind),
    );
    check(new ReferenceTable([]).fieldsOf({ group: '', version: '', kind }), [], versions, kind);
  }
  assert.equal(wrong, REMOVED);
  assert.ok(checked > 500, `only ${checked} rows`);
});

test.run();
