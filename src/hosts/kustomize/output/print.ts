// Prints what configs made of a finished build, as kustomize would have. Where a splice could differ from that in the
// order of keys or resources, in quotes or in line breaks, kustomize prints the resource itself.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onDisk } from '../../../io/errors.js';
import { KUSTOMIZE_ORIGIN, TRANSFORMATIONS } from '../../../resource/bookkeeping.js';
import type { Document } from '../../../resource/document.js';
import { apiVersionOf, describeId, type Id } from '../../../resource/id.js';
import type { Origin, Resource } from '../../../resource/resource.js';
import { renderDocument } from '../../../yaml/render.js';
import { canBePlain } from '../../../yaml/scalar.js';
import { changedPaths, getIn, type Mapping, type Value } from '../../../yaml/value.js';
import { Output } from '../../output.js';
import type { Build } from '../build.js';
import { failureOf } from '../temp-folder.js';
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
  const folder = build.tempFolder.newFolder();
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

/** The text of each resource that a splice prints exactly. */
function splicedTexts(document: Document, spliced: readonly Resource[]): Map<Origin, string> {
  const versions = new Map(spliced.map((resource) => [resource.origin, resource]));
  const all = document.resources.map((resource) => versions.get(resource.origin) ?? resource);
  const texts = documentsIn(new Output(all, 'strip').stream([document]).join(''));
  return new Map(all.flatMap(({ origin }, index) => (versions.has(origin) ? [[origin, texts[index]!]] : [])));
}

/** Later runs of the library still know each resource's file and previous ids. */
function reread(resources: readonly Resource[], textOf: (resource: Resource) => string): BuildResult {
  const built = new Built(resources.map((each) => ({ text: textOf(each), role: 'output', marks: {} })));
  return {
    document: built.documents.output,
    resources: built.resources.map((resource, index) => {
      setPast(resource, pastOf(resources[index]!));
      return resource.restarted({ settledIds: resources[index]!.selectableIds.slice(0, -1) });
    }),
  };
}

/** `all` includes the local-config resources, which a config may also have marked or unmarked. */
export async function printable(all: readonly Resource[], built: Built, build: Build): Promise<BuildResult> {
  const document = built.documents.output;
  const resources = all.filter((resource) => !isLocalConfig(resource));
  const output = new Output(resources, 'strip');
  const builtIds = new Map(document.resources.map(({ origin, id }) => [origin, id]));
  const spliced = resources.filter(
    (each) => builtIds.has(each.origin) && (each.pristine || splicesExactly(each.origin.read([]), output.stored(each))),
  );
  const hasMoved = ({ origin, id }: Resource): boolean =>
    !builtIds.has(origin) || keyOf(builtIds.get(origin)!) !== keyOf(id);
  const sortsAgain = !build.keepsOrder && resources.some(hasMoved);
  const isAllSpliced = spliced.length === resources.length && spliced.length === builtIds.size;
  if (isAllSpliced && !sortsAgain) return { document, resources };

  const texts = splicedTexts(document, spliced);
  const asked = resources.filter(({ origin }) => sortsAgain || !texts.has(origin));
  const given = asked.map((each) => (texts.has(each.origin) ? stubOf(each.id) : renderDocument(output.stored(each))));
  const printed = given.length > 0 ? await printedByKustomize(given, build) : new Built([]);
  const places = new Map(printed.resources.map(({ id }, index) => [keyOf(id), index]));
  const placeOf = ({ id }: Resource): number => places.get(keyOf(id))!;
  return reread(
    sortsAgain ? resources.toSorted((a, b) => placeOf(a) - placeOf(b)) : resources,
    (resource) => texts.get(resource.origin) ?? printed.printed[placeOf(resource)]!.text,
  );
}
