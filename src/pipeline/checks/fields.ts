// Checks of the fields that steps wrote.
import type { Kinds } from '../../kubernetes/kinds.js';
import { brokenLabelKeyRule, brokenLabelValueRule } from '../../kubernetes/name-rules.js';
import type { Report } from '../../report/report.js';
import { didYouMean, showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import {
  child,
  equal,
  getIn,
  isCollection,
  isList,
  isScalar,
  textOf,
  type Path,
  type Value,
} from '../../yaml/value.js';
import { hasPlaceholder } from './placeholder.js';

export interface CheckContext {
  readonly report: Report;
  readonly kinds: Kinds;
}

export function checkWrittenFields(resource: Resource, context: CheckContext): void {
  const { object } = resource;
  const before = resource.asRead.object;
  const visit = (path: Path, old: Value | undefined, value: Value | undefined): void => {
    if (value === undefined || value === old) return;
    if (old === undefined && !checkCreated(resource, path, context)) return;
    if (!isCollection(value)) {
      if (!equal(old, value)) checkLabel(resource, path, value, old === undefined, context);
    } else {
      for (const key of isList(value) ? value.keys() : Object.keys(value)) {
        visit([...path, key], child(old, key), child(value, key));
      }
    }
    if (path.at(-1) === 'value' || path.at(-1) === 'valueFrom') checkVariable(resource, path.slice(0, -1), context);
  };
  // The whole of a copy counts as written, and holds only what its source does.
  for (const path of resource.written) if (path.length > 0) visit(path, getIn(before, path), getIn(object, path));
}

/** False if the schema lacks the field. */
function checkCreated(resource: Resource, path: Path, { kinds, report }: CheckContext): boolean {
  const unknown = kinds.unknownField(resource.id, path);
  if (!unknown) return true;
  const field = path.slice(0, unknown.depth + 1);
  if (getIn(resource.asRead.object, field) === undefined) {
    report.add(
      'warning',
      `this field was created, but the schema of ${resource.id.kind} has no such field${didYouMean(String(field.at(-1)), unknown.known)}`,
      { resource, field },
    );
  }
  return false;
}

function isLabel(resource: Resource, path: Path): boolean {
  const holder = path.at(-2);
  if (holder === 'labels') return path.at(-3) === 'metadata';
  if (holder === 'selector') return resource.id.group === '' && path.length === 3;
  return holder === 'matchLabels' || holder === 'nodeSelector';
}

function checkLabel(resource: Resource, path: Path, value: Value, isNew: boolean, { report }: CheckContext): void {
  if (!isScalar(value) || !isLabel(resource, path)) return;
  const check = (what: string, text: string, rule: string | undefined): void => {
    if (rule && !hasPlaceholder(text)) {
      report.add('warning', `${showValue(text)} is not a valid label ${what}: ${rule}`, { resource, field: path });
    }
  };
  if (isNew) check('key', String(path.at(-1)), brokenLabelKeyRule(String(path.at(-1))));
  check('value', textOf(value), brokenLabelValueRule(textOf(value)));
}

function checkVariable(resource: Resource, path: Path, { report }: CheckContext): void {
  const hasBoth = ({ object }: Resource): boolean =>
    textOf(getIn(object, [...path, 'value'])) !== '' && isCollection(getIn(object, [...path, 'valueFrom']));
  if (path.at(-2) === 'env' && hasBoth(resource) && !hasBoth(resource.asRead)) {
    report.add('warning', 'a variable cannot have both value and valueFrom; remove one of them', {
      resource,
      field: path,
    });
  }
}
