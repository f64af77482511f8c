import { anchored } from '../select/id-pattern.js';
import type { ImageChange } from '../steps/images/step.js';
import { asTarget } from './identity.js';
import { described, list, object, refined, text } from './shape.js';
import { textOrSource } from './source.js';
import type { StepMaker } from './steps.js';

const entry = refined(
  object(
    {
      name: described(
        'The image to change, with or without a tag: plain text, or an RE2 regex on the whole of it.',
        refined(text, anchored),
      ),
      newName: described('Its new name, with the registry.', textOrSource),
      newTag: described('Its new tag. Without digest, any digest goes.', textOrSource),
      digest: described('Its new digest. Without newTag, any tag goes.', textOrSource),
      tagSuffix: described('Is added to its tag. Any digest goes.', textOrSource),
    },
    { required: ['name'] },
  ),
  ({ name, ...changes }, node): ImageChange | undefined => {
    if (Object.keys(changes).length === 0) node.mistake('needs newName, newTag, digest or tagSuffix');
    if (changes.tagSuffix && (changes.newTag || changes.digest)) {
      node.mistake('tagSuffix adds to the tag that newTag or digest would replace; use one of them');
    }
    return name && { ...asTarget(node, { images: name.text }), name, ...changes };
  },
);

export const images = described(
  "Changes the images of containers, as kustomize's images do.",
  refined(list(entry), (entries): StepMaker => () => ({
    title: 'images',
    step: (require('../steps/images/step.js') as typeof import('../steps/images/step.js')).imagesStep(entries),
  })),
);
