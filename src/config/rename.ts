// `namespace`, `namePrefix` and `nameSuffix`.
import { digestOfText } from '../pipeline/in-place/fingerprint.js';
import { signature } from '../resource/rename.js';
import { NAME } from '../resource/id.js';
import { usesSelf } from '../sources/source.js';
import { renameStep, type RenameKey } from '../steps/rename/step.js';
import { identityOf } from './identity.js';
import { described, refined, type InputOf, type Shape } from './shape.js';
import { textOrSource } from './source.js';
import type { StepMaker } from './steps.js';

export function rename(key: RenameKey, description: string): Shape<InputOf<typeof textOrSource>, StepMaker> {
  return described(
    description,
    refined(textOrSource, (from, node): StepMaker | undefined => {
      if (typeof from === 'string') {
        return (scope) => ({
          title: `${key}: ${from}`,
          signatures: () => [signature(key, from)],
          step: renameStep(key, from, scope),
        });
      }
      if (usesSelf(from)) {
        return node.mistake(
          'has one text for all resources, so it cannot use self; write the field with a replacement',
        );
      }
      return (scope) => ({
        title: key,
        signatures: () => [signature(key, `(${digestOfText(identityOf(node.value))})`)],
        step(run) {
          const isAffix = key !== 'namespace';
          const { text, onWrite } =
            run.sources.readText(from, { at: node.at, mayBeEmpty: isAffix, isPartOfName: isAffix }) ?? {};
          onWrite?.(NAME);
          if (text) renameStep(key, text, scope)(run);
        },
      });
    }),
  );
}
