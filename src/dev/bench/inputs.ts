// Generated inputs. Each app is four resources: a ConfigMap, a ServiceAccount, a Service and a Deployment.
import YAML from 'yaml';

export const IMAGE_PATH = 'spec.template.spec.containers.*.image';
export const REGISTRY = 'registry.example';

function app(index: number): string {
  const name = `app-${index}`;
  return `apiVersion: v1
kind: ConfigMap
metadata:
  name: ${name}-config
  namespace: shop
data:
  version: "1.${index}"
  token: dW5zZXQ=
  settings.json: '{"level": "info", "workers": ${index % 8}}'
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: ${name}
  namespace: shop
---
apiVersion: v1
kind: Service
metadata:
  name: ${name}
  namespace: shop
  labels:
    app: ${name}
spec:
  selector:
    app: ${name}
  ports:
  - name: http
    port: 80
    targetPort: 8080
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: shop
  labels:
    app: ${name}
spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      serviceAccountName: ${name}
      containers:
      - name: main
        image: images.example/shop/${name}:1.0 # set at release
        args: [--port, "8080"]
        env:
        - name: VERSION
          value: unset
        envFrom:
        - configMapRef:
            name: ${name}-config
        ports:
        - containerPort: 8080
`;
}

export function apps(resources: number): string[] {
  return Array.from({ length: resources / 4 }, (_, index) => app(index)).flatMap((text) => text.split('---\n'));
}

export function stream(resources: number): string {
  return apps(resources).join('---\n');
}

export function asResourceList(resources: number, config: object): string {
  const items = apps(resources).map((text) => `- ${text.trimEnd().replaceAll('\n', '\n  ')}\n`);
  return `apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n${items.join('')}functionConfig: ${JSON.stringify(config)}\n`;
}

export function asJson(resources: number): string {
  return JSON.stringify(
    { apiVersion: 'v1', kind: 'List', items: apps(resources).map((text): unknown => YAML.parse(text)) },
    null,
    2,
  );
}

export const ONE_REPLACEMENT = {
  replacements: [
    {
      sourceValue: REGISTRY,
      targets: [{ select: { kind: 'Deployment' }, fieldPaths: [IMAGE_PATH], options: { delimiter: '/', index: 0 } }],
    },
  ],
};

export function replacementPerApp(resources: number): Record<string, unknown> {
  const replacements = Array.from({ length: resources / 4 }, (_, index) => ({
    source: { kind: 'ConfigMap', name: `app-${index}-config`, fieldPath: 'data.version' },
    targets: [
      {
        select: { kind: 'Deployment', name: `app-${index}` },
        fieldPaths: ['spec.template.spec.containers.[name=main].env.[name=VERSION].value'],
      },
    ],
  }));
  return { namePrefix: 'prod-', nameSuffix: '-v2', replacements };
}

/** A root with twenty Roles, and namespaces below it in a tree with ten children to a parent. */
export function namespaceTree(namespaces: number): string {
  const roles = Array.from({ length: 20 }, (_, index) => ({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'Role',
    metadata: { name: `role-${index}`, namespace: 'team-0' },
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get', 'list'] }],
  }));
  const tree = Array.from({ length: namespaces + 1 }, (_, index) => [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: `team-${index}` } },
    {
      apiVersion: 'hnc.x-k8s.io/v1alpha2',
      kind: 'HierarchyConfiguration',
      metadata: { name: 'hierarchy', namespace: `team-${index}` },
      spec: index === 0 ? {} : { parent: `team-${Math.floor((index - 1) / 10)}` },
    },
  ]);
  return [...roles, ...tree.flat()].map((object) => YAML.stringify(object)).join('---\n');
}
