// Against kustomize, yq and a bare start of Node.
import { bundles, joinedBundles, type Bundle } from './bundles.js';
import { BARE_NODE, checkSameResources, kustomize, ours, plain, yq } from './contenders.js';
import { ONE_REPLACEMENT, REGISTRY, replacementPerApp, stream } from './inputs.js';
import { faster, memory, within, type Goal } from './table.js';
import { occurs, race } from './timing.js';
import { file } from './workspace.js';

const AGAINST_YQ: Record<Bundle['size'], Goal> = {
  small: { executable: 1.5 },
  medium: { executable: 1.5 },
  large: { executable: 8, node: 2.2 },
};

function againstBoth({ title, input, text, size, images }: Omit<Bundle, 'hasCrds'>): void {
  const [a, byYq, byKustomize, bare] = race(
    [
      plain(input, images),
      yq(input, images),
      { ...kustomize(ONE_REPLACEMENT, text), check: occurs(REGISTRY, images) },
      BARE_NODE,
    ],
    size === 'large' ? 6 : 2,
  );
  faster(title, a, 'yq', byYq, AGAINST_YQ[size]);
  faster(title, a, 'kustomize', byKustomize, { executable: 2 });
  if (size === 'small') within(title, a, 'bare Node', bare, 2);
}

export function startUp(): void {
  const text = stream(36);
  againstBoth({
    title: '36 resources, one replacement',
    input: file('input.yaml', text),
    text,
    size: 'small',
    images: 9,
  });
}

export function againstKustomize(): void {
  for (const [resources, job, config, goal] of [
    [1000, 'one replacement', ONE_REPLACEMENT, { executable: 50, node: 9 }],
    [1000, 'prefix, suffix and 250 replacements', replacementPerApp(1000), { executable: 50, node: 9 }],
    [2000, 'one replacement', ONE_REPLACEMENT, undefined],
  ] as const) {
    const text = stream(resources);
    const [a, b] = race(
      [ours(config, file('input.yaml', text), (output) => output !== text), kustomize(config, text)],
      4,
    );
    checkSameResources(a.output, b.output);
    faster(`${resources.toLocaleString('en-US')} resources, ${job}`, a, 'kustomize', b, goal);
  }
}

export function againstYq(): void {
  for (const [resources, size, budget] of [
    [1000, 'medium', 2],
    [10_000, 'large', 6],
  ] as const) {
    const [input, images] = [file('input.yaml', stream(resources)), resources / 4];
    const job = `${resources.toLocaleString('en-US')} resources, one replacement`;
    const [a, b] = race([plain(input, images), yq(input, images)], budget);
    faster(job, a, 'yq', b, AGAINST_YQ[size]);
    memory(`${job}, memory`, a.megabytes, 300);
  }
}

export function onBundles(): void {
  bundles().forEach(againstBoth);
  // kustomize refuses bundles that have a resource in common.
  const joined = joinedBundles();
  if (!joined) return;
  const [a, b] = race([plain(joined.input, joined.images), yq(joined.input, joined.images)], 3);
  faster(joined.title, a, 'yq', b, { executable: 5 });
}
