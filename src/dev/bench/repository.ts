// --all and --since on a repository of 300 overlays, against a shell loop over kustomize.
import { execaSync } from 'execa';
import { stream } from './inputs.js';
import { faster } from './table.js';
import { krmReplace, occurs, race, type Contender, type Timing } from './timing.js';
import { file, WORK } from './workspace.js';

const [BASES, OVERLAYS] = [10, 300];

function overlay(index: number, replicas: number): object {
  return {
    resources: [`../../bases/b${index % BASES}`],
    namespace: `team-${index}`,
    configMapGenerator: [{ name: 'overlay', files: ['app.properties'] }],
    patches: [
      {
        target: { kind: 'Deployment' },
        patch: JSON.stringify([{ op: 'add', path: '/spec/replicas', value: replicas }]),
      },
    ],
  };
}

/** A clone called `earlier`, and `repository`, in which one overlay has changed since. */
function generate(): void {
  for (let index = 0; index < BASES; index++) {
    file(`repository/bases/b${index}/kustomization.yaml`, { resources: ['all.yaml'] });
    file(`repository/bases/b${index}/all.yaml`, stream(8));
  }
  for (let index = 0; index < OVERLAYS; index++) {
    file(`repository/overlays/o${index}/kustomization.yaml`, overlay(index, 2));
    file(`repository/overlays/o${index}/app.properties`, `team=${index}\n`);
  }
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Start'], ['clone', '.', '../earlier']]) {
    execaSync('git', args, { cwd: `${WORK}/repository` });
  }
  file('repository/overlays/o7/kustomization.yaml', overlay(7, 77));
}

function loop(folder: string): Contender {
  const script = `for each in ${folder}/overlays/*; do kustomize build "$each" || exit; done`;
  return { command: ['sh', '-c', script], check: occurs('app.properties: |', OVERLAYS) };
}

/** Runs the command as "$@" in a script. */
function inScript(script: string, ...args: string[]): Contender['command'] {
  const { executable, node } = krmReplace(...args);
  return { executable: ['sh', '-c', script, 'sh', ...executable], node: ['sh', '-c', script, 'sh', ...node] };
}

export function repository(): void {
  generate();
  const all = ['-k', 'repository', '--all'];
  const [ours, now, then] = race(
    [
      {
        command: inScript('rm -rf out && "$@" && cat out/*/*/*.yaml', ...all, '--out=out'),
        check: occurs('app.properties: |', OVERLAYS),
      },
      loop('repository'),
      loop('earlier'),
    ],
    0,
    1,
  );
  const [since] = race([
    { command: inScript('"$@"; [ $? = 3 ]', ...all, '--since=HEAD'), check: occurs('spec.replicas: 77', 2) },
  ]);
  const seconds = now.seconds.node! + then.seconds.node!;
  const both: Timing = { ...now, seconds: { executable: seconds, node: seconds } };
  faster('300 overlays, `--all --out`', ours, 'a shell loop', now, 1.7);
  faster("300 overlays, `--since` after a change to one overlay's file", since, 'a loop over both revisions', both, 20);
}
