// Jobs in which two things grow together, so that any work done for each pair of them shows.

export interface ShapeJob {
  readonly config: string;
  /** By path. The input is what lies below `input/`. */
  readonly files: Readonly<Record<string, string>>;
  readonly flags?: readonly string[];
  /** How often the output has MARK. */
  readonly marks: number;
}

export interface GrowthShape {
  readonly name: string;
  readonly usualSize: number;
  /** Each selector must try each resource, so only memory is held to the goal. */
  readonly quadraticInTime?: boolean;
  readonly job: (size: number) => ShapeJob;
}

export const MARK = 'marker';

function times(size: number, text: (index: number) => string): string {
  return Array.from({ length: size }, (_, index) => text(index)).join('');
}

function configMap(name: string, metadata = ''): string {
  return `---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${metadata && `  ${metadata}\n`}data:\n  a: x\n`;
}

function replacement(target: string, path = 'data.a', from = `sourceValue: ${MARK}`): string {
  return `- {${from}, targets: [{${target}, fieldPaths: ['${path}']}]}\n`;
}

function input(text: string): Record<string, string> {
  return { 'input/all.yaml': text };
}

function selectorForEach(name: string, select: (index: number) => string, usualSize = 2000): GrowthShape {
  const entries = (index: number): string =>
    `{tier: web, app: a${index}, row: r${index % 141}, column: c${Math.floor(index / 141)}, own-${index}: here}`;
  const resource = (index: number): string =>
    configMap(`app-${index}-x`, `labels: ${entries(index)}\n  annotations: ${entries(index)}`);
  return {
    name: `one selector for each resource: ${name}`,
    usualSize,
    job: (size) => ({
      config: times(size, (index) => replacement(`select: {${select(index)}}`)),
      files: input(times(size, resource)),
      marks: size,
    }),
  };
}

/** Every other resource is rejected. */
function longReject(name: string, entry: (index: number) => string, inStep = false): GrowthShape {
  return {
    name: `a long reject list: ${name}`,
    usualSize: 2000,
    job(size) {
      const reject = `reject: [${times(size / 2, (index) => `{${entry(index * 2)}}, `)}]`;
      const oneForEach = times(size, (index) => `  ${replacement(`select: {name: app-${index}.eu}`)}`);
      return {
        config: inStep ? `steps:\n- ${reject}\n  replacements:\n${oneForEach}` : replacement(`select: {}, ${reject}`),
        files: input(times(size, (index) => configMap(`app-${index}.eu`, `labels: {tier: web, app: a${index}}`))),
        marks: size / 2,
      };
    },
  };
}

function overlays(size: number, namespace: (index: number) => string = () => 'shop'): Record<string, string> {
  const overlay = (index: number): string => `${configMap('settings', `namespace: ${namespace(index)}`)}---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: ${namespace(index)}}
spec: {template: {spec: {containers: [{name: web, image: web, envFrom: [{configMapRef: {name: settings}}]}]}}}
`;
  return Object.fromEntries(
    Array.from({ length: size }, (_, index) => [`input/overlays/o${index}/app.yaml`, overlay(index)]),
  );
}

function writesIntoOne(
  name: string,
  usualSize: number,
  data: (size: number) => string,
  path: (index: number) => string,
): GrowthShape {
  return {
    name,
    usualSize,
    job: (size) => ({
      config: times(size, (index) => replacement('select: {name: one}', path(index))),
      files: input(configMap('one') + data(size)),
      marks: size,
    }),
  };
}

export const EMBEDDED_WRITES = writesIntoOne(
  'replacements that write into one embedded document',
  500,
  (size) => `  app.yaml: |\n${times(size, (index) => `    k${index}:\n      host: x\n      port: 1\n`)}`,
  (index) => `data.[app.yaml].k${index}.host`,
);

