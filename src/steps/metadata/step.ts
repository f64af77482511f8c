// Sets labels or annotations, in each resource's metadata and wherever else it repeats them.
import type { Carried, Target } from '../../edit/target.js';
import type { ResourceEditor } from '../../edit/editor.js';
import { Refusal } from '../../edit/refusal.js';
import type { FieldSpec } from '../../kubernetes/label-fields.js';
import { isBuiltInGroup } from '../../kubernetes/scopes.js';
import { describeResource, fail, showPath } from '../../report/report.js';
import { describeType } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import type { Template } from '../../sources/source.js';
import { getIn, isMapping, type Path } from '../../yaml/value.js';
import type { Run, Step } from '../step.js';
import { overwrites, warnOfLostPods } from './lost-pods.js';
import { ForeignSelectors, mapsAt } from './maps.js';

type Text = string | Template;

export interface MetadataEntry {
  readonly target: Target;
  readonly pairs: readonly (readonly [key: Text, value: Text])[];
  /** Set for the step `labels`, which warns if a selector loses its pods. */
  readonly labels?: 'withSelectors' | 'withoutSelectors';
  readonly fieldsOf: (resource: Resource) => readonly FieldSpec[];
}

type Pair = readonly [key: string, value: Carried & { readonly text: string }];

export function metadataStep(entries: readonly MetadataEntry[]): Step {
  return (run) => {
    for (const entry of entries) {
      const { target, fieldsOf } = entry;
      run.report.explain?.(1, 'plain', target.at());
      const pairs = readPairs(entry, run);
      if (pairs.length === 0) continue;
      const chosen: Resource[] = [];
      run.forEachInScope((resource) => chosen.push(resource));
      const foreign = new ForeignSelectors(chosen);
      // All are found first, as the writes change which pods a selector matches.
      const jobs = chosen.map((resource) => {
        const { object } = resource;
        const maps = fieldsOf(resource).flatMap((spec) => mapsAt(object, spec));
        return {
          resource,
          object,
          maps: maps.map((path) => ({ path, old: getIn(object, path), whyLeft: foreign.whyLeft(resource, path) })),
        };
      });
      for (const { resource, maps } of jobs) {
        run.report.explain?.(2, 'plain', describeResource(resource));
        run.edit(resource, target, (editor) => {
          for (const { path, old = null, whyLeft } of maps) {
            if (old !== null && !isMapping(old)) {
              editor.at(path, () => {
                throw new Refusal(`a map is expected here, not ${describeType(old)}`);
              });
            } else if (whyLeft) run.report.explain?.(3, 'skip', `${showPath(path)}: stays, as ${whyLeft}`);
            else setPairs(editor, path, pairs);
          }
        });
      }
      if (!entry.labels) continue;
      const written = Object.fromEntries(pairs.map(([key, { text }]) => [key, text]));
      // A built-in workload's pods get every label that its selectors do, so only a changed label can part them.
      const owners = jobs.filter(
        ({ resource, maps }) =>
          (entry.labels === 'withSelectors' && !isBuiltInGroup(resource.id.group)) ||
          maps.some(({ old }) => isMapping(old) && overwrites(written, old)),
      );
      warnOfLostPods(jobs, owners, written, target.at, run);
    }
  };
}

function readPairs({ target: { at }, pairs }: MetadataEntry, run: Run): Pair[] {
  const read = (text: Text, label: string): Pair[1] =>
    typeof text === 'string' ? { text } : run.sources.readText(text, { at, label, mayBeEmpty: true })!;
  return pairs.map(([key, value]) => {
    const { text } = read(key, 'key');
    if (text === '') throw fail('a key is empty', { at });
    return [text, read(value, 'value')];
  });
}

function setPairs(editor: ResourceEditor, map: Path, pairs: readonly Pair[]): void {
  for (const [key, value] of pairs) {
    editor.at([...map, key], (field) => {
      editor.noteWritten(value, field.place);
      field.set(value.text);
    });
  }
}
