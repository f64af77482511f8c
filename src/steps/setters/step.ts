// Fills the fields that are marked `# kpt-set: PATTERN`, as kpt's apply-setters does.
import { knownType } from '../../edit/fit.js';
import type { Target } from '../../edit/target.js';
import { Refusal } from '../../edit/refusal.js';
import { describeResource, makeResult, type Result } from '../../report/report.js';
import { showText, showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import type { Variables, VariableSources } from '../../sources/variables.js';
import { isList, startsWith, textOf, type Path, type Value } from '../../yaml/value.js';
import type { Run, Step } from '../step.js';
import { markedFields, type MarkedField } from './comments.js';
import type { IsOldValue } from './derive.js';
import { lineFinder, type FileReader } from './line.js';
import { parsePattern, splitText, type Pattern } from './pattern.js';
import { filledList, filledText, typedScalar, type Setters } from './values.js';

export interface SettersOptions {
  readonly variables: VariableSources;
  readonly target: Target;
  readonly readFile: FileReader;
  /** It stands in for apply-setters, and so gives that function's results. */
  readonly standsIn?: boolean;
}

interface Change {
  readonly field: MarkedField;
  readonly setters: Setters;
  /** A scalar's text, or a list. */
  readonly filled: Value;
}

/** Each distinct comment is read once. */
function patternReader(variables: Variables): (text: string) => { pattern: Pattern; setters: Setters } {
  const known = new Map<string, { pattern: Pattern; setters: Setters }>();
  return (text) => {
    if (!known.has(text)) {
      const pattern = parsePattern(text);
      const given = pattern.names.filter((name) => variables.read(name));
      known.set(text, { pattern, setters: new Map(given.map((name) => [name, variables.read(name)!])) });
    }
    return known.get(text)!;
  };
}

/** The fields are looked at only if an old value can be split in several ways. */
function oldValuesIn(marked: readonly { fields: readonly MarkedField[] }[]): IsOldValue {
  let found: Set<string> | undefined;
  const entryOf = ({ pattern: text, value, form }: MarkedField): string | [] => {
    const pattern = parsePattern(text);
    const split = form !== 'list' && pattern.names.length === 1 && splitText(pattern, textOf(value), 'late');
    return split ? `${pattern.names[0]}}${split[0]}` : [];
  };
  // No name has a "}".
  return (name, text) =>
    (found ??= new Set(marked.flatMap(({ fields }) => fields.flatMap(entryOf)))).has(`${name}}${text}`);
}

/** In apply-setters' words, for the tools that read them. */
function resultFor(resource: Resource, path: Path, value: Value): Result {
  const steps = path.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index > 0 ? '.' : ''}${key}`));
  const message = `set field value to ${isList(value) ? showValue(value) : `"${showText(textOf(value))}"`}`;
  return { ...makeResult('info', '', { resource }), message, field: { path: showText(steps.join('')) } };
}

function write(resource: Resource, changes: readonly Change[], { target, standsIn }: SettersOptions, run: Run): void {
  run.report.explain?.(2, 'plain', describeResource(resource));
  run.edit(resource, target, (editor) => {
    for (const { field: marked, setters, filled } of changes) {
      editor.at(marked.path, (field) => {
        for (const payload of setters.values()) editor.noteWritten(payload, field.place);
        const takesString = (): boolean => knownType('', field.place, editor) === 'string';
        field.set(typeof filled === 'string' ? typedScalar(filled, marked, takesString) : filled);
      });
      if (!standsIn) continue;
      // For a list, the result quotes the setter.
      const shown = typeof filled === 'string' ? filled : [...setters.values()][0]!.value!;
      run.report.tellHost(() => resultFor(resource, marked.path, shown));
    }
  });
}

export function settersStep(options: SettersOptions): Step {
  const { at } = options.target;
  return (run) => {
    const read = patternReader(run.sources.readVariables(options.variables));
    const lineOf = lineFinder(options.readFile);
    const marked = run
      .chosenBy({ reject: [], takesConfigs: true })
      .map((resource) => ({ resource, fields: markedFields(resource) }));
    const isOldValue = oldValuesIn(marked);
    const changesIn = (resource: Resource, fields: readonly MarkedField[]): Change[] => {
      let replacedList: Path | undefined;
      return fields.flatMap((field) => {
        const { pattern, setters } = read(field.pattern);
        if (setters.size === 0 || (replacedList && startsWith(field.path, replacedList))) return [];
        if (field.form === 'list') replacedList = field.path;
        try {
          return {
            field,
            setters,
            filled: (field.form === 'list' ? filledList : filledText)(field, pattern, setters, isOldValue),
          };
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          const [file, line] = [resource.origin.file ?? 'input', lineOf(resource, field)];
          const place = (): string => (line === undefined ? file : `${file}:${line}`);
          run.report.add('error', error.message, { at: place, resource, field: field.path });
          return [];
        }
      });
    };
    // Every setter is read before any field is written, as the setters' own file may have marks.
    const planned = marked.map(({ resource, fields }) => ({ resource, changes: changesIn(resource, fields) }));
    for (const { resource, changes } of planned) if (changes.length > 0) write(resource, changes, options, run);
    if (planned.some(({ changes }) => changes.length > 0) || run.report.count('error') > 0) return;
    if (options.standsIn) return run.report.tellHost(() => makeResult('info', 'no matches for input setter(s)'));
    const reason = marked.some(({ fields }) => fields.length > 0)
      ? 'no "# kpt-set:" comment names a setter that has a value'
      : 'no field has a "# kpt-set:" comment; kustomize build drops comments';
    run.report.add('warning', `this sets nothing, as ${reason}`, { at });
  };
}
