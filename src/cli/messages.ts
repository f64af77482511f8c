import type { Remark, Report, Severity } from '../report/report.js';
import { painterFor, print, STDERR, type Colour } from './streams.js';

const TONES: Record<Remark['tone'], Colour | undefined> = {
  heading: 'bold',
  plain: undefined,
  change: 'green',
  skip: 'dim',
};
const SEVERITIES: Record<Severity, Colour> = { error: 'red', warning: 'yellow', info: 'cyan' };

/** The explanation and then the results, on standard error: kustomize shows nothing else. */
export function printReport({ explanation, results }: Report): void {
  if (explanation.length + results.length === 0) return;
  const paint = painterFor(STDERR);
  const said = explanation.filter(
    ({ tone }, index) => tone !== 'heading' || (explanation[index + 1]?.tone ?? 'heading') !== 'heading',
  );
  const lines = [
    ...said.map(
      ({ depth, tone, text }, index) =>
        (tone === 'heading' && index > 0 ? '\n' : '') + '  '.repeat(depth) + paint(TONES[tone], text),
    ),
    ...(said.length > 0 ? [''] : []),
    ...results.map(({ severity, message }) => `${paint(SEVERITIES[severity], `${severity}:`)} ${message}`),
  ];
  print(STDERR, lines.map((line) => `${line}\n`).join(''));
}
