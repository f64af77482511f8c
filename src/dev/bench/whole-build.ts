// -k on 1,000 resources: our share of the time, the cost of the wrapper, and against kustomize's own transformers.
import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { execaSync } from 'execa';
import { checkSameResources, configFile, kustomization, kustomize } from './contenders.js';
import { ONE_REPLACEMENT, REGISTRY, replacementPerApp, stream } from './inputs.js';
import { faster, within } from './table.js';
import { krmReplace, occurs, race, type Contender } from './timing.js';
import { file } from './workspace.js';

const RESOURCES = 1000;
const printsSomething = (output: string): boolean => output !== '';

/** The wrapper that the command writes, kept by a stand-in for kustomize at the same depth as its temporary folder. */
function wrappedBuild(folder: string, args: readonly string[]): Contender {
  const kept = `${folder}-wrapper`;
  const keeper = file(
    'keep-wrapper',
    '#!/bin/sh\nmkdir -p "$KEPT" && cp -R "$2" "$KEPT/wrapper" && exec kustomize "$@"\n',
  );
  chmodSync(keeper, 0o755);
  const [node, ...words] = krmReplace(...args, '--kustomize', keeper).node;
  execaSync(node!, words, { env: { KEPT: kept, TMPDIR: dirname(kept) } });
  return { command: ['kustomize', 'build', `${kept}/wrapper`], check: printsSomething };
}

export function wholeBuild(): void {
  const text = stream(RESOURCES);
  for (const [job, fields, config, check] of [
    [
      'a prefix by kustomize, then one replacement',
      { namePrefix: 'p-' },
      ONE_REPLACEMENT,
      occurs(REGISTRY, RESOURCES / 4),
    ],
    ['our prefix, suffix and 250 replacements', {}, replacementPerApp(RESOURCES), printsSomething],
  ] as const) {
    const folder = kustomization(fields, text);
    const args = ['-k', folder, configFile(config)];
    const [ours, wrapped, plain, builtIn] = race(
      [
        { command: krmReplace(...args), check },
        wrappedBuild(folder, args),
        { command: ['kustomize', 'build', folder], check: printsSomething },
        kustomize({ ...fields, ...config }, text),
      ],
      0,
    );
    checkSameResources(ours.output, builtIn.output);
    const title = `-k, 1,000 resources, ${job}`;
    within(title, ours, 'the wrapped build alone', wrapped, 1.1);
    within(`${title}: the wrapped build alone`, wrapped, 'a plain build', plain);
    faster(title, ours, "kustomize's own transformers", builtIn, config === ONE_REPLACEMENT ? undefined : 1);
  }
}
