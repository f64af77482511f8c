// kustomize's way of naming a field of some kinds.
import { SyntaxMistake } from '../resource/text/regex.js';
import { described, flag, object, refined, text } from './shape.js';

/** A key keeps the `[]` that marks a list. */
const slashPath = refined(text, (path) => {
  const keys = path
    .replace(/^\//, '')
    .split(/(?<!\\)\//)
    .map((key) => key.replaceAll('\\/', '/'));
  if (keys.includes('') || keys.includes('[]')) throw new SyntaxMistake('has an empty segment');
  if (keys.length === 1 && path.includes('.')) {
    throw new SyntaxMistake(
      `is written with slashes, as in kustomize; did you mean ${JSON.stringify(path.replaceAll('.', '/'))}?`,
    );
  }
  return keys;
});

export const fieldSpec = object(
  {
    kind: described('The kind that has the field; any if omitted.', text),
    group: described('Its API group; any if omitted.', text),
    version: described('Its API version; any if omitted.', text),
    path: described('The field, with slashes, such as spec/a/b. Lists on the way are passed through.', slashPath),
    create: described('Adds a map of labels that is missing. It has no effect on a reference.', flag),
  },
  { required: ['path'] },
);
