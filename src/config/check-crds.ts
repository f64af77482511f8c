import { isCrd } from '../kubernetes/kinds.js';
import type { PlannedStep } from '../pipeline/plan.js';
import { readDocument } from '../io/parse.js';
import {
  ENFORCEMENTS,
  VALIDATIONS,
  type IgnoreEntry,
  type Validation,
  type ValidationName,
} from '../steps/check-crds/options.js';
import type { Scope } from '../steps/step.js';
import { fromFiles } from './include.js';
import { choice, described, flag, list, object, oneOrMore, refined, text } from './shape.js';

const policy = choice(['Allow', 'Disallow']);
const POLICIES = {
  additionPolicy: described('Whether enum may gain values, or a field become nullable.', policy),
  removalPolicy: described('Whether a pattern may be removed, or a field cease to be nullable.', policy),
  toNullablePolicy: described("Another name for nullable's additionPolicy.", policy),
};
const POLICIES_OF: Partial<Record<ValidationName, readonly string[]>> = {
  enum: ['additionPolicy'],
  pattern: ['removalPolicy'],
  nullable: Object.keys(POLICIES),
};

const validation = refined(
  object(
    {
      name: described('The validation.', choice(VALIDATIONS)),
      enforcement: described('Error fails the run, Warn reports, and None is silent.', choice(ENFORCEMENTS)),
      configuration: described('Its policies.', object(POLICIES)),
    },
    { required: ['name', 'enforcement'] },
  ),
  ({ name, enforcement, configuration = {} }, node): [ValidationName, Validation] | undefined => {
    const { additionPolicy, removalPolicy, toNullablePolicy = additionPolicy } = configuration;
    for (const key of Object.keys(configuration)) {
      if (name && !POLICIES_OF[name]?.includes(key)) node.mistake(`the validation ${name} does not take ${key}`);
    }
    if (additionPolicy && additionPolicy !== toNullablePolicy) {
      node.mistake('toNullablePolicy is another name for additionPolicy, and the two disagree');
    }
    return (
      name &&
      enforcement && [
        name,
        { enforcement, allowsAddition: toNullablePolicy === 'Allow', allowsRemoval: removalPolicy === 'Allow' },
      ]
    );
  },
);

const ignoreEntry = refined(
  object({
    crd: described("A glob on the CRD's name.", text),
    version: described('A glob on the version, or on a pair such as "v1beta1 -> v1".', text),
    path: described('A glob on the path, such as "^.spec.template.*".', text),
    validation: described("A glob on the validation's name.", text),
  }),
  (globs, node): IgnoreEntry | undefined =>
    Object.keys(globs).length > 0
      ? { ...globs, at: node.at }
      : node.mistake('needs crd, version, path or validation, as it would otherwise accept every finding'),
);

const baselineFiles = refined(text, (pattern, node) => {
  const known = node.reading.mistakes.length;
  const crds = fromFiles(pattern, node, (source) => readDocument(source).resources.filter(({ id }) => isCrd(id)));
  return crds.length > 0 || node.reading.mistakes.length > known
    ? crds
    : node.mistake(`${JSON.stringify(pattern)} holds no CustomResourceDefinition`);
});

export const checkCrds = described(
  'Compares each CRD with its released version, and changes nothing.',
  refined(
    object(
      {
        baseline: described('Files, folders or globs that hold the released CRDs.', oneOrMore(baselineFiles)),
        validations: described(
          'How to enforce single validations. Unlisted ones are errors, but description warns.',
          list(validation),
        ),
        unhandledEnforcement: described('How to enforce changes that no validation covers.', choice(ENFORCEMENTS)),
        ignore: described('Findings that are known and accepted.', list(ignoreEntry)),
        servedVersions: described(
          'Whether to compare the served versions of a CRD with each other. True by default.',
          flag,
        ),
        conversion: described(
          'Ignore: do not compare the served versions of a CRD that converts them by webhook.',
          choice(['None', 'Ignore']),
        ),
      },
      { required: ['baseline'] },
    ),
    (
      {
        baseline = [],
        validations = [],
        unhandledEnforcement = 'Error',
        conversion,
        servedVersions = true,
        ignore = [],
      },
      node,
    ) => {
      if (baseline.length === 0 && node.reading.mistakes.length === 0) node.mistake('baseline names no file');
      return (scope: Scope): PlannedStep => {
        const { checkCrdsStep } =
          require('../steps/check-crds/step.js') as typeof import('../steps/check-crds/step.js');
        const step = checkCrdsStep({
          at: node.at,
          baseline: baseline.flat(),
          validations: new Map(validations),
          unhandledEnforcement,
          trustsWebhooks: conversion === 'Ignore',
          comparesServedVersions: servedVersions,
          ignore,
          scope,
        });
        return { title: 'checkCrds', phase: 'check', step };
      };
    },
  ),
);
