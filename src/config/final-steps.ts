// The steps that see the final result: `checksum` and `assert`.
import type { Assertion } from '../steps/assert/step.js';
import { regex } from './options.js';
import { SCOPE_FIELDS } from './selector.js';
import { choice, described, list, object, refined, text } from './shape.js';
import type { StepMaker } from './steps.js';
import { allowEmpty, fieldPaths } from './target.js';

const SCOPED = 'it goes beside checksum, in an entry of steps';

export const checksum = described(
  'Annotates each pod template with a digest of the ConfigMaps and Secrets that it reads, so that its pods roll when those change.',
  refined(object({}, { hints: { select: SCOPED, reject: SCOPED } }), (): StepMaker => () => ({
    title: 'checksum',
    phase: 'final',
    step: (require('../steps/checksum/step.js') as typeof import('../steps/checksum/step.js')).checksumStep,
  })),
);

const assertion = refined(
  object({
    ...SCOPE_FIELDS,
    fieldPaths: described('The fields to test; every string and key if omitted.', fieldPaths),
    matches: described('An RE2 regex that each field must contain a match of.', regex),
    notMatches: described('An RE2 regex that no field may contain a match of.', regex),
    message: described('What to say of a field that fails.', text),
    options: described(
      'How to read the fields.',
      object({ encoding: described('base64: the fields are decoded first.', choice(['base64', 'none'])) }),
    ),
    allowEmpty,
  }),
  (fields, node): Assertion => {
    const { select, reject = [], fieldPaths: paths, matches, notMatches, message, options } = fields;
    const base64 = options?.encoding === 'base64';
    if (!('matches' in fields || 'notMatches' in fields)) node.mistake('needs matches or notMatches');
    if (base64 && !paths?.length) node.mistake('encoding needs fieldPaths, to say which fields hold base64');
    return {
      at: node.at,
      select,
      reject,
      paths: paths?.length ? paths : undefined,
      matches,
      notMatches,
      message,
      base64,
      allowEmpty: fields.allowEmpty,
    };
  },
);

export const assert = described(
  'Tests the final result. Each field that fails is an error.',
  refined(list(assertion), (assertions): StepMaker => () => ({
    title: 'assert',
    phase: 'check',
    step: (require('../steps/assert/step.js') as typeof import('../steps/assert/step.js')).assertStep(assertions),
  })),
);
