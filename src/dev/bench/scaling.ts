// Growth, memory, and the same resources through each interface.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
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
import {
  BIN,
  file,
  median,
  occurs,
  peakMegabytes,
  race,
  row,
  showSeconds,
  within,
  WORK,
  type Contender,
} from './timing.js';

export function growth(): void {
  const check = (output: string): boolean =>
    !output.includes('value: unset') && output.includes('name: prod-app-0-config-v2');
  const job = (resources: number): Contender =>
    ours(replacementPerApp(resources), file(`input-${resources}.yaml`, stream(resources)), check);
  const [small, large] = [job(2000), job(20_000)];
  const [a, b] = race([large, small]);
  within('20,000 resources, prefix, suffix and a replacement for each app', a, '2,000 resources', b, 11);
  const [peakLarge, peakSmall] = [peakMegabytes(large), peakMegabytes(small)];
  row(
    'the same, memory',
    `${peakLarge.toFixed(0)} MB`,
    `2,000 resources ${peakSmall.toFixed(0)} MB`,
    `${(peakLarge / peakSmall).toFixed(1)}x the memory`,
    'at most 11x',
    peakLarge / peakSmall <= 11,
  );
}

export function hugeStream(): void {
  const resources = 4 * Math.ceil(1e8 / (stream(40_000).length / 10_000));
  const contender = plain(file('input.yaml', stream(resources)), resources / 4);
  const [timing] = race([contender]);
  const peak = peakMegabytes(contender);
  row(
    'a 100 MB stream, one replacement',
    `${showSeconds(timing)}, ${peak.toFixed(0)} MB`,
    '',
    '',
    'under 1 GB',
    peak < 1000,
  );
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
        command: [process.execPath, BIN],
        input: file('list.yaml', asResourceList(10_000, ONE_REPLACEMENT)),
        check: occurs(REGISTRY, 2501),
      },
      plain(file('input.json', asJson(10_000)), 2500),
      { command: [process.execPath, file('library.mjs', script)], input, check },
    ],
    20,
  );
  within('10,000 resources as a ResourceList', list, 'stream', base, 1.3);
  within('10,000 resources as indented JSON', json, 'stream', base, 1.3);
  const calls = readFileSync(join(WORK, 'calls'), 'utf8').trim().split(' ').map(Number);
  within(
    '10,000 resources through the library: parse, run and toString',
    { ...library, seconds: median(calls) },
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
    12,
  );
  within('--write changing all of 2,000 files (8,000 resources)', written, 'stream', base, 2);
}

export function propagation(): void {
  const job = (namespaces: number): Contender =>
    ours(
      { propagate: {} },
      file(`tree-${namespaces}.yaml`, namespaceTree(namespaces)),
      occurs('inherited-from', namespaces * 20),
    );
  const [small, large] = race([job(1000), job(4000)]);
  row('propagate: 1,000 namespaces inherit 20 objects', showSeconds(small), '', '', 'under 3 s', small.seconds < 3);
  within('propagate: 4,000 namespaces', large, '1,000 namespaces', small, 4.4);
}
