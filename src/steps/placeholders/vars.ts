// Fills `$(NAME)` for the declared names. Any other is left for Kubernetes or a shell.
import type { Target } from '../../edit/target.js';
import { isInBuild } from '../../resource/in-build.js';
import { payloadForField } from '../../sources/later-layers.js';
import type { Source } from '../../sources/source.js';
import { textOf } from '../../yaml/value.js';
import type { Step } from '../step.js';
import { asCreated, asString, payloadsOf, wholeField, type Placeholder } from './as-text.js';
import { fillPlaceholders, type Site, type Syntax } from './fill.js';

const VARIABLE = /(?<!\$)(\$+)\(([^()]+)\)/g;

export function varsStep(sources: ReadonlyMap<string, Source>, target: Target): Step {
  return (run) => {
    const payloads = new Map(
      Array.from(sources, ([name, source]) => [
        name,
        // In a build, a source that only a later layer has is missing from the first pass.
        run.sources.read(source, { at: source.at, label: `$(${name})` }) ?? { value: '' },
      ]),
    );
    const unused = new Set(sources.keys());
    const placeholdersIn = ({ text, place }: Site): Placeholder[] =>
      [...text.matchAll(VARIABLE)].flatMap(({ 0: whole, 1: dollars, 2: name, index: start }) => {
        if (!payloads.has(name!)) return [];
        // Each `$$` before a declared name is one dollar.
        const pairs = dollars!.length >> 1;
        const end = start + whole.length;
        if (dollars!.length % 2 === 0) return { start, end, parts: [whole.slice(pairs)] };
        unused.delete(name!);
        return {
          start,
          end,
          parts: [...(pairs > 0 ? ['$'.repeat(pairs)] : []), payloadForField(payloads.get(name!)!, place.path)],
        };
      });
    const fill: Syntax['fill'] = (site) => {
      const placeholders = placeholdersIn(site);
      if (placeholders.length === 0) return undefined;
      const whole = wholeField(site, placeholders);
      return {
        payloads: payloadsOf(placeholders),
        result: whole ? asCreated(site, whole) : asString(site, placeholders),
      };
    };
    const test = (text: string): boolean => text.includes('$(');
    const values = (placeholder: string): string | undefined =>
      (placeholder.startsWith('$(') && textOf(payloads.get(placeholder.slice(2, -1))?.value)) || undefined;
    fillPlaceholders(run.chosenBy({ reject: [], reachesUp: true }), { test, fill, values }, target, run);
    // A base may declare a var for its overlays.
    const severity = run.resources.some(isInBuild) ? 'info' : 'warning';
    for (const name of unused) {
      run.report.add(severity, `no field holds $(${name}), so this var is unused`, { at: sources.get(name)!.at });
    }
  };
}
