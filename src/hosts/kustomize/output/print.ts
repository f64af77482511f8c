// Prints what configs made of a finished build, as kustomize would have. Where a splice could differ from that in the
// order of keys or resources, in quotes or in line breaks, kustomize prints the resource itself.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onDisk } from '../../../io/errors.js';
import { KUSTOMIZE_ORIGIN, TRANSFORMATIONS } from '../../../resource/bookkeeping.js';
import type { Document } from '../../../resource/document.js';
import { apiVersionOf, describeId, type Id } from '../../../resource/id.js';
import type { Resource } from '../../../resource/resource.js';
import { renderDocument } from '../../../yaml/render.js';
import { canBePlain } from '../../../yaml/scalar.js';
import { changedPaths, getIn, type Mapping, type Value } from '../../../yaml/value.js';
import { Output } from '../../output.js';
import type { Build } from '../build.js';
import { failureOf } from '../workspace.js';
import { Built, isLocalConfig, pastOf, setPast } from './built.js';
import { documentsIn, readPlain, SEPARATOR } from './printout.js';

export interface BuildResult {
  /** What is printed is this text, with the changes that `resources` hold. */
  readonly document: Document;
  readonly resources: readonly Resource[];
}

/** Every printer writes it alike. */
function isPlain(value: Value | undefined): boolean {
  if (typeof value === 'string') return /^[\w./:@=-]+$/.test(value) && canBePlain(value, false);
  return typeof value === 'boolean' || (Number.isInteger(value) && Math.abs(value as number) < 1e6);
}

function splicesExactly(before: Value | undefined, after: Mapping): boolean {
  return changedPaths(before, after).every((path) => {
    const [old, value] = [getIn(before, path), getIn(after, path)];
    // kustomize makes strings of all annotations.
    return isPlain(old) && isPlain(value) && (typeof value === 'string' || path[1] !== 'annotations');
  });
}

function keyOf(id: Id): string {
  return `${apiVersionOf(id)} ${describeId(id)}`;
}

/** Enough to sort it by. */
function stubOf(id: Id): string {
  const { kind, name, namespace } = id;
  return renderDocument({ apiVersion: apiVersionOf(id), kind, metadata: { name, ...(namespace && { namespace }) } });
}

/** kustomize drops these unless it is asked to make them anew. The stand-ins sort as they do, and are as long. */
const STAND_INS = [KUSTOMIZE_ORIGIN, TRANSFORMATIONS].map((key) => [`\n    ${key}:`, `\n    ${key.slice(0, -1)}_:`]);

async function printedByKustomize(texts: readonly string[], build: Build): Promise<Built> {
  const folder = build.workspace.newFolder();
  const sortOptions = build.keepsOrder ? { order: 'fifo' } : build.root.field('sortOptions');
  const text = STAND_INS.reduce((all, [key, standIn]) => all.replaceAll(key!, standIn!), texts.join(SEPARATOR));
  onDisk('write', folder, () => {
    writeFileSync(join(folder, 'resources.yaml'), text);
    const kustomization = { resources: ['resources.yaml'], ...(sortOptions && { sortOptions }) };
    writeFileSync(join(folder, 'kustomization.yaml'), renderDocument(kustomization));
  });
  const finished = await build.kustomize.print(folder);
  if (finished.failure) throw failureOf(finished, 'kustomize could not print what the configs made of the build');
  return new Built(
    readPlain(STAND_INS.reduce((all, [key, standIn]) => all.replaceAll(standIn!, key!), finished.stdout)),
  );
}

/** `all` includes the local-config resources, which a config may also have marked or unmarked. */
export async function printable(all: readonly Resource[], built: Built, build: Build): Promise<BuildResult> {
  const document = built.documents.output;
  const resources = all.filter((resource) => !isLocalConfig(resource));
  const output = new Output(resources, 'strip');
  const builtIds = new Map(document.resources.map(({ origin, id }) => [origin, id]));
  const isSpliced = (resource: Resource): boolean =>
    builtIds.has(resource.origin) &&
    (resource.pristine || splicesExactly(resource.origin.read([]), output.stored(resource)));
  const reprinted = new Set(resources.filter((resource) => !isSpliced(resource)));
  const hasMoved = ({ origin, id }: Resource): boolean =>
    !builtIds.has(origin) || keyOf(builtIds.get(origin)!) !== keyOf(id);
  const sortsAgain = !build.keepsOrder && resources.some(hasMoved);
  if (reprinted.size === 0 && !sortsAgain) return { document, resources };

  const asked = sortsAgain ? resources : [...reprinted];
  const printed = await printedByKustomize(
    asked.map((each) => (reprinted.has(each) ? renderDocument(output.stored(each)) : stubOf(each.id))),
    build,
  );
  const places = new Map(printed.resources.map(({ id }, index) => [keyOf(id), index]));
  const placeOf = ({ id }: Resource): number => places.get(keyOf(id))!;
  const spliced = resources.filter((resource) => !reprinted.has(resource));
  const texts = documentsIn(new Output(spliced, 'strip').stream([document]).join(''));
  const textOf = new Map(spliced.map((resource, index) => [resource, texts[index]!]));
  const inOrder = sortsAgain ? resources.toSorted((a, b) => placeOf(a) - placeOf(b)) : resources;
  const result = new Built(
    inOrder.map((each) => ({
      text: textOf.get(each) ?? printed.printed[placeOf(each)]!.text,
      role: 'output',
      marks: {},
    })),
  );
  return {
    document: result.documents.output,
    resources: result.resources.map((resource, index) => {
      setPast(resource, pastOf(inOrder[index]!));
      return resource.restarted({ settledIds: inOrder[index]!.selectableIds.slice(0, -1) });
    }),
  };
}
