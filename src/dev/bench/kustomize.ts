// The ways to run with kustomize, against its built-in replacements.
import { configFile, kustomization, kustomize } from './contenders.js';
import { ONE_REPLACEMENT, REGISTRY, stream } from './inputs.js';
import { faster, within } from './table.js';
import { krmReplace, occurs, PROGRAMS, race } from './timing.js';

const RESOURCES = 1000;
const everyImage = occurs(REGISTRY, RESOURCES / 4);

export function insideKustomize(): void {
  const text = stream(RESOURCES);
  const withFunction = (program: string): string[] => {
    const metadata = { name: 'bench', annotations: { 'config.kubernetes.io/function': `exec: {path: ${program}}` } };
    const config = { apiVersion: 'krm-replace/v1', kind: 'ReplacementTransformer', metadata, ...ONE_REPLACEMENT };
    const flags = ['--enable-alpha-plugins', '--enable-exec', '--load-restrictor=LoadRestrictionsNone'];
    return ['kustomize', 'build', kustomization({ transformers: [configFile(config)] }, text), ...flags];
  };
  const [a, cat, builtIn] = race([
    {
      command: { executable: withFunction(PROGRAMS.executable), node: withFunction(PROGRAMS.node) },
      check: everyImage,
    },
    { command: withFunction('cat'), check: (output) => output !== '' },
    kustomize(ONE_REPLACEMENT, text),
  ]);
  const job = '1,000 resources, as a KRM function';
  within(job, a, 'cat as the function', cat);
  within(job, a, 'built-in replacements', builtIn);
}

export function smallBuild(): void {
  const text = stream(36);
  const [a, builtIn] = race([
    { command: krmReplace('-k', kustomization({}, text), configFile(ONE_REPLACEMENT)), check: occurs(REGISTRY, 9) },
    kustomize(ONE_REPLACEMENT, text),
  ]);
  faster('-k, 36 resources, one replacement', a, "kustomize's own transformers", builtIn);
}
