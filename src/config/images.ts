import { anchored } from '../select/id-pattern.js';
import type { ImageChange } from '../steps/images/step.js';
import { described, flag, list, object, refined } from './shape.js';
import { textOrSource, textWithValues } from './source.js';
import type { StepMaker } from './steps.js';
import { fieldPaths } from './target.js';

const NAME_KEYS = ['name', 'newName', 'newTag', 'digest', 'tagSuffix'] as const;

const entry = refined(
  object({
    name: described(
      'The image to change, with or without a tag: plain text, or an RE2 regex on the whole of it.',
      refined(textWithValues, (name) => (typeof name === 'string' ? anchored(name) : name)),
    ),
    newName: described('Its new name, with the registry.', textOrSource),
    newTag: described('Its new tag. Without digest, any digest goes.', textOrSource),
    digest: described('Its new digest. Without newTag, any tag goes.', textOrSource),
    tagSuffix: described('Is added to its tag. Any digest goes.', textOrSource),
    registry: described('In place of name: a host, and perhaps a path, whose images are to move.', textWithValues),
    newRegistry: described('Where they move to.', textOrSource),
    fieldPaths: described('More fields that may hold the image, also as the value of a flag.', fieldPaths),
    allowEmpty: described('It may match no image, without a warning.', flag),
  }),
  ({ fieldPaths: paths = [], ...fields }, node): ImageChange | undefined => {
    const [first, ...others] = NAME_KEYS.filter((key) => key in fields);
    if ('registry' in fields || 'newRegistry' in fields) {
      if (!('registry' in fields && 'newRegistry' in fields)) node.mistake('registry and newRegistry go together');
      if (first) node.mistake(`registry moves all its images, so ${first} needs an entry of its own`);
    } else if (first !== 'name') node.mistake('needs name or registry');
    else if (others.length === 0) node.mistake('needs newName, newTag, digest or tagSuffix');
    if (fields.tagSuffix && (fields.newTag || fields.digest)) {
      node.mistake('tagSuffix adds to the tag that newTag or digest would replace; use one of them');
    }
    return { at: node.at, ...fields, paths };
  },
);

export const images = described(
  "Changes images, as kustomize's images do, or moves a whole registry.",
  refined(list(entry), (entries): StepMaker => () => ({
    title: 'images',
    effect: entries.some(({ tagSuffix }) => tagSuffix) ? undefined : 'overwrites',
    step: (require('../steps/images/step.js') as typeof import('../steps/images/step.js')).imagesStep(entries),
  })),
);
