import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, program, succeeded } from '../dev/testing/command.js';

const TEXT = '\ufeffapiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: c}\r\ndata:\r\n  a: |\r\n    café 🍐\r\n';

test('kubectl reads our output as it reads the input, in each encoding', () => {
  const utf16 = () => Buffer.from(TEXT, 'utf16le');
  for (const bytes of [Buffer.from(TEXT), utf16(), utf16().swap16()]) {
    const cwd = folderWith({ 'config.yaml': '[]', 'a.yaml': bytes });
    const asKubectlReads = (file, input) =>
      JSON.parse(
        succeeded(program('kubectl', ['label', '--local', '-f', file, 'a=b', '-o=json'], { cwd, input })).stdout,
      );
    const ours = asKubectlReads('-', succeeded(krmReplace(['config.yaml', 'a.yaml'], { cwd })).stdout);
    assert.equal(ours, asKubectlReads('a.yaml'));
    assert.is(ours.data.a, 'café 🍐\n');
  }
});

test.run();
