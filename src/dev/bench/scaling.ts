// Growth, memory, and the same resources through each interface.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundles } from './bundles.js';
import { ours, plain } from './contenders.js';
import {
  apps,
  asJson,
  asResourceList,
  namespaceTree,
  ONE_REPLACEMENT,
  REGISTRY,
  replacementPerApp,
  stream,
} from './inputs.js';
import { memoryWithin, time, within } from './table.js';
import { krmReplace, median, occurs, race, type Contender } from './timing.js';
import { file, WORK } from './workspace.js';

export function growth(): void {
  const check = (output: string): boolean =>
    !output.includes('value: unset') && output.includes('name: prod-app-0-config-v2');
  const job = (resources: number): Contender =>
    ours(replacementPerApp(resources), file(`input-${resources}.yaml`, stream(resources)), check);
  const [small, large] = [job(2000), job(20_000)];
  const [a, b] = race([large, small]);
  within('20,000 resources, prefix, suffix and a replacement for each app', a, '2,000 resources', b, 11);
  memoryWithin('the same, memory', a.megabytes, '2,000 resources', b.megabytes, 11);
}

export function interfaces(): void {
  const check = occurs(REGISTRY, 2500);
  const input = file('input.yaml', stream(10_000));
  const script = `import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
    import { Manifest } from '${pathToFileURL(resolve('dist/index.js'))}';
    const start = performance.now();
    writeFileSync(1, Manifest.parse(readFileSync(0, 'utf8')).run(${JSON.stringify(ONE_REPLACEMENT)}).toString());
    appendFileSync('calls', (performance.now() - start) / 1000 + ' ');`;
  const [base, list, json, library] = race(
    [
      plain(input, 2500),
      {
        command: krmReplace(),
        input: file('list.yaml', asResourceList(10_000, ONE_REPLACEMENT)),
        check: occurs(REGISTRY, 2501),
      },
      plain(file('input.json', asJson(10_000)), 2500),
      { command: { node: [process.execPath, file('library.mjs', script)] }, input, check },
    ],
    7,
  );
  within('10,000 resources as a ResourceList', list, 'stream', base, 1.3);
  within('10,000 resources as indented JSON', json, 'stream', base, 1.3);
  const calls = readFileSync(join(WORK, 'calls'), 'utf8').trim().split(' ').map(Number);
  within(
    '10,000 resources through the library: parse, run and toString',
    { ...library, seconds: { node: median(calls) } },
    'command',
    base,
    1,
  );
  within("the same, with the script's own start", library, 'command', base);
}

export function files(): void {
  const documents = apps(8000);
  const prepare = (): void => {
    for (let index = 0; index < 2000; index++) {
      file(`files/${index % 20}/app-${index}.yaml`, documents.slice(index * 4, index * 4 + 4).join('---\n'));
    }
  };
  const check = (): boolean => readFileSync(join(WORK, 'files/19/app-1999.yaml'), 'utf8').includes(REGISTRY);
  const [written, base] = race(
    [
      { ...ours(ONE_REPLACEMENT, undefined, check, 'files', '--write'), prepare },
      plain(file('input.yaml', stream(8000)), 2000),
    ],
    5,
  );
  within('--write changing all of 2,000 files (8,000 resources)', written, 'stream', base, 2);
  // The files are as the last round wrote them.
  const [repeated, again] = race([
    ours(ONE_REPLACEMENT, undefined, (output) => output === '', 'files', '--check'),
    plain(file('input.yaml', stream(8000)), 2000),
  ]);
  within('--check on those files, which finds no change', repeated, 'stream', again);
}

export function propagation(): void {
  const job = (namespaces: number): Contender =>
    ours(
      { propagate: {} },
      file(`tree-${namespaces}.yaml`, namespaceTree(namespaces)),
      occurs('inherited-from', namespaces * 20),
    );
  const [small, large] = race([job(1000), job(4000)]);
  time('propagate: 1,000 namespaces inherit 20 objects', small, 3);
  within('propagate: 4,000 namespaces', large, '1,000 namespaces', small, 4.4);
}

export function crdChecks(): void {
  for (const { title, input, text, images } of bundles().filter(({ hasCrds }) => hasCrds)) {
    const [checked, base] = race([
      ours({ checkCrds: { baseline: file('baseline.yaml', text) } }, input, (output) => output === text),
      plain(input, images),
    ]);
    within(`${title}, against itself`, checked, 'one replacement', base, 3);
  }
}
