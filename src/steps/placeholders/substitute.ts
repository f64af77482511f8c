// Fills `${name}`, with its filters and its default.
import type { Target } from '../../edit/target.js';
import { disablesSubstitution } from '../../kubernetes/flux.js';
import { showText } from '../../report/wording.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import { isSecretField } from '../../secrets/secret-fields.js';
import type { Secrets } from '../../secrets/secrets.js';
import { applyFilters } from '../../sources/filters.js';
import { parsePlaceholders, type Variable } from '../../sources/placeholders.js';
import type { Payload } from '../../sources/source.js';
import type { Variables, VariableSources } from '../../sources/variables.js';
import type { Step } from '../step.js';
import { asString, textOfParts, wholeField, type Part, type Placeholder } from './as-text.js';
import { fillPlaceholders, valuesOf, type Filling, type Site } from './fill.js';
import { valueOfWholeField, type WholeField } from './whole-field.js';

export interface SubstituteOptions {
  readonly variables: VariableSources;
  readonly target: Target;
  readonly keepsUnresolved?: boolean;
  readonly paths?: readonly FieldPath[];
  readonly base64?: boolean;
}

type Resolved = Placeholder & WholeField;

/** The reading of one field's text. */
interface Reading {
  readonly variables: Variables;
  readonly secrets: Secrets;
  /** What only looks like a placeholder may then be part of a password. */
  readonly isSecret: boolean;
  /** Every value that was read, also as it was before its filters. */
  readonly payloads: Payload[];
  unresolved(placeholder: string, fault: string): void;
}

function partsOfDefault({ fallback = '', filters }: Variable, reading: Reading): Part[] {
  const parts: Part[] = [];
  let offset = 0;
  for (const inner of placeholdersIn(fallback, reading)) {
    parts.push(fallback.slice(offset, inner.start), ...inner.parts);
    offset = inner.end;
  }
  const all = [...parts, fallback.slice(offset)].filter((part) => part !== '');
  if (filters.length === 0) return all;
  const text = textOfParts(all);
  const filtered = { value: applyFilters(text, filters) };
  if (parts.length > 0 && reading.secrets.holds(text)) reading.secrets.add(filtered.value);
  reading.payloads.push(filtered);
  return [filtered];
}

function resolve(variable: Variable, reading: Reading): Resolved | [] {
  const { start, end, name, filters, fallback } = variable;
  const given = reading.variables.read(name);
  if (fallback !== undefined && (!given || given.value === '')) {
    return { start, end, parts: partsOfDefault(variable, reading), kind: filters.length > 0 ? 'filtered' : 'default' };
  }
  if (!given) {
    reading.unresolved(`\${${name}}`, 'has no value; give it one or a default');
    return [];
  }
  const payload = filters.length > 0 ? reading.variables.read(name, filters)! : given;
  reading.payloads.push(...new Set([given, payload]));
  return { start, end, parts: [payload], kind: filters.length > 0 ? 'filtered' : 'value' };
}

function placeholdersIn(text: string, reading: Reading): Resolved[] {
  return parsePlaceholders(text).flatMap((token): Resolved | [] => {
    if (token.type === 'variable') return resolve(token, reading);
    if (token.type === 'escape') return { start: token.start, end: token.end, parts: ['$'], kind: 'value' };
    reading.unresolved(
      reading.isSecret ? 'a placeholder' : text.slice(token.start, token.end),
      `${token.fault}; mend it, set a dialect`,
    );
    return [];
  });
}

export function substituteStep({
  variables: sources,
  target,
  keepsUnresolved,
  paths,
  base64,
}: SubstituteOptions): Step {
  return (run) => {
    const variables = run.sources.readVariables(sources);
    let hasFound = false;
    const fill = (site: Site): Filling | undefined => {
      const { resource, place } = site;
      hasFound = true;
      if (disablesSubstitution(resource)) return undefined;
      const unresolved = (placeholder: string, fault: string): void => {
        if (keepsUnresolved) return;
        const text = `${showText(placeholder)} ${fault}, write "$\${" for text, reject the resource, or set unresolved: keep`;
        run.report.add('error', text, { at: target.at, resource, field: place.path });
      };
      const payloads: Payload[] = [];
      const isSecret = isSecretField(resource.object, place.path);
      const placeholders = placeholdersIn(site.text, {
        variables,
        secrets: run.report.secrets,
        isSecret,
        payloads,
        unresolved,
      });
      if (placeholders.length === 0) return undefined;
      const whole = wholeField(site, placeholders);
      if (!whole) return { payloads, result: asString(site, placeholders) };
      return { payloads, result: (editor) => ({ value: valueOfWholeField(site, whole, editor, run) }) };
    };
    const test = (text: string): boolean => text.includes('${');
    const values = valuesOf(variables);
    fillPlaceholders(run.chosenBy({ reject: [] }), { test, paths, base64, fill, values }, target, run);
    if (paths && !hasFound) {
      run.report.add('warning', 'its fieldPaths reach no placeholder in any resource', { at: target.at });
    }
  };
}
