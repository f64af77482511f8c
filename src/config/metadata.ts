// `labels` and `commonAnnotations`.
import type { FieldSpec } from '../kubernetes/label-fields.js';
import type { PlannedStep } from '../pipeline/plan.js';
import { ANNOTATIONS, LABELS } from '../resource/id.js';
import type { Resource } from '../resource/resource.js';
import type { MetadataEntry } from '../steps/metadata/step.js';
import { fieldSpec } from './field-spec.js';
import { described, dictionary, flag, list, object, refined } from './shape.js';
import { textWithValues } from './source.js';
import type { StepMaker } from './steps.js';

type Tables = typeof import('../kubernetes/label-fields.js');
let loaded: Tables | undefined;

function tables(): Tables {
  return (loaded ??= require('../kubernetes/label-fields.js') as Tables);
}

function plannedMetadata(title: string, entries: readonly MetadataEntry[]): PlannedStep {
  const { metadataStep } = require('../steps/metadata/step.js') as typeof import('../steps/metadata/step.js');
  return { title, step: metadataStep(entries) };
}

const pairs = refined(dictionary(textWithValues), (values, node): MetadataEntry['pairs'] =>
  Array.from(values, ([key, value]) => [textWithValues.read(node.below(key, key)) ?? key, value]),
);

const labelEntry = refined(
  object(
    {
      pairs: described('The labels to set.', pairs),
      includeSelectors: described('Also sets them in selectors of pods, and in templates.', flag),
      includeTemplates: described('Also sets them in templates, such as that of a pod.', flag),
      fields: described('More maps to set them in.', list(fieldSpec)),
    },
    { required: ['pairs'] },
  ),
  ({ pairs: given = [], includeSelectors, includeTemplates, fields = [] }, node): MetadataEntry => ({
    target: { at: node.at },
    pairs: given,
    labels: includeSelectors ? 'withSelectors' : 'withoutSelectors',
    fieldsOf: (resource: Resource): FieldSpec[] => [
      { path: LABELS, create: true },
      ...(includeSelectors ? tables().selectorFields(resource) : []),
      ...(includeSelectors || includeTemplates ? tables().templateFields(resource, 'labels') : []),
      ...fields
        .filter((spec) =>
          (['group', 'version', 'kind'] as const).every((key) => !spec[key] || spec[key] === resource.id[key]),
        )
        .map(({ path = [], create = false }) => ({ path, create })),
    ],
  }),
);

export const labels = described(
  "Sets labels, as kustomize's labels do.",
  refined(
    list(labelEntry),
    (entries): StepMaker =>
      () =>
        plannedMetadata('labels', entries),
  ),
);

export const commonAnnotations = described(
  'Sets these annotations on each resource, and in its templates.',
  refined(pairs, (given, node): StepMaker => {
    const entry: MetadataEntry = {
      target: { at: node.at },
      pairs: given,
      fieldsOf: (resource) => [
        { path: ANNOTATIONS, create: true },
        ...tables().templateFields(resource, 'annotations'),
      ],
    };
    return () => plannedMetadata('commonAnnotations', [entry]);
  }),
);
