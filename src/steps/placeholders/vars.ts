// Fills `$(NAME)` for the declared names. Any other is left for Kubernetes or a shell.
import type { Target } from '../../edit/journal.js';
import type { Source } from '../../sources/source.js';
import type { Step } from '../step.js';
import { fillPlaceholders, type Placeholder } from './fill.js';

const VARIABLE = /(?<!\$)(\$+)\(([^()]+)\)/g;

export function varsStep(sources: ReadonlyMap<string, Source>, target: Target): Step {
  return (run) => {
    const payloads = new Map(
      Array.from(sources, ([name, source]) => [
        name,
        run.sources.read(source, { at: source.at, label: `$(${name})` })!,
      ]),
    );
    const unused = new Set(sources.keys());
    const find = (text: string): Placeholder[] =>
      [...text.matchAll(VARIABLE)].flatMap(({ 0: whole, 1: dollars, 2: name, index }) => {
        if (!payloads.has(name!)) return [];
        // Each `$$` before a declared name is one dollar.
        const pairs = dollars!.length >> 1;
        const escaped =
          pairs > 0
            ? [
                {
                  start: index,
                  end: dollars!.length % 2 === 0 ? index + whole.length : index + 2 * pairs,
                  isText: true,
                },
              ]
            : [];
        const literal = escaped.map((range) => ({
          ...range,
          payload: { value: text.slice(range.start + pairs, range.end) },
        }));
        if (dollars!.length % 2 === 0) return literal;
        unused.delete(name!);
        return [...literal, { start: index + 2 * pairs, end: index + whole.length, payload: payloads.get(name!)! }];
      });
    fillPlaceholders(run.chosenBy({ reject: [], reachesUp: true }), { marker: '$(', find }, target, run);
    for (const name of unused) {
      run.report.add('warning', `no field holds $(${name}), so this var is unused`, { at: sources.get(name)!.at });
    }
  };
}
