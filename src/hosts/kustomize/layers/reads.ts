// What the configs of one pass read from resources, and the final values that they are given instead.
import type { Workspace } from '../../../edit/workspace.js';
import { Resource } from '../../../resource/resource.js';
import type { Finding } from '../../../sources/find.js';
import type { FinalValue, LaterLayers } from '../../../sources/later-layers.js';
import type { FieldSource, Source } from '../../../sources/source.js';
import { startsWith, type Mapping } from '../../../yaml/value.js';
import { fieldIn, movedPath } from './moved-items.js';
import type { Tracked } from './serials.js';

/** By the key of the read. */
export type FinalValues = ReadonlyMap<string, FinalValue>;

interface ReadBase {
  /** The same in every pass. */
  readonly key: string;
}

/** The resource that a source matched at the config's layer. */
export interface Holder {
  readonly tracked: Tracked;
  readonly object: Mapping;
  /** How often the config had written the field before it read it. */
  readonly writes: number;
}

export interface FieldRead extends ReadBase {
  readonly source: FieldSource;
  readonly atLayer: Finding;
  readonly holder: Holder | undefined;
}

export interface VariableRead extends ReadBase {
  readonly holder: Tracked | undefined;
  sourceAtEnd(end: Workspace): Source | undefined;
}

/** How often the running config has written the field, or one around it or in it. */
export function writesTo(resource: Resource, source: FieldSource, asRead: Mapping): number {
  if (resource.written.length === 0) return 0;
  const path = movedPath(source, asRead, resource.object);
  const field = typeof path === 'string' ? undefined : fieldIn(resource.object, path, source);
  return field ? resource.written.filter((each) => startsWith(each, field) || startsWith(field, each)).length : 0;
}

/** For one run of one config. */
export class Reads implements LaterLayers {
  readonly fields: FieldRead[] = [];
  readonly variables: VariableRead[] = [];
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly call: number,
    private readonly finalValues: FinalValues,
    private readonly trackedOf: (resource: Resource) => Tracked | undefined,
  ) {}

  field(source: FieldSource, atLayer: Finding): FinalValue | undefined {
    const { selector, path } = source;
    const { resource } = atLayer.subject;
    const tracked = resource && this.trackedOf(resource);
    // The config has made that resource itself.
    if (resource && !tracked) return undefined;
    const from = selector === 'self' || selector instanceof Resource ? tracked!.ids[0]!.name : selector.describe();
    const key = this.keyFor(`${from} ${path.text}`);
    const object = resource?.object;
    const holder = tracked && { tracked, object: object!, writes: writesTo(resource, source, object!) };
    this.fields.push({ key, source, atLayer, holder });
    return this.finalValues.get(key);
  }

  variable(
    label: string,
    holder: Resource | undefined,
    sourceAtEnd: VariableRead['sourceAtEnd'],
  ): FinalValue | undefined {
    const key = this.keyFor(label);
    this.variables.push({ key, holder: holder && this.trackedOf(holder), sourceAtEnd });
    return this.finalValues.get(key);
  }

  private keyFor(what: string): string {
    const count = (this.counts.get(what) ?? 0) + 1;
    this.counts.set(what, count);
    return `${this.call} ${what} ${count}`;
  }
}
