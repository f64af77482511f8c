import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startApiServer } from '../testing/api-server.js';
import { within } from './table.js';
import { race, type Contender } from './timing.js';
import { file } from './workspace.js';

export async function cluster(): Promise<void> {
  const server = await startApiServer();
  let round = 0;
  const prepare = (): void => {
    const namespace = `bench-${round++}`;
    const objects = Array.from({ length: 199 }, (_, index) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: `map-${index}`, namespace },
      data: { index: String(index) },
    }));
    file(
      'objects.yaml',
      [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }, ...objects]
        .map((object) => JSON.stringify(object))
        .join('\n---\n'),
    );
  };
  const script = `import { Manifest } from '${pathToFileURL(resolve('dist/index.js'))}';
    import { kubectl } from '${pathToFileURL(resolve('dist/cluster.js'))}';
    for (const { name } of await kubectl({ kubeconfig: process.argv[2] }).apply(await Manifest.read('objects.yaml'))) console.log(name);`;
  const check: Contender['check'] = (output) => output.trim().split('\n').length === 200;
  try {
    const [library, direct] = race(
      [
        { command: { node: [process.execPath, file('apply.mjs', script), server.kubeconfig] }, prepare, check },
        {
          command: [
            'kubectl',
            `--kubeconfig=${server.kubeconfig}`,
            'apply',
            '--server-side',
            '--filename=objects.yaml',
          ],
          prepare,
          check,
        },
      ],
      4,
    );
    within(
      'applying a Namespace and 199 objects through the library',
      library,
      'kubectl apply --server-side',
      direct,
      1.5,
    );
  } finally {
    await server.stop();
  }
}
