// The tree of values: the config's defaults, then each --values file, then each --set.
import { isEnvFile, parseEnvFile } from '../io/env-file.js';
import { readText } from '../io/read.js';
import type { Plan } from '../pipeline/plan.js';
import { filledRoots, parseInput } from '../io/parse.js';
import { fail, type Report } from '../report/report.js';
import { describeType, didYouMean } from '../report/wording.js';
import { formatPath, parseFieldPath } from '../resource/paths/field-path.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import { valuesSought, wasValueRead } from '../sources/values.js';
import { child, isList, isMapping, mappingOf, withChild, type Mapping, type Value } from '../yaml/value.js';
import { lostBytes, NOT_UTF8 } from './external.js';
import { refuseTags } from './tags.js';

/** As in Helm: maps merge, null removes a key, and anything else replaces. */
export function mergeValues(base: Value | undefined, overrides: Mapping): Mapping {
  const merged = new Map(Object.entries(mappingOf(base)));
  for (const [key, value] of Object.entries(overrides)) {
    if (value === null) merged.delete(key);
    else merged.set(key, isMapping(value) ? mergeValues(merged.get(key), value) : value);
  }
  return Object.fromEntries(merged);
}

/** One map for each document. */
function readValuesFile(file: string): Mapping[] {
  const text = readText(file);
  if (isEnvFile(file)) return [parseEnvFile(text, file)];
  const tree = parseInput({ file, text });
  return filledRoots(tree).map((root) => {
    refuseTags(tree, root, { file, text });
    const value = tree.value(root);
    if (isMapping(value)) return value;
    throw fail(
      `a values file holds a map, not ${describeType(value)}; one of NAME=VALUE lines needs a name that ends in .env`,
      { at: () => `${file}:${tree.lineAt(tree.start(root))}`, file },
    );
  });
}

interface Assignment {
  /** The path as it is written. */
  readonly name: string;
  readonly keys: readonly string[];
  readonly text: string;
}

/** The text is never repeated in a message, as it may be secret. */
function parseAssignment(assignment: string): Assignment {
  const name = /^(?:\[[^\]]*\]|[^=])*/.exec(assignment)![0];
  const mistake = (reason: string): Error => fail(reason, { at: () => `--set ${assignment.split('=')[0]}` });
  if (name.length === assignment.length) throw mistake('"=" and a text must follow the path');
  if (lostBytes(assignment)) throw mistake(`it ${NOT_UTF8}`);
  try {
    const keys = parseFieldPath(name).segments.map((segment) => {
      if (segment.type !== 'key') throw mistake('the path must name one value, with no wildcard or match');
      return segment.key;
    });
    return { name, keys, text: assignment.slice(name.length + 1) };
  } catch (error) {
    throw error instanceof SyntaxMistake ? mistake(error.message) : error;
  }
}

function withAssignment(values: Mapping, { name, keys, text }: Assignment): Mapping {
  const set = (holder: Value | undefined, depth: number): Value => {
    const key = keys[depth];
    if (key === undefined) return text;
    const isIndex = /^\d+$/.test(key) && (isList(holder) || (holder === undefined && name.includes(`[${key}]`)));
    const length = isList(holder) ? holder.length : 0;
    if (isIndex ? Number(key) > length : holder !== undefined && holder !== null && !isMapping(holder)) {
      throw fail(
        `${formatPath(keys.slice(0, depth))} is ${isIndex ? `a list of ${length}` : describeType(holder!)}, so it has no place for ${key}`,
        { at: () => `--set ${name}` },
      );
    }
    const step = isIndex ? Number(key) : key;
    return withChild(holder, step, set(child(holder, step), depth + 1));
  };
  return set(values, 0) as Mapping;
}

/** Gives a function that lays the values over those of a plan. Each file is read once, for however many plans. */
export function overridingValues(
  files: readonly string[],
  assignments: readonly string[],
): <P extends Plan>(plan: P) => P {
  let fromFiles: Mapping[] | undefined;
  return (plan) => {
    fromFiles ??= files.flatMap(readValuesFile);
    return {
      ...plan,
      values: assignments.map(parseAssignment).reduce(withAssignment, fromFiles.reduce(mergeValues, plan.values)),
    };
  };
}

/** A typo must not ship the default. For the end of a run, when all its configs have read what they need. */
export function warnOfUnreadAssignments(assignments: readonly string[], report: Report, strict: boolean): void {
  for (const { name, keys } of assignments.map(parseAssignment)) {
    if (wasValueRead(keys, report)) continue;
    report.add(strict ? 'error' : 'warning', `nothing reads this value${didYouMean(name, valuesSought(report))}`, {
      at: () => `--set ${name}`,
    });
  }
}
