// What to say of a selector that cannot be what was meant.
import { describeResource, fail } from '../report/report.js';
import { didYouMean, listSome, showText } from '../report/wording.js';
import type { Resource } from '../resource/resource.js';
import { compileGlob } from '../resource/text/regex.js';
import type { Catalog } from './catalog.js';
import type { IdPattern } from './id-pattern.js';
import type { Scope, SelectionContext, Verdict } from './scope.js';
import { candidates, ID_FIELDS, idMeeting, matchingId, type Selector } from './selector.js';

/** Hints take a pass over all resources, so only the first warnings get one. */
const MOST_HINTS = 20;

export function checkScope(
  catalog: Catalog,
  { select, reject, allowEmpty }: Scope,
  verdicts: readonly Verdict[],
  run: SelectionContext,
): void {
  const { report } = run;
  if (select && verdicts.length === 0 && !allowEmpty && !isSettled(select, catalog, run)) {
    report.add(
      'warning',
      `select ${select.describe()} selects nothing${report.count('warning') < MOST_HINTS ? hintFor(select, catalog, run) : ''}`,
      { at: select.at },
    );
    report.explain?.(2, 'skip', `nothing is selected by ${select.describe()}`);
  }
  if (reject.length === 0 || verdicts.length === 0) return;
  const selected = verdicts.map(({ position }) => catalog.resources[position]!);
  const selectedKinds = [...new Set(selected.map(({ id }) => id.kind))];
  for (const entry of reject) {
    if (entry.pathGlob && !knowsFiles(catalog)) {
      throw fail(`reject ${entry.describe()} cannot be honoured: the input does not say which files it came from`, {
        at: entry.at,
      });
    }
    const hint = rejectHint(entry, selected, selectedKinds);
    if (hint && !selected.some((resource) => idMeeting(entry, resource, run.kinds))) {
      report.add('warning', `reject ${entry.describe()} rejects nothing${hint}`, { at: entry.at });
    }
  }
}

/** "Only where the namespace is unset" is meant to find nothing once every namespace is set. */
function isSettled(select: Selector, catalog: Catalog, { kinds }: SelectionContext): boolean {
  if (!select.namespace?.test('')) return false;
  const anywhere = { ...select, namespace: undefined };
  return [...candidates(anywhere, catalog)].some((position) =>
    matchingId(anywhere, catalog.resources[position]!, kinds),
  );
}

/**
 * A reject may well find nothing to reject, so only a glob for a regex, or a kind in the wrong case or number, is
 * pointed out.
 */
function rejectHint(entry: Selector, selected: readonly Resource[], selectedKinds: readonly string[]): string {
  const globbed = globHint(entry) && compileGlob(entry.name!.text);
  if (globbed && selected.some((resource) => resource.selectableIds.some(({ name }) => globbed(name)))) {
    return globHint(entry);
  }
  const written = entry.kind?.text;
  const meant =
    written &&
    selectedKinds.find(
      (kind) =>
        kind !== written && ['', 's', 'es'].some((ending) => kind.toLowerCase() + ending === written.toLowerCase()),
    );
  return meant ? `; did you mean "${meant}"?` : '';
}

function knowsFiles(catalog: Catalog): boolean {
  return catalog.resources.some(({ origin }) => origin.paths.length > 0);
}

function globHint({ name, ofSource }: Selector): string {
  if (!name || !/(?<![.\\\])])[*?]/.test(name.text.replaceAll('(?', ''))) return '';
  const asGlob = `nameGlob: ${JSON.stringify(name.text)}`;
  return ofSource
    ? `; a source's name is compared exactly, so use ${asGlob}`
    : `; name is a regex, not a glob: write ${JSON.stringify(name.text.replaceAll('?', '.').replaceAll('*', '.*'))}, or ${asGlob}`;
}

/** The likely fix for a selector that matches nothing. */
export function hintFor(selector: Selector, catalog: Catalog, { kinds }: SelectionContext): string {
  const unreached = catalog.present.find((each) => each.placement.reach !== 'own' && matchingId(selector, each, kinds));
  if (unreached) return `; ${describeResource(unreached)} is no resource of the kustomization that lists this config`;
  if (selector.document) return '; such a file must be among the inputs, and hold a map that is no resource';
  if (selector.pathGlob && !knowsFiles(catalog)) return '; the input does not say which files it came from';
  if (selector.group?.text === 'core') return '; the core group is the empty string, "^$"';
  if (selector.group?.text.includes('/') || selector.version?.text.includes('/')) {
    return '; group and version are the two halves of apiVersion';
  }
  const hint = globHint(selector);
  if (hint) return hint;
  for (const field of ID_FIELDS) {
    const wanted = selector[field];
    if (!wanted) continue;
    const others = { ...selector, [field]: undefined };
    const near = catalog.present.filter((resource) => matchingId(others, resource, kinds));
    const misspelled = didYouMean(
      wanted.text,
      near.flatMap(({ selectableIds }) => selectableIds.map((id) => id[field])),
    );
    const close = (field === 'name' && affixHint(wanted, near, Boolean(misspelled))) || misspelled;
    if (close) return close;
    if (field !== 'name' && selector.name && near.length === 1) {
      return `; there is ${describeResource(near[0]!)}, whose ${field} differs`;
    }
  }
  return '';
}

/** For a name that got a prefix or suffix before this run. If it may be a misspelling, only whole words count. */
function affixHint({ literals = [] }: IdPattern, near: readonly Resource[], wholeWordsOnly: boolean): string {
  const [wanted] = literals;
  if (!wanted || literals.length > 1) return '';
  const containing = near.filter(({ id }) => id.name.includes(wanted));
  const asWords = containing.filter(({ id }) => `-${id.name}-`.includes(`-${wanted}-`));
  const likely = (asWords.length > 0 || wholeWordsOnly ? asWords : containing).toSorted(
    (a, b) => a.id.name.length - b.id.name.length,
  );
  const name = likely[0]?.id.name;
  if (name === undefined) return '';
  const glob = name.endsWith(wanted) ? `*${wanted}` : name.startsWith(wanted) ? `${wanted}*` : `*${wanted}*`;
  return (
    `; there is ${listSome(likely, describeResource, 3)}. If that was renamed before this run, ` +
    `write name: ${showText(name)} or nameGlob: ${JSON.stringify(glob)}; ` +
    'or keep its previous names, with -k DIR, as a kustomize plugin, or with --keep-history on the earlier run'
  );
}
