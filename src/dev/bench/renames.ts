// Renames against the plain job, both against another build of the command, and as the hosts of one string grow.
import { bundles } from './bundles.js';
import { onOtherBuild, ours, plain } from './contenders.js';
import { stream } from './inputs.js';
import { within } from './table.js';
import { occurs, race, type Contender } from './timing.js';
import { file } from './workspace.js';

/** A project may have Roles of one name in several namespaces, which cannot all move into one. */
const MOVE = { steps: [{ namespace: 'moved', reject: [{ kind: 'Role|RoleBinding' }] }] };

/** A text with this many hosts, in each of the ways that a rename reads differently. */
const TEXTS: Record<string, (index: number) => string> = {
  'DNS names': (index) => `url${index}=http://db.shop.svc/path\n`,
  'short hosts': (index) => `url${index}=db:5432\n`,
  'config lines': (index) => `db${index}.host = db\n`,
  'one list': (index) => (index === 0 ? 'server=db' : ',db'),
  'one line of JSON': (index) => `{"id":${index},"host":"db"},`,
};

function withHosts(count: number, piece: (index: number) => string): Contender {
  const resources = [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'db', namespace: 'shop' },
      spec: { ports: [{ port: 5432 }] },
    },
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'hosts', namespace: 'shop' },
      data: { text: Array.from({ length: count }, (_, index) => piece(index)).join('') },
    },
  ];
  const input = file(`hosts-${count}.yaml`, resources.map((each) => JSON.stringify(each)).join('\n---\n'));
  return ours({ namePrefix: 'prod-' }, input, occurs('prod-db', count + 1));
}

export function renames(): void {
  againstOneReplacement();
  for (const [name, piece] of Object.entries(TEXTS)) {
    const [large, small] = race([withHosts(20_000, piece), withHosts(2000, piece)], 2, 3);
    within(`hosts in one string, ${name} (20,000)`, large, '2,000:', small, 12);
  }
}

function againstOneReplacement(): void {
  const generated = { title: '10,000 resources', input: file('input.yaml', stream(10_000)), images: 2500 };
  for (const { title, input, images } of [generated, ...bundles().filter(({ size }) => size === 'large')]) {
    const jobs = [
      ['one replacement', plain(input, images), 1.05],
      ['namePrefix', ours({ namePrefix: 'prod-' }, input, (output) => output.includes('AccountName: prod-')), 1.25],
      ['namespace', ours(MOVE, input, (output) => output.includes('namespace: moved')), 1.25],
    ] as const;
    const contenders = jobs.map(([, contender]) => contender);
    const timings = race([...contenders, ...contenders.flatMap((each) => onOtherBuild(each) ?? [])], 6);
    for (const [index, [name, , atMost]] of jobs.entries()) {
      const [timing, other] = [timings[index]!, timings[index + jobs.length]];
      if (index > 0) within(`${title}, ${name}`, timing, 'one replacement', timings[0]!, 2);
      if (other) within(`${title}, ${name}`, timing, 'the other build', other, atMost);
    }
  }
}
