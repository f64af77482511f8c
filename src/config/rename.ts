// `namespace`, `namePrefix` and `nameSuffix`.
import { NAME } from '../resource/id.js';
import { usesSelf } from '../sources/source.js';
import { renameStep, type RenameKey } from '../steps/rename/step.js';
import type { Step } from '../steps/step.js';
import { described, refined, type InputOf, type Shape } from './shape.js';
import { textOrSource } from './source.js';
import type { StepMaker } from './steps.js';

function stepFor(key: RenameKey, text: string, ...[scope, { createNamespace }]: Parameters<StepMaker>): Step {
  const step = renameStep(key, text, scope);
  if (key !== 'namespace' || !createNamespace) return step;
  const { createNamespaceStep } =
    require('../steps/create-namespace/step.js') as typeof import('../steps/create-namespace/step.js');
  return (run) => {
    step(run);
    createNamespaceStep(text)(run);
  };
}

export function rename(key: RenameKey, description: string): Shape<InputOf<typeof textOrSource>, StepMaker> {
  return described(
    description,
    refined(textOrSource, (from, node): StepMaker | undefined => {
      if (typeof from === 'string') {
        return (scope, options) => ({ title: `${key}: ${from}`, step: stepFor(key, from, scope, options) });
      }
      if (usesSelf(from)) {
        return node.mistake(
          'has one text for all resources, so it cannot use self; write the field with a replacement',
        );
      }
      return (scope, options) => ({
        title: key,
        step(run) {
          const isAffix = key !== 'namespace';
          const { text, onWrite } =
            run.sources.readText(from, { at: node.at, mayBeEmpty: isAffix, isPartOfName: isAffix }) ?? {};
          onWrite?.(NAME);
          if (text) stepFor(key, text, scope, options)(run);
        },
      });
    }),
  );
}
