// Walks two schemas side by side. Only what the old one has is visited, so a new optional field may hold anything.
import { child, equal, isMapping, listOf, mappingOf, textOf, type Mapping, type Value } from '../../yaml/value.js';
import { checkKeyword, fromTo, same } from './keywords.js';
import type { Finding, Validations } from './options.js';
import { BRANCHES, stated } from './stated.js';

export function compareSchemas(
  oldRoot: Value | undefined,
  newRoot: Value | undefined,
  version: string,
  validations: Validations,
): Finding[] {
  const findings: Finding[] = [];
  const add = (path: string, finding: Pick<Finding, 'validation' | 'text'> | undefined): void =>
    void (finding && findings.push({ ...finding, version, path }));

  const field = (old: Value | undefined, now: Value | undefined, path: string): void => {
    if (isMapping(now)) compare(mappingOf(old), now, path);
    else {
      add(path, {
        validation: 'existingFieldRemoval',
        text: `changed from a field of type ${JSON.stringify(textOf(child(old, 'type')) || 'any')} to none`,
      });
    }
  };

  // In a combinator even a loosened or a new field can shut values out, so no change there passes unremarked.
  const combinator = (keyword: string, old: Value | undefined, now: Value | undefined, path: string): void => {
    const found = findings.length;
    if (keyword === 'not' && isMapping(old) && isMapping(now)) compare(old, now, `${path}.not`);
    else if (listOf(old).length === listOf(now).length) {
      listOf(old).forEach((branch, index) =>
        compare(mappingOf(branch), mappingOf(listOf(now)[index]), `${path}.${keyword}[${index}]`),
      );
    }
    if (
      findings.length === found &&
      !same(stated(keyword, old), stated(keyword, now)) &&
      (keyword === 'not' || keyword === 'oneOf' || !onlyLoosened(old, now))
    ) {
      add(path, { validation: 'unhandled', text: `${keyword} changed ${fromTo(old, now)}` });
    }
  };

  const compare = (old: Mapping, now: Mapping, path: string): void => {
    for (const keyword of new Set([...Object.keys(old), ...Object.keys(now)])) {
      const [before, after] = [child(old, keyword), child(now, keyword)];
      if (equal(before, after)) continue;
      if (keyword === 'properties') {
        for (const [name, schema] of Object.entries(mappingOf(before))) {
          field(schema, child(after, name), `${path}.${name}`);
        }
      } else if ((keyword === 'items' || keyword === 'additionalProperties') && isMapping(before)) {
        field(before, after, `${path}.${keyword}`);
      } else if (keyword === 'not' || BRANCHES.includes(keyword)) combinator(keyword, before, after, path);
      else if (keyword !== 'items') add(path, checkKeyword(keyword, before, after, validations));
    }
  };

  compare(mappingOf(oldRoot), mappingOf(newRoot), '^');
  return findings;
}

/** For branches whose comparison found nothing: true unless one was added or constrains a field that it did not. */
function onlyLoosened(old: Value | undefined, now: Value | undefined): boolean {
  const addsField = (before: Value | undefined, after: Value | undefined): boolean =>
    Object.entries(mappingOf(child(after, 'properties'))).some(([name, schema]) => {
      const known = child(child(before, 'properties'), name);
      return known === undefined || addsField(known, schema);
    });
  return (
    listOf(old).length === listOf(now).length &&
    !listOf(now).some((branch, index) => addsField(listOf(old)[index], branch))
  );
}
