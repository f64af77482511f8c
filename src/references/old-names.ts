// The warnings of names that stay as they are: one for each name, with an entry that settles it.
import { describeResource, showPath, type Report } from '../report/report.js';
import { listSome } from '../report/wording.js';
import { formatPath } from '../resource/paths/field-path.js';
import type { Resource } from '../resource/resource.js';
import { isSecretField } from '../secrets/secret-fields.js';
import { renderFlow, YAML_FLOW } from '../yaml/render.js';
import { getIn, textOf, type Mapping, type Path } from '../yaml/value.js';
import type { Doubt } from './doubts.js';
import { ANY_NAME } from './listed.js';
import { plainText, type Reference } from './reference.js';

/** With more resources than this, an entry selects by kind alone. */
const MOST_NAMES = 30;

interface Place {
  readonly referrer: Resource;
  readonly reference: Reference;
  readonly doubt: Doubt;
}

function distinct<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

/** A path that still fits when items are added to a list. */
function lastingPath({ referrer, reference: { path } }: Place): string {
  const segments = path.map((key, index) => {
    if (typeof key === 'string') return formatPath([key]);
    const variable =
      path[index - 1] === 'env' ? textOf(getIn(referrer.object, [...path.slice(0, index + 1), 'name'])) : '';
    return /^[-\w.]+$/.test(variable) ? `[name=${variable}]` : '*';
  });
  return segments.join('.');
}

function isWholeField({ referrer, reference: { path, name, isBase64 } }: Place): boolean {
  return !path.some((key) => typeof key === 'number') && plainText(referrer.read(path), isBase64).trim() === name;
}

function isInSecret({ referrer, reference }: Place): boolean {
  return isSecretField(referrer.object, reference.path);
}

/** An entry must not spell such a name out. */
function isPartOfSecret(place: Place): boolean {
  return isInSecret(place) && !isWholeField(place);
}

/** It has only keys and names of the input, which are public, so no secret is looked for in it. */
function entryFor(places: readonly Place[]): Mapping {
  // A resource's first id has no prefix or hash that could change.
  const ids = places.map(({ referrer }) => referrer.selectableIds[0]!);
  const names = distinct(ids.map(({ name }) => name));
  const isNamed = names.length <= MOST_NAMES && !names.includes('');
  const isExact = names.length === 1 && places.every(isWholeField);
  return {
    select: { kind: distinct(ids.map(({ kind }) => kind)).join('|'), ...(isNamed && { name: names.join('|') }) },
    fieldPaths: distinct(places.map(lastingPath)),
    ...(!isExact && { doubtful: [places.every(isInSecret) ? ANY_NAME : places[0]!.doubt.name] }),
  };
}

export class OldNames {
  /** By name. */
  private readonly places = new Map<string, Place[]>();
  private field: Path | undefined;
  /** A field counts once, however often it has a name. */
  private readonly seenInField = new Set<string>();

  constructor(private readonly report: Report) {}

  /** What is not worth a warning is only explained, and not even that in a Secret, whose value may be a name by chance. */
  add(referrer: Resource, reference: Reference, doubt: Doubt): void {
    if (reference.path !== this.field) this.seenInField.clear();
    this.field = reference.path;
    const seen = `${doubt.isLikely} ${doubt.name}`;
    if (this.seenInField.has(seen)) return;
    this.seenInField.add(seen);
    const place = { referrer, reference, doubt };
    if (doubt.isLikely) {
      const key = `${isPartOfSecret(place)} ${doubt.name}`;
      (this.places.get(key) ?? this.places.set(key, []).get(key)!).push(place);
    }
    if (this.report.explain && !isInSecret(place)) {
      this.report.explain(
        1,
        'skip',
        `${describeResource(referrer)}: ${showPath(reference.path)} stays, though ${doubt.reason()}`,
      );
    }
  }

  warn(): void {
    for (const places of this.places.values()) {
      const [{ referrer, reference, doubt }, ...others] = places as [Place, ...Place[]];
      const describe = (place: Place): string =>
        `${describeResource(place.referrer)} ${showPath(place.reference.path)}`;
      const where = others.length > 0 ? ` here and in ${listSome(others, describe, 3)}` : '';
      const advice = places.every((place) => place.doubt.now)
        ? 'add this entry to followReferences to make it follow, or to ignoreReferences to keep it'
        : 'to keep it so, add this entry to ignoreReferences';
      const entry = renderFlow(entryFor(places), YAML_FLOW);
      this.report.add('warning', `${doubt.reason()}. It is left as it is${where}; ${advice}: ${entry}`, {
        resource: referrer,
        field: reference.path,
      });
    }
  }
}
