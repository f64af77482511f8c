// The executable's compiler is young, so its work is compared with Node's on inputs that no case has.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, folderWith, krmReplace, program, toStream } from '../dev/testing/command.js';
import { randomConfig, randomResources } from '../dev/testing/random-manifests.js';
import { forSeeds } from '../dev/testing/random.js';
import { randomValue, StyledYaml } from '../dev/testing/styled-yaml.js';

/** Gives the exit code that both had. */
function assertAlike(config, input, ...flags) {
  const invocation = { cwd: folderWith({ 'config.yaml': config }), input };
  const args = ['config.yaml', ...flags];
  const [executable, node] = [krmReplace(args, invocation), program(process.execPath, [BIN, ...args], invocation)];
  for (const part of ['stderr', 'stdout']) assert.fixture(executable[part], node[part]);
  assert.is(executable.exitCode, node.exitCode);
  return node.exitCode;
}

test('random resources and configs give the same bytes and messages', () => {
  const codes = [];
  forSeeds(60, (random) => {
    const flags = random.pick([[], ['--explain'], ['--diff'], ['--keep-history']]);
    codes.push(assertAlike(randomConfig(random), toStream(randomResources(random)), ...flags));
  });
  assert.ok(codes.filter((code) => code === 0).length > codes.length / 2);
});

test('so do writes into YAML of every style, whole or damaged', () => {
  const codes = [];
  forSeeds(40, (random) => {
    const maps = random.some(20, 40, (index) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: `map-${index}` },
      data: { 'file.yaml': new StyledYaml(random).document() },
    }));
    const target = { select: {}, fieldPaths: ['data.[file.yaml].**.name'], options: { optional: true, type: 'json' } };
    const config = { replacements: [{ sourceValue: randomValue(random, 2), targets: [target] }] };
    const text = toStream(maps);
    const cut = random.below(text.length);
    const damaged = text.slice(0, cut) + random.pick(['"', '\n\t', ': [', '\0', '\n- ']) + text.slice(cut + 20);
    codes.push(assertAlike(config, random.chance(0.3) ? damaged : text));
  });
  assert.ok(codes.filter((code) => code === 0).length > codes.length / 3 && codes.includes(1), codes.join());
});

test.run();
