// -k on a tree of Components with ten configs under transformers, against the same entries as kustomize's replacements.
import { dirname } from 'node:path';
import { stream } from './inputs.js';
import { within } from './table.js';
import { krmReplace, race } from './timing.js';
import { file } from './workspace.js';

const COMPONENTS = 10;
const REPLACEMENTS_IN_EACH = 7;
const COMPONENT = { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component' };
const CONFIG = { apiVersion: 'krm-replace/v1', kind: 'ReplacementTransformer', metadata: { name: 'config' } };

const PATCH = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'app-0', namespace: 'shop' },
  spec: { replicas: 3 },
};

interface Shape {
  readonly resources: number;
  readonly remark?: string;
  readonly fieldPath?: string;
  /** In each Component, so that kustomize needs the resources back after each config. */
  readonly patches?: readonly object[];
  readonly goal?: number;
}

const SHAPES: readonly Shape[] = [
  { resources: 40, goal: 2 },
  { resources: 200, goal: 2 },
  { resources: 40, remark: ' that also patch', patches: [{ patch: JSON.stringify(PATCH) }], goal: 2 },
  { resources: 40, remark: ' that copy final names, in two passes', fieldPath: 'metadata.name' },
];

function replacementsOf(component: number, apps: number, fieldPath: string): object[] {
  return Array.from({ length: REPLACEMENTS_IN_EACH }, (_, index) => {
    const name = `app-${(component * REPLACEMENTS_IN_EACH + index) % apps}`;
    const target = {
      select: { kind: 'Deployment', name },
      fieldPaths: [`metadata.annotations.part-${component}-${index}`],
      options: { create: true },
    };
    return { source: { kind: 'ConfigMap', name: `${name}-config`, fieldPath }, targets: [target] };
  });
}

/** Gives the overlay, which puts a prefix on a base and its Components. */
function tree({ resources, fieldPath = 'data.version', patches }: Shape, inConfigs: boolean): string {
  const root = `layers-${resources}-${fieldPath}-${patches?.length}-${inConfigs}`;
  const components = Array.from({ length: COMPONENTS }, (_, index) => {
    const replacements = replacementsOf(index, resources / 4, fieldPath);
    file(`${root}/part-${index}/config.yaml`, { ...CONFIG, replacements });
    const fields = inConfigs ? { transformers: ['config.yaml'] } : { replacements };
    file(`${root}/part-${index}/kustomization.yaml`, { ...COMPONENT, patches, ...fields });
    return `../part-${index}`;
  });
  file(`${root}/base/input.yaml`, stream(resources));
  file(`${root}/base/kustomization.yaml`, { resources: ['input.yaml'] });
  return dirname(file(`${root}/prod/kustomization.yaml`, { resources: ['../base'], components, namePrefix: 'p-' }));
}

export function layers(): void {
  for (const shape of SHAPES) {
    const { resources, remark = '', fieldPath, goal } = shape;
    const copiesNames = fieldPath === 'metadata.name';
    const check = (output: string): boolean => output.includes(`part-${COMPONENTS - 1}-0: `);
    const [ours, theirs] = race(
      [
        { command: krmReplace('-k', tree(shape, true)), check },
        { command: ['kustomize', 'build', tree(shape, false)], check },
      ],
      4,
    );
    const expected = copiesNames ? theirs.output.replaceAll(/(part-\d+-\d+: )/g, '$1p-') : theirs.output;
    if (ours.output !== expected) throw new Error('kustomize and krm-replace printed different builds');
    const job = `-k, ${resources} resources, ten configs in Components${remark}`;
    within(job, ours, "kustomize's own replacements", theirs, goal);
  }
}
