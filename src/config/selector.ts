import type { FieldTerm } from '../select/field-selector.js';
import { anchored, exactly, glob, type IdPattern } from '../select/id-pattern.js';
import { parseRequirements, type Requirement } from '../select/label-selector.js';
import type { Selector } from '../select/selector.js';
import { renderFlow, YAML_FLOW } from '../yaml/render.js';
import { mappingOf } from '../yaml/value.js';
import type { ConfigNode } from './node.js';
import { choice, described, list, object, refined, text, type InputOf, type OutputsOf, type Shape } from './shape.js';

/** An empty text is no condition, as in kustomize. */
function pattern(description: string, compile: (text: string) => IdPattern): Shape<string, IdPattern> {
  return described(
    description,
    refined(text, (value) => (value === '' ? undefined : compile(value))),
  );
}

type SelectorFields = Record<
  'group' | 'version' | 'kind' | 'name' | 'namespace' | 'nameGlob' | 'pathGlob' | 'document',
  Shape<string, IdPattern>
> &
  Record<'labelSelector' | 'annotationSelector', Shape<string, Requirement[]>> & {
    fieldSelector: Shape<string, FieldTerm[]>;
    scope: Shape<'Cluster' | 'Namespaced'>;
  };

function selectorFields(compile: (text: string) => IdPattern, how: string): SelectorFields {
  return {
    group: pattern(`The API group, ${how}.`, compile),
    version: pattern(`The API version, ${how}.`, compile),
    kind: pattern(`The kind, ${how}.`, compile),
    name: pattern(`A current or previous name, ${how}.`, compile),
    namespace: pattern(`A current or previous namespace, ${how}. "default" also matches an unset one.`, compile),
    nameGlob: pattern('A glob on a current or previous name.', glob),
    pathGlob: pattern('A glob on the file that the resource came from.', glob),
    document: pattern(
      'A glob on input files. Takes their documents that are no resources, such as Helm values or a kustomization.',
      glob,
    ),
    labelSelector: described(
      'A Kubernetes label selector, such as "app=web,tier in (a, b)".',
      refined(text, (value) => parseRequirements(value, 'label')),
    ),
    annotationSelector: described(
      'The same grammar on annotations; a value may be any text.',
      refined(text, (value) => parseRequirements(value, 'annotation')),
    ),
    fieldSelector: described(
      'Conditions on fields, joined by commas: PATH=TEXT, PATH!=TEXT, PATH and !PATH.',
      refined(text, (value) =>
        (require('../select/field-selector.js') as typeof import('../select/field-selector.js')).parseFieldSelector(
          value,
        ),
      ),
    ),
    scope: described('Whether the kind is cluster-scoped or namespaced.', choice(['Cluster', 'Namespaced'])),
  };
}

export const SOURCE_SELECTOR_FIELDS = selectorFields(exactly, 'compared exactly');
export const SELECTOR_HINTS = {
  apiVersion: 'write group and version',
  fields: 'write fieldSelector: path=text',
  labels: 'write labelSelector: key=value',
  annotations: 'write annotationSelector: key=value',
};

export function toSelector(fields: OutputsOf<SelectorFields>, node: ConfigNode, ofSource: boolean): Selector {
  const { group, version, kind, name, namespace, nameGlob, pathGlob, document, labelSelector, annotationSelector } =
    fields;
  if (document) node.reading.documentGlobs.push(document);
  const describe = (): string =>
    renderFlow(
      Object.fromEntries(
        Object.entries(mappingOf(node.value)).filter(([key]) => !/^(?:fieldPath|options|default|secret)$/i.test(key)),
      ),
      YAML_FLOW,
    );
  const read: Selector = {
    at: node.at,
    describe,
    ofSource,
    group,
    version,
    kind,
    name,
    namespace,
    nameGlob,
    pathGlob,
    document,
    labels: labelSelector,
    annotations: annotationSelector,
    fields: fields.fieldSelector,
    scope: fields.scope,
  };
  node.reading.selectors.push(read);
  return read;
}

export const SELECTOR_FIELDS = selectorFields(anchored, 'as plain text or an RE2 regex on the whole of it');

export const selector = refined(object(SELECTOR_FIELDS, { hints: SELECTOR_HINTS }), (fields, node) =>
  toSelector(fields, node, false),
);

export type SelectorConfig = InputOf<typeof selector>;

export const SCOPE_FIELDS = {
  select: described('Takes a resource if any of its ids meets all these conditions.', selector),
  reject: described('Leaves a resource alone if any of its ids meets all the conditions of one entry.', list(selector)),
};
