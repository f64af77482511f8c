// What replacements and removals share: the fields that a target reaches in the resources that it chooses.
import type { ResourceEditor, Unmatched } from '../edit/editor.js';
import type { Field } from '../edit/field.js';
import type { Carried, Target } from '../edit/target.js';
import { describeResource } from '../report/report.js';
import type { FieldPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import type { Selector } from '../select/selector.js';
import type { Run, Scope } from './step.js';

export interface FieldsTarget extends Target, Scope {
  readonly select: Selector;
  readonly paths: readonly FieldPath[];
  readonly options: { readonly create?: boolean; readonly optional?: boolean; readonly encoding?: 'base64' | 'none' };
}

/** What is to be done in one resource. */
export interface FieldAction {
  readonly carried?: Carried;
  visit(field: Field, editor: ResourceEditor): Unmatched | void;
}

/** `actionFor` gives nothing for a resource that is to be passed over. */
export function editFields(
  target: FieldsTarget,
  run: Run,
  actionFor: (resource: Resource) => FieldAction | undefined,
): void {
  const { create, optional, encoding } = target.options;
  const options = { create, optional, base64: encoding === 'base64' };
  let reached = false;
  const selected = run.forEachTarget(target, (resource) => {
    const action = actionFor(resource);
    if (!action) return void (reached = true);
    run.edit(
      resource,
      target,
      (editor) => {
        for (const path of target.paths) {
          if (editor.each(path, options, (field) => action.visit(field, editor))) reached = true;
        }
      },
      action.carried,
    );
  });
  if (reached || selected.length === 0 || target.allowEmpty) return;
  if (target.select.document || !selected.every(({ placement }) => placement.locked)) return warnOfEmpty(target, run);
  run.report.add(
    'warning',
    `this selects only what configures a tool, such as ${describeResource(selected[0]!)}; Kptfiles, kustomizations and function configs are never written`,
    { at: target.at },
  );
}

export function warnOfEmpty(
  { at, paths, allowEmpty }: Pick<FieldsTarget, 'at' | 'paths' | 'allowEmpty'>,
  { report }: Run,
): void {
  if (allowEmpty) return;
  report.add(
    'warning',
    'this reaches no field in any resource; check its select, reject, paths and pattern, or set allowEmpty: true',
    { at, field: paths.map(({ text }) => text).join(', ') },
  );
}
