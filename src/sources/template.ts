// A text of the config with `${...}` in it, as the sources that it reads.
import { asText } from '../edit/fit.js';
import { refusing } from '../edit/refusal.js';
import { fail, type Location, type Report } from '../report/report.js';
import { didYouMean } from '../report/wording.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import type { Mapping, Value } from '../yaml/value.js';
import { applyFilters } from './filters.js';
import { parsePlaceholders, type Grammar, type Variable } from './placeholders.js';
import type { Source, Template } from './source.js';
import { readValue } from './values.js';

/** Literal text and placeholders, in turn. */
function piecesOf(text: string, grammar: Grammar): (string | Variable)[] {
  const pieces: (string | Variable)[] = [];
  let [literal, offset] = ['', 0];
  for (const token of parsePlaceholders(text, grammar)) {
    if (token.type === 'malformed') {
      throw new SyntaxMistake(`"${text.slice(token.start, token.end)}" ${token.fault}; "$\${" gives that text`);
    }
    literal += text.slice(offset, token.start);
    offset = token.end;
    if (token.type === 'escape') literal += '$';
    else {
      pieces.push(literal, token);
      literal = '';
    }
  }
  return [...pieces, literal + text.slice(offset)];
}

/** Gives what a placeholder reads from the values, before its filters. */
type ValueReader = (values: Mapping, report: Report) => Value;

function valueReader({ name, fallback }: Variable, at: Location, grammar: Grammar): ValueReader {
  const { names = [] } = grammar;
  if (names.includes(name)) throw new SyntaxMistake(`a default cannot read the source ${JSON.stringify(name)}`);
  const defaults = (fallback === undefined ? undefined : piecesOf(fallback, grammar))?.map((piece): ValueReader => {
    if (typeof piece === 'string') return () => piece;
    const read = valueReader(piece, at, grammar);
    return (values, report) => applyFilters(asText(read(values, report)), piece.filters);
  });
  return (values, report) => {
    const value = readValue(values, name, report);
    if (defaults && (value ?? '') === '') return defaults.map((read) => read(values, report)).join('');
    if (value !== undefined) return value;
    const advice =
      didYouMean(name, [...names, ...Object.keys(values)]) ||
      '; give it under values, with --values or with --set, or write "$${" for text';
    throw fail(`\${${name}} ${names.length > 0 ? 'is not among the sources, and ' : ''}has no value${advice}`, { at });
  };
}

function sourceOf(variable: Variable, named: Template['sources'], at: Location, grammar: Grammar): Source | undefined {
  const { name, filters, fallback } = variable;
  if (!grammar.names?.includes(name)) {
    const read = valueReader(variable, at, grammar);
    const load = (values: Mapping, report: Report): { value: Value } => ({
      value: refusing(
        () => ({ at }),
        () => read(values, report),
      ),
    });
    return { at, options: { filters }, title: `values ${name}`, load };
  }
  if (fallback !== undefined) {
    throw new SyntaxMistake(`${JSON.stringify(name)} is a source, so give it its default there`);
  }
  const source = named.get(name);
  return source && { ...source, options: { ...source.options, filters } };
}

function toTemplate(text: string, named: Template['sources'], at: Location, grammar: Grammar): Template {
  const sources = new Map(named);
  const pieces = piecesOf(text, grammar).map((piece) => {
    if (typeof piece === 'string') return piece;
    const expression = text.slice(piece.start + 2, piece.end - 1);
    const source = sources.get(expression) ?? sourceOf(piece, named, at, grammar);
    if (source) sources.set(expression, source);
    return expression;
  });
  return { sources, pieces };
}

/** For a key such as `namespace`, whose placeholders read the values. */
export function parseText(text: string, at: Location): string | Template {
  const template = toTemplate(text, new Map(), at, {});
  return template.sources.size === 0 ? template.pieces[0]! : template;
}

/**
 * `names` are those of all its sources, the mistaken ones too. `$$` is a dollar; so is one that starts nothing, as in
 * Kubernetes' own `$(VAR)`.
 */
export function parseTemplate(text: string, sources: Template['sources'], names: string[], at: Location): Template {
  for (const [, bare] of text.matchAll(/\$\$|\$(\w+)/g)) {
    if (bare && names.includes(bare)) {
      throw new SyntaxMistake(
        `the template has "$${bare}": write "\${${bare}}" for the source, or "$$${bare}" for that text`,
      );
    }
  }
  return toTemplate(text, sources, at, { escapesEveryDollar: true, names });
}
