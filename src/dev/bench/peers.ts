// Against kustomize, yq and a bare start of Node.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import YAML from 'yaml';
import { BARE_NODE, checkSameResources, configFile, kustomize, ours, parserAlone, plain, yq } from './contenders.js';
import { ONE_REPLACEMENT, REGISTRY, replacementPerApp, stream } from './inputs.js';
import { BIN, faster, file, occurs, peakMegabytes, race, row, within } from './timing.js';

export function againstKustomize(): void {
  for (const [resources, job, config, goal] of [
    [1000, 'one replacement', ONE_REPLACEMENT, 10],
    [1000, 'prefix, suffix and 250 replacements', replacementPerApp(1000), 6],
    [4000, 'one replacement', ONE_REPLACEMENT, 75],
  ] as const) {
    const text = stream(resources);
    const [a, b] = race(
      [ours(config, file('input.yaml', text), (output) => output !== text), kustomize(config, text)],
      15,
    );
    checkSameResources(a.output, b.output);
    faster(`${resources.toLocaleString('en-US')} resources, ${job}`, a, 'kustomize', b, goal);
  }
}

export function insideKustomize(): void {
  const text = stream(1000);
  const plugin = (command: string): ReturnType<typeof kustomize> => {
    const metadata = { name: 'bench', annotations: { 'config.kubernetes.io/function': `exec: {path: ${command}}` } };
    const build = kustomize(
      {
        transformers: [
          configFile({ apiVersion: 'krm-replace/v1', kind: 'ReplacementTransformer', metadata, ...ONE_REPLACEMENT }),
        ],
      },
      text,
    );
    return {
      ...build,
      command: [...build.command, '--enable-alpha-plugins', '--enable-exec', '--load-restrictor=LoadRestrictionsNone'],
    };
  };
  const [a, cat, builtIn] = race([
    { ...plugin(BIN), check: occurs(REGISTRY, 250) },
    plugin('cat'),
    kustomize(ONE_REPLACEMENT, text),
  ]);
  within('1,000 resources, as a KRM function inside kustomize', a, 'cat as the function', cat);
  within('the same', a, 'built-in replacements', builtIn);
}

export function againstYq(): void {
  const input = file('input.yaml', stream(10_000));
  const [a, b, parser] = race([plain(input, 2500), yq(input, 2500), parserAlone(input)], 20);
  faster('10,000 resources, one replacement', a, 'yq', b, 3);
  within('the same', a, "js-yaml's parser alone", parser);
  const peak = peakMegabytes(plain(input, 2500));
  row('the same, memory', `${peak.toFixed(0)} MB`, '', '', 'under 300 MB', peak < 300);
}

interface Workload {
  kind?: string;
  spec?: { template?: { spec?: { containers?: unknown[] } } };
}

export function onBundles(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.yaml'))) {
    const input = join(folder, name);
    const text = readFileSync(input, 'utf8');
    const objects = YAML.parseAllDocuments(text).map((document) => document.toJS() as Workload | null);
    const images = objects.flatMap(
      (object) => (object?.kind === 'Deployment' && object.spec?.template?.spec?.containers) || [],
    ).length;
    const job = `${name.replace('.yaml', '')} (${text.length < 1e5 ? `${(text.length / 1e3).toFixed(0)} kB` : `${(text.length / 1e6).toFixed(1)} MB`})`;
    const [a, byYq, byKustomize, bare] = race(
      [
        plain(input, images),
        yq(input, images),
        { ...kustomize(ONE_REPLACEMENT, text), check: occurs(REGISTRY, images) },
        BARE_NODE,
      ],
      10,
    );
    if (text.length < 1e5) within(job, a, 'bare Node', bare, 2);
    faster(job, a, 'yq', byYq, text.length > 2e6 ? 3 : undefined);
    faster(job, a, 'kustomize', byKustomize);
    if (text.length > 2e6) {
      const [again, parser] = race([plain(input, images), parserAlone(input)]);
      within(job, again, "js-yaml's parser alone", parser);
    }
    if (!objects.some((object) => object?.kind === 'CustomResourceDefinition')) continue;
    const [checked, base] = race([
      ours({ checkCrds: { baseline: file('baseline.yaml', text) } }, input, (output) => output === text),
      plain(input, images),
    ]);
    within(`${job}, checkCrds against itself`, checked, 'one replacement', base, 3);
  }
}
