// Renames against the plain job, and both against another build of the command.
import { bundles } from './bundles.js';
import { onOtherBuild, ours, plain } from './contenders.js';
import { stream } from './inputs.js';
import { within } from './table.js';
import { race } from './timing.js';
import { file } from './workspace.js';

/** A project may have Roles of one name in several namespaces, which cannot all move into one. */
const MOVE = { steps: [{ namespace: 'moved', reject: [{ kind: 'Role|RoleBinding' }] }] };

export function renames(): void {
  const generated = { title: '10,000 resources', input: file('input.yaml', stream(10_000)), images: 2500 };
  for (const { title, input, images } of [generated, ...bundles().filter(({ size }) => size === 'large')]) {
    const jobs = [
      ['one replacement', plain(input, images), 1.05],
      ['namePrefix', ours({ namePrefix: 'prod-' }, input, (output) => output.includes('AccountName: prod-')), 1.25],
      ['namespace', ours(MOVE, input, (output) => output.includes('namespace: moved')), 1.25],
    ] as const;
    const contenders = jobs.map(([, contender]) => contender);
    const timings = race([...contenders, ...contenders.flatMap((each) => onOtherBuild(each) ?? [])], 14);
    for (const [index, [name, , atMost]] of jobs.entries()) {
      const [timing, other] = [timings[index]!, timings[index + jobs.length]];
      if (index > 0) within(`${title}, ${name}`, timing, 'one replacement', timings[0]!);
      if (other) within(`${title}, ${name}`, timing, 'the other build', other, atMost);
    }
  }
}
