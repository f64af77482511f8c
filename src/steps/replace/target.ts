// Writes one target's fields in one resource.
import { fromBase64 } from '../../resource/text/base64.js';
import { withoutBookkeeping } from '../../resource/bookkeeping.js';
import type { Catalog } from '../../resource/selectors/catalog.js';
import { describeMiss } from '../../resource/paths/field-miss.js';
import { formatPath, type FieldPath } from '../../resource/paths/field-path.js';
import { FieldWalk, type Place, type Visitor } from '../../resource/paths/field-walk.js';
import { fail, HIDDEN, type Subject } from '../../resource/messages/report.js';
import type { Resource } from '../../resource/resource.js';
import { showValue } from '../../resource/messages/wording.js';
import { count, LIMITS } from '../../yaml/limits.js';
import { equal, textOf, type Mapping, type Path, type Value } from '../../yaml/value.js';
import { measure } from '../../yaml/measure.js';
import { checkHashFollows, resolvedValue } from '../../references/copied.js';
import type { Run } from '../step.js';
import { containerFor } from './create.js';
import { fit } from './fit.js';
import { Refusal, refusing } from './refusal.js';
import type { Payload, Target } from './replacement.js';
import { isSettled } from './settled.js';
import { UNDECODED } from './source.js';
import { written, type Write } from './write.js';

export class TargetWriter {
  private readonly paths: Path[] = [];
  private readonly write: Write;
  private readonly hidden: boolean;
  /** The last field in which the pattern found nothing. */
  private unmatched: Value | undefined;

  constructor(
    catalog: Catalog,
    private readonly resource: Resource,
    private readonly target: Target,
    private readonly payload: Payload,
    private readonly run: Run,
  ) {
    this.hidden = resource.sensitive || payload.secret === true;
    this.write = {
      payload,
      options: target.options,
      repeatable: run.repeatable,
      normalised: payload.normalised === true,
      declared: ({ path, inside }) => (inside ? undefined : run.kinds.fieldType(resource.id, path)),
      followed: ({ path }) => resolvedValue(catalog, resource, path, run),
    };
  }

  result(): Resource {
    const { resource, payload, paths } = this;
    const object = this.target.paths.reduce((current, path) => this.writePath(current, path), resource.object);
    if (paths.length === 0) return resource;
    const own = object.metadata === resource.object.metadata ? object : withoutBookkeeping(object);
    if (own !== object) {
      this.run.report.add(
        'warning',
        'annotations that hold bookkeeping cannot be written, and are left as they are',
        this.subject('metadata.annotations'),
      );
    }
    const result = resource.withObject(own, {
      written: [...resource.written, ...paths],
      holdsSecret: resource.holdsSecret || payload.secret === true,
    });
    if (payload.hashed) checkHashFollows(result, paths, payload.hashed, this.target.at, this.run);
    return result;
  }

  private subject(field: Place | string): Subject {
    return {
      at: this.target.at,
      resource: this.resource,
      field: typeof field === 'string' ? field : this.shown(field),
    };
  }

  /** The keys inside a secret string are part of the secret. */
  private shown({ path, inside }: Place): string {
    return inside && this.resource.sensitive ? `${formatPath(path.slice(0, inside.depth))} (inside)` : formatPath(path);
  }

