// Each growth shape at one and at ten times its usual size, and a huge stream.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ours, plain } from './contenders.js';
import { EMBEDDED_WRITES, GROWTH_SHAPES, MARK, type ShapeJob } from './growth-shapes.js';
import { stream } from './inputs.js';
import { memory, memoryWithin, time, within } from './table.js';
import { krmReplace, occurs, race, type Contender } from './timing.js';
import { file, WORK } from './workspace.js';

const MOST_GROWTH = 12;

function contenderFor(folder: string, { config, files, flags = [], marks }: ShapeJob): Contender {
  rmSync(join(WORK, folder), { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) file(join(folder, path), text);
  return {
    command: krmReplace(file(join(folder, 'config.yaml'), config), join(folder, 'input'), ...flags),
    check: occurs(MARK, marks),
  };
}

export function growthShapes(): void {
  for (const { name, usualSize, quadraticInTime, job } of GROWTH_SHAPES) {
    const [large, small] = [contenderFor('large', job(usualSize * 10)), contenderFor('small', job(usualSize))];
    const [largeSize, smallSize] = [usualSize * 10, usualSize].map((size) => size.toLocaleString('en-US'));
    const [largeTime, smallTime] = race([large, small], 0, quadraticInTime ? 1 : 3);
    within(`${name} (${largeSize})`, largeTime, `${smallSize}:`, smallTime, quadraticInTime ? undefined : MOST_GROWTH);
    memoryWithin(
      `${name} (${largeSize}), memory`,
      largeTime.megabytes,
      `${smallSize}:`,
      smallTime.megabytes,
      MOST_GROWTH,
    );
  }
  smallInputLargeConfig();
}

/** Comments make the input count as larger, and add next to no work. */
function smallInputLargeConfig(): void {
  const job = EMBEDDED_WRITES.job(700);
  const padded = { ...job, files: { ...job.files, 'input/padding.yaml': '# padding\n'.repeat(6000) } };
  const [small, large] = race([contenderFor('small', job), contenderFor('large', padded)], 2);
  within('700 replacements on 30 kB', small, 'with 60 kB of comments', large, 1.2);
}

export function hugeStream(): void {
  const resources = 4 * Math.ceil(1e8 / (stream(40_000).length / 10_000));
  const input = file('input.yaml', stream(resources));
  for (const [job, contender] of [
    ['100 MB, one replacement', plain(input, resources / 4)],
    ['100 MB, all renamed', ours({ namePrefix: `${MARK}-` }, input, occurs(`\n  name: ${MARK}-`, resources))],
  ] as const) {
    const [timing] = race([contender], 0, 1);
    time(job, timing);
    memory(`${job}, memory`, timing.megabytes, 1000);
  }
}
