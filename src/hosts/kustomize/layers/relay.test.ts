import { readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith } from '../../../dev/testing/command.js';
import { pluginPath } from '../plugin-home.js';
import { inTempFolder } from '../temp-folder.js';
import { Relay } from './relay.js';

/** Starts the plugin twice, as kustomize would. */
function calling(answer, stop?) {
  const folder = folderWith({ config: 'kind: Config\n' });
  return inTempFolder((tempFolder) => {
    const { variables, onCall } = new Relay(tempFolder.newFolder(), false).link(answer);
    const script = `printf ' a\\\\b\\né\\n' | "$0" "$1" "two words" '$HOME'; "$0" "$1" < /dev/null`;
    const args = ['-c', script, pluginPath(variables.KUSTOMIZE_PLUGIN_HOME), `${folder}/config`];
    return tempFolder.run('sh', args, { ...variables, KUSTOMIZE_PLUGIN_CONFIG_ROOT: folder }, onCall);
  }, stop);
}

test('each call of the script is answered by this process, and text stays text', async () => {
  const calls = [];
  const { stdout, failure } = await calling(({ config, args, input }) => {
    calls.push([config, args, input]);
    return input && `got ${input}`;
  });
  assert.equal(calls, [
    ['kind: Config\n', ['two words', '$HOME'], ' a\\b\né\n'],
    ['kind: Config\n', [], ''],
  ]);
  assert.equal([stdout, failure], ['got  a\\b\né\n', undefined]);
});

test('a fault or a stop during a call ends the run, and leaves no file', async () => {
  const temporary = (process.env.TMPDIR = folderWith());
  const stop = new AbortController();
  const failing = () => {
    throw new Error('fault');
  };
  const errors = await Promise.all(
    [calling(failing), calling(() => (stop.abort(new Error('stop')), ''), stop.signal)].map((each) =>
      each.catch(({ message }) => message),
    ),
  );
  assert.equal([errors, readdirSync(temporary)], [['fault', 'stop'], []]);
});

test.run();