  private writePath(object: Mapping, path: FieldPath): Mapping {
    const { options } = this.target;
    const { report } = this.run;
    if (options.create && isSettled(object, path, this.write)) return object;
    const create: Visitor['create'] = options.create
      ? {
          container: (place, next) =>
            refusing(
              () => this.subject(place),
              false,
              () => containerFor(place, next, this.write),
            ),
          itemKey: (text, place) =>
            refusing(
              () => this.subject(place),
              false,
              () => fit(text, undefined, place, this.write, true),
            ),
        }
      : undefined;
    const walk = new FieldWalk(path, {
      create,
      base64: options.encoding === 'base64',
      visit: (old, place) =>
        refusing(
          () => this.subject(place),
          this.hidden,
          () => this.writeField(old, place),
        ),
    });
    this.unmatched = undefined;
    const result = walk.over(object);
    // Behind a wildcard, text of other formats is passed over, unless it seems to hold the field.
    const suspect = walk.unreadable.find(
      ({ segment, value }) => segment.type !== 'key' || textOf(value).includes(segment.key),
    );
    if (walk.reached > 0) {
      if (suspect) {
        report.add(
          'warning',
          `${describeMiss(suspect, path, this.hidden)}, so it is left as it is`,
          this.subject(path.text),
        );
      }
      return result;
    }
    if (isSettled(object, path, this.write)) return object;
    const reason = (): string => this.describeFailure(walk, path);
    if (!options.optional || suspect) {
      throw fail(reason() + (suspect || options.create ? '' : this.advice()), this.subject(path.text));
    }
    report.explain?.(3, 'skip', `${path.text}: skipped, as it is optional: ${reason()}`);
    return object;
  }

  private describeFailure({ miss }: FieldWalk, path: FieldPath): string {
    const { part, create } = this.target.options;
    if (this.unmatched !== undefined && part && 'pattern' in part) {
      return `the pattern ${JSON.stringify(part.pattern.pattern())} does not match${this.hidden ? '' : ` ${showValue(this.unmatched)}`}`;
    }
    return `cannot ${create ? 'create' : 'find'} the field: ${describeMiss(miss!, path, this.resource.sensitive)}`;
  }

  private advice(): string {
    return this.unmatched === undefined
      ? ' (options.create adds a missing field; options.optional skips the resource)'
      : ' (options.optional skips the resource)';
  }

  private writeField(old: Value | undefined, place: Place): Value | undefined {
    const { run } = this;
    const { path, inside } = place;
    const value = written(old, place, this.write);
    if (value === undefined) return void (this.unmatched = old);
    this.checkEncoding(value, place);
    const changed = !equal(old, value);
    this.paths.push(inside ? path.slice(0, inside.depth) : path);
    if (changed) {
      const { characters, depth } = measure(value);
      run.tally.changes++;
      run.tally.characters += characters;
      if (run.tally.characters > LIMITS.writtenCharacters) {
        throw new Refusal(
          `replacements would write more than the limit of ${count(LIMITS.writtenCharacters)} characters`,
        );
      }
      if (path.length + depth > LIMITS.depth) {
        throw new Refusal(`the result would be nested deeper than the limit of ${LIMITS.depth} levels`);
      }
    }
    const show = (each: Value | undefined): string =>
      each === undefined ? '(absent)' : this.hidden ? HIDDEN : showValue(each);
    run.report.explain?.(
      3,
      changed ? 'change' : 'skip',
      `${this.shown(place)}: ${changed ? `${show(old)} → ${show(value)}` : `already ${show(value)}`}`,
    );
    return changed ? value : old;
  }

  /** Nobody sees these values in a preview, so a doubt about their encoding is raised. */
  private checkEncoding(value: Value, place: Place): void {
    const { plainFrom, undecoded } = this.payload;
    const { encoding } = this.target.options;
    const section = this.resource.id.kind === 'Secret' && !place.inside ? place.path[0] : undefined;
    const advice =
      "a Secret's data is base64: set options.encoding to base64 to encode this value, or to none if it is encoded already";
    if (section === 'data' && !encoding && plainFrom) throw new Refusal(advice.replace('this', `this ${plainFrom}`));
    if (section === 'data' && !encoding && typeof value === 'string' && !fromBase64(value)) {
      this.run.report.add('warning', advice, this.subject(place));
    }
    if (undecoded && (section === 'stringData' || encoding === 'base64')) {
      this.run.report.add('warning', UNDECODED, this.subject(place));
    }
  }
}
