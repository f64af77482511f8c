// The ways to run with kustomize, against its built-in replacements.
import { configFile, kustomization, kustomize } from './contenders.js';
import { ONE_REPLACEMENT, REGISTRY, replacementPerApp, stream } from './inputs.js';
import { within } from './table.js';
import { krmReplace, occurs, PROGRAMS, race, type Contender } from './timing.js';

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

export function wholeBuild(): void {
  const withK = (folder: string, config: object, check: Contender['check']): Contender => ({
    command: krmReplace('-k', folder, configFile(config)),
    check,
  });
  const small = stream(36);
  const [smallK, smallBuiltIn] = race([
    withK(kustomization({}, small), ONE_REPLACEMENT, occurs(REGISTRY, 9)),
    kustomize(ONE_REPLACEMENT, small),
  ]);
  within('36 resources, -k with one replacement', smallK, 'built-in replacements', smallBuiltIn);

  const text = stream(RESOURCES);
  const { replacements, ...renames } = replacementPerApp(RESOURCES);
  const folder = kustomization(renames, text);
  const [noConfig, withConfig, alone, builtIn] = race([
    { command: krmReplace('-k', folder), check: occurs('value: unset', RESOURCES / 4) },
    withK(folder, { replacements }, (output) => output.includes('"1.249"') && !output.includes('value: unset')),
    kustomize(renames, text),
    kustomize({ ...renames, replacements }, text),
  ]);
  within('1,000 resources with a prefix and a suffix, -k with no config', noConfig, 'kustomize alone', alone);
  const job = '1,000 resources with a prefix and a suffix, -k with 250 replacements';
  within(job, withConfig, 'kustomize alone', alone);
  within(job, withConfig, 'built-in replacements', builtIn);
}
