import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, objectsIn, succeeded, toStream } from '../../../dev/testing/command.js';
import { sortedObjects } from '../../../dev/testing/kustomize.js';
import { assertFails, config } from '../../../dev/testing/layers.js';

const container = { name: 'till', image: 'shop/till:dev', env: [{ name: 'ZONE', value: 'unset' }] };
const TILL = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'till' },
  spec: { replicas: 1, template: { spec: { containers: [container] } } },
};

function contentOf(name, content) {
  if (name.endsWith('app.yaml')) return toStream(content.map((each) => (each === 'till' ? TILL : each)));
  return name.endsWith('krm-replace.yaml') ? config(content) : content;
}

for (const { about, files, output, error } of objectsIn(readFileSync('testdata/builds/layers.yaml', 'utf8'))) {
  test(about, () => {
    const cwd = folderWith(
      Object.fromEntries(Object.entries(files).map(([name, each]) => [name, contentOf(name, each)])),
    );
    for (const program of ['kustomize', 'kubectl']) {
      const outcome = krmReplace(['-k', 'prod', '--kustomize', program], { cwd });
      if (error) assertFails(outcome, error);
      else {
        assert.equal(sortedObjects(succeeded(outcome).stdout), sortedObjects(toStream(output)));
      }
    }
  });
}

test.run();
