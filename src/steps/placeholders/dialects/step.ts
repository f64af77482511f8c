// `substitute` with a dialect. Flux and clusterctl paste values into YAML text and then parse it; this does the same
// for one scalar at a time, and so gives the tool's value or stops.
import type { ResourceEditor } from '../../../edit/editor.js';
import { knownType } from '../../../edit/fit.js';
import { Refusal, refusing } from '../../../edit/refusal.js';
import { disablesSubstitution } from '../../../kubernetes/flux.js';
import { fail, type Location, type Report, type Subject } from '../../../report/report.js';
import { describeType, listSome, showText } from '../../../report/wording.js';
import type { Resource } from '../../../resource/resource.js';
import type { Style } from '../../../resource/styles.js';
import type { Variables } from '../../../sources/variables.js';
import { textOf, type Value } from '../../../yaml/value.js';
import type { Step } from '../../step.js';
import { fillPlaceholders, valuesOf, type Filling, type Site } from '../fill.js';
import { isJson } from '../json.js';
import type { SubstituteOptions } from '../substitute.js';
import { Expansion, type Dialect } from './expand.js';
import { commentsToFill, documentsLeftUnfilled } from './outside-fields.js';
import { fluxStyleOf, foldAsFlux, printScalar } from './print.js';
import { keyOf, normalised, readBack } from './read-back.js';

export interface DialectOptions extends SubstituteOptions {
  readonly dialect: Dialect;
  /** Flux's `substituteStrategy: Always`. */
  readonly always: boolean;
}

type Expand = (text: string) => Expansion;

/** Manifests repeat the same few texts. */
function expander(variables: Variables, dialect: Dialect): Expand {
  const known = new Map<string, Expansion>();
  return (text) => known.get(text) ?? known.set(text, new Expansion(text, variables, dialect)).get(text)!;
}

/** clusterctl takes `${ V }` for `${V}`. */
function withoutPadding(text: string): string {
  return text.replace(/\$\{\s*(\w+)\s*\}/g, '${$1}');
}

function styleIn(site: Site, text: string, { splices }: Expansion, dialect: Dialect): Style {
  if (dialect === 'flux') return fluxStyleOf(text);
  const { style, isFolded } = site.spelling();
  if (isFolded && splices.some((splice) => /^$|^\s|\s$/.test(splice.text))) {
    throw new Refusal(
      'the field is folded over several lines, where an empty value or its outer spaces change the spacing',
    );
  }
  // The lines of such a scalar are written with blank lines between them.
  if (style !== 'block' && style !== 'double' && text.includes('\n')) {
    throw new Refusal('the field has several lines; write it as a block, with "|"');
  }
  return style;
}

/** With such forms and values, printing a string, pasting into it and parsing it cannot change its text. */
function isInert(text: string, { splices }: Expansion): boolean {
  return splices.every(
    (splice) => /^[\w${}:=./@+-]+$/.test(text.slice(splice.start, splice.end)) && /^[\w$:=./@+-]+$/.test(splice.text),
  );
}

function readByTool(site: Site, text: string, expand: Expand, dialect: Dialect): Value {
  const raw = expand(text);
  const style = styleIn(site, text, raw, dialect);
  if (style !== 'plain' && style !== 'tagged' && isInert(text, raw)) return raw.text;
  const printed = printScalar(text, style);
  const filled = expand(dialect === 'flux' && !site.isKey ? foldAsFlux(printed, style, site.place.path) : printed);
  return readBack(filled.text, style, filled.pasted);
}

function resultOf(
  site: Site,
  text: string,
  expand: Expand,
  dialect: Dialect,
  editor: ResourceEditor,
): ReturnType<Filling['result']> {
  const raw = expand(text);
  const read = readByTool(site, text, expand, dialect);
  const takes = typeof read === 'string' ? undefined : knownType(undefined, site.place, editor);
  const value = site.takesText ? keyOf(read) : normalised(read, takes);
  const needsEscape = raw.pasted.some((each) => /["\\]/.test(each));
  if (typeof value === 'string' && needsEscape && isJson(text, raw.splices) && !isJson(value)) {
    throw new Refusal('a value has a quote or a backslash, which would be pasted unescaped into JSON');
  }
  if (takes === 'string' && value !== null && !site.takesText) {
    editor.warn(
      `as in ${dialect}, this becomes ${describeType(value)}, which the API server refuses here; put quotes into the value`,
      site.place,
    );
  }
  return { value, splices: text === site.text && textOf(value) === raw.text ? raw.splices : undefined };
}

function checkFluxNames({ names }: Variables, subject: Subject): void {
  const invalid = names.filter((name) => !/^[A-Za-z_]\w*$/.test(name));
  if (invalid.length === 0) return;
  throw fail(
    `Flux takes only letters, digits and "_" in a variable's name, and no digit first: ${listSome(invalid, showText)}`,
    subject,
  );
}

function reportUnset(names: ReadonlySet<string>, subject: Subject, report: Report, where = ''): void {
  for (const name of names) {
    const placeholder = showText(`\${${name}}`);
    report.add(
      'error',
      `${placeholder}${where} has no value; give it one or a default, or write "$\${" for text`,
      subject,
    );
  }
}

function checkOutsideFields(resources: readonly Resource[], expand: Expand, at: Location, report: Report): void {
  for (const resource of resources) {
    for (const comment of commentsToFill(resource)) {
      const { unset } = refusing(
        () => ({ at, resource, field: 'a comment' }),
        () => expand(withoutPadding(comment)),
      );
      reportUnset(unset, { at, resource }, report, ', in a comment,');
    }
  }
  for (const place of documentsLeftUnfilled(resources)) {
    report.add('error', 'clusterctl would fill this document too, but here it needs a kind and a name', { at: place });
  }
}

export function dialectStep({ variables: sources, target, paths, dialect, always }: DialectOptions): Step {
  const { at } = target;
  return (run) => {
    const variables = run.sources.readVariables(sources);
    const isFlux = dialect === 'flux';
    if (isFlux) checkFluxNames(variables, { at });
    const isIdle = isFlux && !always && variables.names.length === 0 && !sources.loadVariable;
    const expand = expander(variables, dialect);
    const fill = (site: Site): Filling | undefined => {
      if (isFlux && disablesSubstitution(site.resource)) return undefined;
      if (isIdle) {
        run.report.add(
          'warning',
          'there are no variables, so like Flux this fills nothing, not even defaults; substituteStrategy: Always changes that',
          { at },
        );
        return undefined;
      }
      const text = isFlux ? site.text : withoutPadding(site.text);
      const { payloads, unset } = expand(text);
      reportUnset(unset, { at, resource: site.resource, field: site.place.path }, run.report);
      if (unset.size > 0) return undefined;
      return { payloads, result: (editor) => resultOf(site, text, expand, dialect, editor) };
    };
    const resources = run.chosenBy({ reject: [] });
    if (!isFlux && !paths) checkOutsideFields(resources, expand, at, run.report);
    fillPlaceholders(
      resources,
      { test: (text) => /\$[${]/.test(text), paths, fill, values: valuesOf(variables) },
      target,
      run,
    );
  };
}