function secrets(name: string, ...flags: string[]): GrowthShape {
  const secret = (index: number): string =>
    `---\napiVersion: v1\nkind: Secret\nmetadata: {name: s${index}}\nstringData: {password: pass-${index}-word}\n`;
  const copy = (index: number): string =>
    replacement(`select: {name: c${index}}`, 'data.a', `source: {name: s${index}, fieldPath: stringData.password}`);
  return {
    name,
    usualSize: 500,
    job: (size) => ({
      config: times(size, (index) => copy(index) + replacement(`select: {name: absent-${index}}`)),
      files: input(times(size, (index) => secret(index) + configMap(`c${index}`, `labels: {a: ${MARK}}`))),
      flags,
      marks: size,
    }),
  };
}

export const GROWTH_SHAPES: readonly GrowthShape[] = [
  {
    name: 'replacements that read one values file',
    usualSize: 500,
    job: (size) => ({
      config: times(size, (index) =>
        replacement(`select: {name: c${index}}`, 'data.a', `source: {file: values.yaml, fieldPath: k${index}.host}`),
      ),
      files: {
        ...input(times(size, (index) => configMap(`c${index}`))),
        'values.yaml': times(size, (index) => `k${index}:\n  host: ${MARK}-${index}\n  port: 1\n  tag: v1.2.3\n`),
      },
      marks: size,
    }),
  },
  EMBEDDED_WRITES,
  writesIntoOne(
    'replacements that each write one key of a big map',
    1000,
    (size) => times(size, (index) => `  k${index}: x\n`),
    (index) => `data.k${index}`,
  ),
  selectorForEach('a label, the rare term first', (index) => `labelSelector: 'app=a${index},tier=web'`),
  selectorForEach('a label, the common term first', (index) => `labelSelector: 'tier=web,app=a${index}'`),
  selectorForEach('an annotation, the rare term first', (index) => `annotationSelector: 'app=a${index},tier=web'`),
  selectorForEach('an annotation, the common term first', (index) => `annotationSelector: 'tier=web,app=a${index}'`),
  selectorForEach('a label that only has to be there', (index) => `labelSelector: 'tier,own-${index}'`),
  selectorForEach(
    'two labels, neither of them rare',
    (index) => `labelSelector: 'row=r${index % 141},column=c${Math.floor(index / 141)}'`,
  ),
  selectorForEach('the end of a name', (index) => `nameGlob: '*-${index}-x'`),
  { ...selectorForEach('a regex', (index) => `name: '(app|job)-${index}-.*'`, 400), quadraticInTime: true },
  {
    name: 'one step for each resource, with a label selector',
    usualSize: 1000,
    job: (size) => ({
      config: `steps:\n${times(size, (index) => `- {namePrefix: ${MARK}-, select: {labelSelector: app=a${index}}}\n`)}`,
      files: input(times(size, (index) => configMap(`c${index}`, `labels: {app: a${index}}`))),
      marks: size,
    }),
  },
  longReject('names', (index) => `kind: ConfigMap, name: app-${index}.eu`),
  longReject('labels', (index) => `labelSelector: 'tier=web,app=a${index}'`),
  longReject("a step's, around a replacement for each resource", (index) => `name: app-${index}.eu`, true),
  secrets('secret values, and as many warnings'),
  secrets('the same, explained', '--explain'),
  {
    name: 'the same ids in many overlays, renamed',
    usualSize: 400,
    job: (size) => ({ config: `namePrefix: ${MARK}-\n`, files: overlays(size), marks: size * 3 }),
  },
  {
    name: 'the same names in many overlays and namespaces, renamed',
    usualSize: 400,
    job: (size) => ({
      config: `namePrefix: ${MARK}-\n`,
      files: overlays(size, (index) => `n${index}`),
      marks: size * 3,
    }),
  },
  {
    name: 'the same ids in many overlays, a replacement for each',
    usualSize: 400,
    job: (size) => ({
      config: times(size, (index) => replacement(`select: {name: settings, pathGlob: 'overlays/o${index}/**'}`)),
      files: overlays(size),
      marks: size,
    }),
  },
];
