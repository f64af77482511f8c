import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, program, succeeded, toYaml } from '../../../dev/testing/command.js';
import { assertFails, buildTop, hostsIn, named, overlaid, pod, writing } from '../../../dev/testing/layers.js';
import { repositoryWith } from '../../../dev/testing/random-kustomizations.js';

const RELEASE = `${toYaml(named('Release', 'r'))}version: 1.0\nport: 80\n`;

function assertOnlyVersionStops(base, files, flag) {
  const copying = (fieldPath) => {
    const config = writing({ source: { name: 'r', fieldPath } });
    return buildTop({ ...files, ...overlaid({ ...base, objects: [pod('web')], config }) }, ['--', flag]);
  };
  assertFails(copying('version'), 'it is not certain how this one was written');
  assert.equal(hostsIn(copying('port')), { web: '80' });
}

test("a chart's number is not copied as text if the chart may spell it otherwise", () => {
  const chart = {
    'base/charts/shop/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '2.0.0' },
    'base/charts/shop/values.yaml': '{}',
    'base/charts/shop/templates/release.yaml': RELEASE,
  };
  assertOnlyVersionStops({ helmCharts: [{ name: 'shop', releaseName: 'shop' }] }, chart, '--enable-helm');
});

test("nor is a packed subchart's", () => {
  const cwd = folderWith({
    'db/Chart.yaml': { apiVersion: 'v2', name: 'db', version: '2.0.0' },
    'db/templates/release.yaml': RELEASE,
  });
  succeeded(program('helm', ['package', 'db'], { cwd }));
  const chart = {
    'base/charts/shop/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '2.0.0' },
    'base/charts/shop/values.yaml': '{}',
    'base/charts/shop/charts/db-2.0.0.tgz': readFileSync(`${cwd}/db-2.0.0.tgz`),
  };
  assertOnlyVersionStops({ helmCharts: [{ name: 'shop', releaseName: 'shop' }] }, chart, '--enable-helm');
});

test("nor is a remote base's", () => {
  const remote = repositoryWith({ 'far/kustomization.yaml': { resources: ['app.yaml'] }, 'far/app.yaml': RELEASE });
  assertOnlyVersionStops({ resources: [`${remote}//far`] }, {}, '--enable-alpha-plugins');
});

test.run();
