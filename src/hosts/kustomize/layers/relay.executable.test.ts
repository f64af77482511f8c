import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COMMAND, folderWith, program } from '../../../dev/testing/command.js';
import { hostsIn, named, overlaid, pod, writing } from '../../../dev/testing/layers.js';

test('where there is no shell, the executable is its own plugin', () => {
  const base = { objects: [named('Service', 'api'), pod('web')], config: writing({ source: { kind: 'Service' } }) };
  const cwd = folderWith(overlaid(base, { namePrefix: 'p-' }));
  const shell = program('realpath', ['/bin/sh']).stdout.trim();
  const withoutShell = ['--dev-bind', '/', '/', '--ro-bind', '/dev/null', shell];
  assert.equal(hostsIn(program('bwrap', [...withoutShell, COMMAND, '-k', 'top'], { cwd })), { 'p-web': 'p-api' });
});

test.run();
