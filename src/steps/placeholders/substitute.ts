// Fills `${name}`, `${name:=default}` and `${name:-default}`.
import type { Target } from '../../edit/journal.js';
import { disablesSubstitution } from '../../kubernetes/flux.js';
import { showText } from '../../report/wording.js';
import type { Payload } from '../../sources/source.js';
import type { VariableSources } from '../../sources/variables.js';
import { applySplices } from '../../yaml/splice.js';
import { isScalar, textOf } from '../../yaml/value.js';
import type { Step } from '../step.js';
import { fillPlaceholders, type Placeholder, type Syntax } from './fill.js';

const EXPRESSION = /^([A-Za-z_][\w.-]*)(?::[=-](.*))?$/s;
const QUOTED = /^"([^"\\]*)"$|^'([^']*)'$/;
/** Of defaults within defaults. */
const DEEPEST = 20;

/** Where the `${` at `start` is closed, or -1. */
function closingBrace(text: string, start: number): number {
  for (let offset = start + 1, depth = 0; offset < text.length; offset++) {
    if (text[offset] === '{') depth++;
    else if (text[offset] === '}' && --depth === 0) return offset;
  }
  return -1;
}

/** `unfilled` is given each placeholder that has no value, and whether it is of a form that could have one. */
function placeholdersIn(
  text: string,
  variable: (name: string) => Payload | undefined,
  unfilled: (placeholder: string, isValid: boolean) => void,
  depth = 0,
): Placeholder[] {
  const found: Placeholder[] = [];
  for (let start = text.indexOf('${'), end = 0; start >= 0; start = text.indexOf('${', end)) {
    if (text[start - 1] === '$' && start > end) {
      // The name is part of the piece, so that the piece can be told from a placeholder.
      end = start + /^\$\{[\w.-]*\}?/.exec(text.slice(start, start + 256))![0].length;
      found.push({ start: start - 1, end, payload: { value: text.slice(start, end) }, isText: true });
      continue;
    }
    const close = closingBrace(text, start);
    end = close < 0 ? text.length : close + 1;
    const [, name, fallback] =
      (close < 0 || depth > DEEPEST ? null : EXPRESSION.exec(text.slice(start + 2, close))) ?? [];
    const payload = name === undefined ? undefined : variable(name);
    if (fallback !== undefined && (payload?.value ?? '') === '') {
      // These tools fill YAML text, so the quotes of a default that is the whole field are YAML's.
      const quoted = depth === 0 && start === 0 && end === text.length ? QUOTED.exec(fallback) : null;
      const inner = quoted ? (quoted[1] ?? quoted[2]!) : fallback;
      found.push({
        start,
        end,
        payload: filled(inner, placeholdersIn(inner, variable, unfilled, depth + 1)),
        isText: quoted !== null,
      });
    } else if (payload) found.push({ start, end, payload });
    else {
      unfilled(name === undefined ? text.slice(start, close < 0 ? start + 2 : end) : `\${${name}}`, name !== undefined);
    }
  }
  return found;
}

function filled(text: string, placeholders: readonly Placeholder[]): Payload {
  const [first] = placeholders;
  if (first && first.start === 0 && first.end === text.length) return first.payload;
  // Bytes are refused wherever they go, and so must a map be that is only part of a default.
  if (placeholders.some(({ payload }) => !isScalar(payload.value))) return { value: undefined };
  return {
    value: applySplices(
      text,
      placeholders.map(({ start, end, payload }) => ({ start, end, text: textOf(payload.value) })),
    ),
    onWrite: (path) => placeholders.forEach(({ payload }) => payload.onWrite?.(path)),
  };
}

export function substituteStep(sources: VariableSources, keepsUnresolved: boolean, target: Target): Step {
  return (run) => {
    const variable = run.sources.readVariables(sources);
    const find: Syntax['find'] = (text, resource, { path }) =>
      disablesSubstitution(resource)
        ? []
        : placeholdersIn(text, variable, (placeholder, isValid) => {
            if (keepsUnresolved) return;
            const fault = isValid
              ? 'has no value; give it one or a default'
              : 'is not ${name}, ${name:=default} or ${name:-default}; mend it';
            const waysOut = 'write "$${" for text, reject the resource, or set unresolved: keep';
            run.report.add('error', `${showText(placeholder)} ${fault}, ${waysOut}`, {
              at: target.at,
              resource,
              field: path,
            });
          });
    fillPlaceholders(run.chosenBy({ reject: [] }), { marker: '${', find }, target, run);
  };
}
