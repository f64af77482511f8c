// Each growth shape at one and at ten times its usual size.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { EMBEDDED_WRITES, GROWTH_SHAPES, MARK, type ShapeJob } from './growth-shapes.js';
import { stream } from './inputs.js';
import { BIN, file, occurs, peakMegabytes, race, row, showSeconds, within, WORK, type Contender } from './timing.js';

const MOST_GROWTH = 12;

function contenderFor(folder: string, { config, files, flags = [], marks }: ShapeJob): Contender {
  rmSync(join(WORK, folder), { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) file(join(folder, path), text);
  return {
    command: [process.execPath, BIN, file(join(folder, 'config.yaml'), config), join(folder, 'input'), ...flags],
    check: occurs(MARK, marks),
  };
}

export function growthShapes(): void {
  for (const { name, usualSize, quadraticInTime, job } of GROWTH_SHAPES) {
    const [large, small] = [contenderFor('large', job(usualSize * 10)), contenderFor('small', job(usualSize))];
    const [largeSize, smallSize] = [usualSize * 10, usualSize].map((size) => size.toLocaleString('en-US'));
    const [largeTime, smallTime] = race([large, small], 2);
    within(`${name} (${largeSize})`, largeTime, `${smallSize}:`, smallTime, quadraticInTime ? undefined : MOST_GROWTH);
    const [largePeak, smallPeak] = [peakMegabytes(large), peakMegabytes(small)];
    row(
      'the same, memory',
      `${largePeak.toFixed(0)} MB`,
      `${smallSize}: ${smallPeak.toFixed(0)} MB`,
      `${(largePeak / smallPeak).toFixed(1)}x the memory`,
      `at most ${MOST_GROWTH}x`,
      largePeak / smallPeak <= MOST_GROWTH,
    );
  }
  smallInputLargeConfig();
  renameHugeStream();
}

/** Comments make the input count as larger, and add next to no work. */
function smallInputLargeConfig(): void {
  const job = EMBEDDED_WRITES.job(700);
  const padded = { ...job, files: { ...job.files, 'input/padding.yaml': '# padding\n'.repeat(6000) } };
  const [small, large] = race([contenderFor('small', job), contenderFor('large', padded)], 2);
  within('700 replacements on 30 kB', small, 'with 60 kB of comments', large, 1.2);
}

function renameHugeStream(): void {
  const resources = 4 * Math.ceil(1e8 / (stream(40_000).length / 10_000));
  const contender = {
    ...contenderFor('large', {
      config: `namePrefix: ${MARK}-\n`,
      files: { 'input/all.yaml': stream(resources) },
      marks: 0,
    }),
    check: (output: string) => output.split(`\n  name: ${MARK}-`).length - 1 === resources,
  };
  const [timing] = race([contender], 0);
  const peak = peakMegabytes(contender);
  row(
    'a 100 MB stream, all renamed',
    `${showSeconds(timing)}, ${peak.toFixed(0)} MB`,
    '',
    '',
    'under 1 GB',
    peak < 1000,
  );
}
