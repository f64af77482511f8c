import { Catalog } from '../../resource/selectors/catalog.js';
import { describeId, sameId } from '../../resource/id.js';
import { idAfter, signature, type Rename } from '../../resource/history/rename.js';
import { fail } from '../../resource/messages/report.js';
import type { Resource } from '../../resource/resource.js';
import { plural } from '../../resource/messages/wording.js';
import { checkScope, describeChosen, forEachChosen, judge, type Limit } from '../../resource/selectors/scope.js';
import type { Run, Scope, Step } from '../step.js';
import type { Replacement, Target } from './replacement.js';
import { SourceReader } from './source.js';
import { TargetWriter } from './target.js';

export function replaceStep(replacements: readonly Replacement[], scope: Scope): Step {
  return {
    title: plural(replacements.length, 'replacement'),
    scope,
    signature: () => signature('replacements', digestOf(replacements)),
    apply(resources, run) {
      const catalog = new Catalog(resources);
      if (scope.select || scope.reject.length > 0) {
        const atEntry = new Catalog(run.atEntry);
        checkScope(atEntry, scope, judge(atEntry, scope, run), run);
      }
      const atEntry = new Map(scope.select && run.atEntry.map((resource) => [resource.origin, resource]));
      const limit = { ...scope, atStart: ({ origin }: Resource) => atEntry.get(origin)! };
      for (const replacement of replacements) replace(catalog, replacement, limit, run);
      return catalog.resources;
    },
  };
}

/** Of the targets alone, so that a new value replaces the rename that the old one made. */
function digestOf(replacements: readonly Replacement[]): string {
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  const targets = replacements
    .flatMap((each) => each.targets)
    .map(({ select, paths }) => [select.describe(), ...paths.map((path) => path.text)]);
  return createHash('sha256').update(JSON.stringify(targets)).digest('hex').slice(0, 8);
}

function replace(catalog: Catalog, { at, from, targets }: Replacement, limit: Limit, run: Run): void {
  const { report } = run;
  const reachesSecret = (target: Target): boolean =>
    target.select.kind?.test('Secret') !== false &&
    judge(catalog, target, run, limit).some(
      ({ position, refusal }) => !refusal && catalog.resources[position]!.id.kind === 'Secret',
    );
  const intoSecrets = targets.filter(reachesSecret);
  report.explain?.(1, 'plain', at());
  const read = new SourceReader(catalog, run, intoSecrets.length > 0).read(from, { at });
  // A label that goes on everything, Secrets included, does not make everything secret.
  const becomesSecret = intoSecrets.some(({ paths }) => paths.some(({ text }) => !/^\.?metadata\./.test(text)));
  const payload = becomesSecret ? { ...read, secret: true } : read;
  if (payload.secret) report.hide(payload.value);
  for (const target of targets) {
    forEachChosen(
      catalog,
      target,
      run,
      2,
      (verdict) => {
        const before = catalog.resources[verdict.position]!;
        report.explain?.(2, 'plain', describeChosen(before, verdict));
        const after = new TargetWriter(catalog, before, target, payload, run).result();
        if (sameId(before.id, after.id)) return catalog.set(verdict.position, after);
        if (payload.secret) report.hide(payload.value, 1);
        if (after.id.kind === '' || (after.id.name === '' && before.id.name !== '')) {
          throw fail('the write would leave the resource without a kind or a name', {
            at: target.at,
            resource: before,
          });
        }
        report.explain?.(3, 'change', `renamed to ${describeId(after.id)}`);
        catalog.set(verdict.position, withRenamesRecorded(before, after, run));
      },
      limit,
    );
  }
}

function withRenamesRecorded(before: Resource, after: Resource, run: Run): Resource {
  const renames: Rename[] = [...before.renames];
  let from = before.id;
  for (const operation of ['kind', 'namespace', 'name'] as const) {
    if (from[operation] === after.id[operation]) continue;
    renames.push({
      operation,
      text: after.id[operation],
      by: run.author(),
      level: before.placement.level,
      byReplacement: true,
      from,
    });
    from = idAfter(from, renames.at(-1)!);
  }
  return after.with({ renames });
}
