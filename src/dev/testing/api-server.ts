// A throwaway etcd and kube-apiserver on loopback, with a kubeconfig of their own.
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa, type Result } from 'execa';

export interface ApiServer {
  readonly kubeconfig: string;
  kubectl(args: readonly string[], input?: string): Promise<Result<{ reject: false }>>;
  stop(): Promise<void>;
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export function kubeconfigFor(port: number, token: string, authority?: string): string {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster: { server: `https://127.0.0.1:${port}`, 'certificate-authority': authority } }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  });
}

export async function startApiServer(extraFlags: readonly string[] = []): Promise<ApiServer> {
  const cwd = mkdtempSync(join(tmpdir(), 'krm-replace-api-'));
  const [clientPort, peerPort, apiPort] = (await freePorts(3)) as [number, number, number];
  const [client, peer] = [`http://127.0.0.1:${clientPort}`, `http://127.0.0.1:${peerPort}`];
  const token = randomBytes(16).toString('hex');
  const kubeconfig = join(cwd, 'kubeconfig');
  writeFileSync(
    join(cwd, 'signing.key'),
    generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
  );
  writeFileSync(join(cwd, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  writeFileSync(kubeconfig, kubeconfigFor(apiPort, token, join(cwd, 'certs', 'apiserver.crt')));
  // Keeps every kubectl that this process starts out of the user's own cache.
  process.env.KUBECACHEDIR = join(cwd, 'cache');

  const options = { cwd, reject: false, killSignal: 'SIGKILL' } as const;
  const servers = [
    execa(
      'etcd',
      [
        '--data-dir=etcd',
        `--listen-client-urls=${client}`,
        `--advertise-client-urls=${client}`,
        `--listen-peer-urls=${peer}`,
        `--initial-advertise-peer-urls=${peer}`,
        `--initial-cluster=default=${peer}`,
      ],
      options,
    ),
    execa(
      'kube-apiserver',
      [
        `--etcd-servers=${client}`,
        '--bind-address=127.0.0.1',
        '--advertise-address=127.0.0.1',
        `--secure-port=${apiPort}`,
        '--endpoint-reconciler-type=none',
        '--cert-dir=certs',
        '--token-auth-file=tokens.csv',
        '--authorization-mode=RBAC',
        '--service-cluster-ip-range=10.0.0.0/24',
        '--service-account-issuer=https://kubernetes.default.svc',
        '--service-account-key-file=signing.key',
        '--service-account-signing-key-file=signing.key',
        ...extraFlags,
      ],
      options,
    ),
  ];
  const server: ApiServer = {
    kubeconfig,
    kubectl: (args, input = '') => execa('kubectl', ['--kubeconfig', kubeconfig, ...args], { input, reject: false }),
    async stop() {
      for (const each of servers) each.kill();
      await Promise.all(servers);
      rmSync(cwd, { recursive: true, force: true });
    },
  };

  let failure: string | undefined;
  for (const each of servers) {
    void each.then((result) => (failure ??= `${result.shortMessage}\n${result.stderr?.slice(-1000)}`));
  }
  for (
    const deadline = Date.now() + 120_000;
    (await server.kubectl(['get', '--raw', '/readyz'])).stdout !== 'ok';
    await setTimeout(250)
  ) {
    if (failure === undefined && Date.now() < deadline) continue;
    const reason = failure ?? 'it was not ready in time';
    await server.stop();
    throw new Error(`The test API server did not start: ${reason}`);
  }
  return server;
}
