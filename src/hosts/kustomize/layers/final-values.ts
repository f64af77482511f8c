// Looks up, in the finished build, each source that a config read at its layer.
import type { Workspace } from '../../../edit/workspace.js';
import { fail, KrmReplaceError, type Report } from '../../../report/report.js';
import { NAME } from '../../../resource/id.js';
import { Resource } from '../../../resource/resource.js';
import { byName } from '../../../select/catalog.js';
import { findField, type Finding } from '../../../sources/find.js';
import type { FinalValue } from '../../../sources/later-layers.js';
import type { FieldSource } from '../../../sources/source.js';
import { equal, textOf } from '../../../yaml/value.js';
import { once } from '../once.js';
import type { Ending } from './ending.js';
import { fieldIn, GONE, movedPath, UNCLEAR } from './moved-items.js';
import type { Call } from './pass.js';
import type { FieldRead, VariableRead } from './reads.js';

/** A final name, which must not change what kustomize does. */
export interface FinalName extends FinalValue {
  readonly name: NonNullable<FinalValue['name']>;
  readonly config: string;
  /** The resource that has this name. */
  readonly named: Resource;
  /** The name, and what the source's options made of it. */
  readonly texts: Set<string>;
  /** What a pass without final names is given in its place, if the layer has no such source. */
  readonly standIn: FinalValue | undefined;
}

export function isFinalName(value: FinalValue): value is FinalName {
  return value.name !== undefined;
}

type Scopes = () => readonly (() => Workspace)[];

/** The resource whose name the field holds, if a later layer has renamed it. */
function renamedAt(read: FieldRead, final: FinalValue, ending: Ending): Resource | undefined {
  const { source, finding } = final;
  const [resource, name] = [finding.subject.resource!, finding.payload!.value];
  if (typeof name !== 'string') return undefined;
  const old = read.atLayer.payload?.value;
  if (name === resource.id.name && equal(fieldIn(resource.object, source.path, source), NAME)) {
    return old !== undefined || resource.selectableIds[0]!.name !== name ? resource : undefined;
  }
  // A reference that kustomize has fixed.
  const { catalog } = ending.workspace;
  return Array.from(catalog.find(byName, [name]), (position) => catalog.resources[position]!).find(
    (each) =>
      each.id.name === name &&
      [...each.selectableIds, ...(ending.trackedOf(each)?.ids ?? [])].some((id) => id.name === old),
  );
}

function asFinalName(read: FieldRead, final: FinalValue, named: Resource, call: Call, ending: Ending): FinalName {
  const { finding } = final;
  const texts = new Set([named.id.name]);
  const first: Finding = { ...finding, payload: { value: named.selectableIds[0]!.name } };
  const atLayer = (): Finding => {
    if (read.atLayer.payload) return read.atLayer;
    // The overlay that lists it gives the target the same prefixes.
    if (ending.isListedAbove(call, named)) return first;
    throw fail(
      'this name comes from another base and has been changed since, so it cannot go into metadata.name; move the replacement to a kustomization above both',
      finding.subject,
    );
  };
  return {
    ...final,
    name: { atLayer, onRead: (value) => void texts.add(textOf(value)) },
    config: call.config.name,
    named,
    texts,
    standIn: read.atLayer.payload ? undefined : { ...final, finding: first },
  };
}

/** In the resource that the source matched at the layer. */
function findAgain({ source, holder, atLayer }: FieldRead, ending: Ending): FinalValue | undefined {
  const resource = ending.resourceOf(holder!.tracked);
  const path = resource ? movedPath(source, holder!.object, resource.object) : GONE;
  if (path === UNCLEAR) {
    throw fail(
      'a later layer has changed this list, so its position no longer tells which item the source means; name the item as [key=value]',
      atLayer.subject,
    );
  }
  if (path === GONE) return undefined;
  const moved = { ...source, selector: resource!, path };
  return { source: moved, finding: findField(moved, ending.workspace, undefined) };
}

function findAbove(source: FieldSource, scopes: Scopes): FinalValue | undefined {
  for (const scope of scopes()) {
    const finding = findField(source, scope(), undefined);
    if (finding.subject.resource) return { source, finding };
  }
  return undefined;
}

function finalField(read: FieldRead, call: Call, ending: Ending, scopes: Scopes): FinalValue | undefined {
  const final = read.holder ? findAgain(read, ending) : findAbove(read.source, scopes);
  // What a later layer deletes keeps the value that it had.
  const payload = final?.finding.payload;
  if (!payload || equal(payload.value, read.atLayer.payload?.value)) return undefined;
  const named = renamedAt(read, final, ending);
  return named ? asFinalName(read, final, named, call, ending) : final;
}

/** Only if another resource gives it than at the layer. A changed value of the same one is a read of its own. */
function finalVariable({ holder, sourceAtEnd }: VariableRead, ending: Ending, scopes: Scopes): FinalValue | undefined {
  for (const scope of scopes()) {
    try {
      const source = sourceAtEnd(scope());
      if (!source && scope !== scopes().at(-1)) continue;
      if (!source || !('selector' in source) || !(source.selector instanceof Resource)) return undefined;
      if (holder && ending.trackedOf(source.selector) === holder) return undefined;
      const finding = findField(source, scope(), undefined);
      return finding.payload && { source, finding };
    } catch (error) {
      // An entry of `from` may match only in a wider scope.
      if (!(error instanceof KrmReplaceError) || scope === scopes().at(-1)) throw error;
    }
  }
  return undefined;
}

/** What the next pass is to be given. The reads in `kept` keep the layer's value. Failures go to the report. */
export function findFinalValues(ending: Ending, kept: ReadonlySet<string>, report: Report): Map<string, FinalValue> {
  const values = new Map<string, FinalValue>();
  for (const call of ending.pass.calls) {
    const scopes = once(() => ending.scopesOf(call));
    const note = (key: string, find: () => FinalValue | undefined): void => {
      try {
        const value = kept.has(key) ? undefined : find();
        if (value) values.set(key, value);
      } catch (error) {
        report.absorb(error);
      }
    };
    report.nameConfig(call.config.name);
    for (const read of call.reads.fields) note(read.key, () => finalField(read, call, ending, scopes));
    for (const read of call.reads.variables) note(read.key, () => finalVariable(read, ending, scopes));
  }
  report.nameConfig(undefined);
  return values;
}

/** A value that is in one and not in the other, or that differs. */
export function firstDifference(
  one: ReadonlyMap<string, FinalValue>,
  other: ReadonlyMap<string, FinalValue>,
): FinalValue | undefined {
  const differs = (key: string): boolean =>
    !equal(one.get(key)?.finding.payload!.value, other.get(key)?.finding.payload!.value) ||
    !one.get(key)?.name !== !other.get(key)?.name;
  const key = [...one.keys(), ...other.keys()].find(differs);
  return key === undefined ? undefined : (other.get(key) ?? one.get(key));
}
