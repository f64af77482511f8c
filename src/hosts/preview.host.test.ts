import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startApiServer } from '../dev/testing/api-server.js';
import { folderWith, krmReplace, succeeded, toStream } from '../dev/testing/command.js';

const RECIPE = /^# preview\.yaml\n(.*?)^```/ms.exec(readFileSync('docs/guides/recipes.md', 'utf8'))[1];
const RBAC = 'rbac.authorization.k8s.io';
const WEB = { app: 'web' };

function object(apiVersion, kind, name, body, namespace?) {
  return { apiVersion, kind, metadata: { name, namespace }, ...body };
}

const pod = { serviceAccountName: 'web', priorityClassName: 'shop', containers: [{ name: 'web', image: 'shop/web' }] };
const APP = [
  object(`${RBAC}/v1`, 'ClusterRole', 'reader', { rules: [{ apiGroups: [''], resources: ['nodes'], verbs: ['get'] }] }),
  object(`${RBAC}/v1`, 'ClusterRoleBinding', 'reader', {
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'reader' },
    subjects: [{ kind: 'ServiceAccount', name: 'web', namespace: 'shop' }],
  }),
  object('scheduling.k8s.io/v1', 'PriorityClass', 'shop', { value: 1 }),
  // The API server would refuse this one.
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'carts.example.com', {}),
  ...[
    ['v1', 'ServiceAccount', 'web', {}],
    [`${RBAC}/v1`, 'Role', 'secrets', { rules: [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }] }],
    [
      `${RBAC}/v1`,
      'RoleBinding',
      'secrets',
      {
        roleRef: { apiGroup: RBAC, kind: 'Role', name: 'secrets' },
        subjects: [{ kind: 'ServiceAccount', name: 'web', namespace: 'shop' }],
      },
    ],
    [
      'apps/v1',
      'Deployment',
      'web',
      { spec: { selector: { matchLabels: WEB }, template: { metadata: { labels: WEB }, spec: pod } } },
    ],
    ['v1', 'Service', 'web', { spec: { selector: WEB, ports: [{ port: 80 }] } }],
    ['v1', 'Service', 'public', { spec: { type: 'LoadBalancer', selector: WEB, ports: [{ port: 80 }] } }],
    ['policy/v1', 'PodDisruptionBudget', 'web', { spec: { minAvailable: 1, selector: { matchLabels: WEB } } }],
    [
      'networking.k8s.io/v1',
      'NetworkPolicy',
      'web',
      {
        spec: {
          podSelector: { matchLabels: WEB },
          ingress: [{ from: [{ namespaceSelector: {}, podSelector: { matchLabels: WEB } }] }],
        },
      },
    ],
  ].map(([apiVersion, kind, name, body]) => object(apiVersion, kind, name, body, 'shop')),
];

test("two previews by the manual's recipe stand side by side, and neither touches the other", async () => {
  const server = await startApiServer();
  const kubectl = async (command, input?) => succeeded(await server.kubectl(command.split(' '), input)).stdout;
  const items = async (command) => JSON.parse(await kubectl(`get ${command} --output=json`)).items;
  const may = async (preview, action) =>
    (await server.kubectl(`auth can-i ${action} --as=system:serviceaccount:pr-${preview}:web`.split(' '))).stdout ===
    'yes';
  const cwd = folderWith({ 'preview.yaml': RECIPE, 'app.yaml': toStream(APP) });
  const built = (branch) =>
    succeeded(krmReplace(['preview.yaml', 'app.yaml', '--strict', '--set', `branch=${branch}`], { cwd })).stdout;
  try {
    // Unlike apply, create fails on a name that is taken.
    for (const branch of ['Fix/Cart', '1234']) await kubectl('create --filename=-', built(branch));
    const previews = ['fix-cart', '1234'];
    // No controller runs here, so the pods are made from their templates.
    for (const { metadata, spec } of await items('deployments --all-namespaces')) {
      const made = { apiVersion: 'v1', kind: 'Pod', ...spec.template };
      await kubectl(
        `create --namespace=${metadata.namespace} --filename=-`,
        JSON.stringify({ ...made, metadata: { ...made.metadata, name: 'web' } }),
      );
    }
    for (const [index, preview] of previews.entries()) {
      const [deployment, service, budget, policy, ...rest] = await items(
        `deployments,services,pdb,netpol --namespace=pr-${preview}`,
      );
      assert.equal(rest, []);
      const selectors = [
        deployment.spec.selector,
        budget.spec.selector,
        policy.spec.podSelector,
        policy.spec.ingress[0].from[0].podSelector,
      ];
      for (const labels of [service.spec.selector, ...selectors.map(({ matchLabels }) => matchLabels)]) {
        const selector = Object.entries(labels)
          .map((pair) => pair.join('='))
          .join();
        const pods = await items(`pods --all-namespaces --selector=${selector}`);
        assert.equal(
          pods.map(({ metadata, spec }) => [metadata.namespace, spec.priorityClassName]),
          [[`pr-${preview}`, `shop-${preview}`]],
        );
      }
      assert.ok(await may(preview, `get secrets --namespace=pr-${preview}`));
      assert.not.ok(await may(preview, `get secrets --namespace=pr-${previews[1 - index]}`));
      assert.ok(await may(preview, 'get nodes'));
    }
    await kubectl('delete --wait=false --filename=-', built('Fix/Cart'));
    assert.equal([await may('fix-cart', 'get nodes'), await may('1234', 'get nodes')], [false, true]);
  } finally {
    await server.stop();
  }
});

test.run();
