// Changes the name, tag, digest or registry of images.
import type { Target } from '../../edit/target.js';
import { describeResource, fail } from '../../report/report.js';
import { didYouMean, showText, showValue } from '../../report/wording.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import { placeAt } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { exactly, type IdPattern } from '../../select/id-pattern.js';
import { usesSelf, type Source, type Template } from '../../sources/source.js';
import { child } from '../../yaml/value.js';
import type { Run, Step } from '../step.js';
import { isPlaceholder, isValidImage, splitImage } from './image.js';
import { pathIn, registryOf, startsWithHost } from './registry.js';
import { ImageUses, type Use } from './uses.js';
import { writeImage, type Given, type NewParts } from './write.js';

const PARTS = ['newName', 'newTag', 'digest', 'tagSuffix', 'newRegistry'] as const;
type Part = (typeof PARTS)[number];

/** It has a `name` or a `registry`. */
export interface ImageChange extends Target, Partial<Record<Part, string | Source | Template>> {
  readonly name?: IdPattern | Template;
  readonly registry?: string | Template;
  readonly paths: readonly FieldPath[];
  readonly allowEmpty?: boolean;
}

/** Which images an entry is about. */
interface Wanted {
  readonly text: string;
  /** Their names, if it gives them outright. */
  readonly names?: readonly string[];
  readonly registry?: string;
  test(image: string): boolean;
}

/** The entries run in order, and each sees what the earlier ones wrote. */
export function imagesStep(changes: readonly ImageChange[]): Step {
  return (run) => {
    const uses = new ImageUses(
      run,
      changes.flatMap(({ paths }) => paths),
    );
    for (const change of changes) {
      const wanted = wantedBy(change, run);
      run.report.explain?.(1, 'plain', `${change.at()}: ${showText(wanted.text)}`);
      const candidates = new Set(
        [...(wanted.names ?? uses.byName.keys())].flatMap((name) => uses.byName.get(name) ?? []),
      );
      const matched = [...candidates].filter(
        (use) => (use.foundAs !== 'path' || isListed(use, change)) && wanted.test(uses.imageAt(use)),
      );
      const read = readerOf(change, run);
      const newRegistry = change.newRegistry && matched[0] && read(matched[0].resource).newRegistry;
      // Without a host, the images would be pulled from a stranger's account on Docker Hub.
      if (newRegistry && !isPlaceholder(newRegistry.text)) checkedRegistry(newRegistry.text, change.at);
      for (const use of matched) changeImage(use, change, wanted, read(use.resource), uses, run);
      if (!change.allowEmpty) warnOfMisses(change, wanted, matched.length, uses, run);
    }
  };
}

function wantedBy({ name, registry, at }: ImageChange, run: Run): Wanted {
  const textOf = (from: string | Template, label: string): string =>
    typeof from === 'string' ? from : run.sources.readText(from, { at, label })!.text;
  if (!name) {
    const text = checkedRegistry(textOf(registry!, 'registry'), at);
    return { text, registry: text, test: (image) => pathIn(text, splitImage(image).name) !== undefined };
  }
  // A value stays text, so a name that reads one is no regex.
  const pattern = 'pieces' in name ? exactly(textOf(name, 'name')) : name;
  return {
    text: pattern.text,
    names: pattern.literals?.map((literal) => splitImage(literal).name),
    test(image) {
      const { name: bare, tag, digest } = splitImage(image);
      return [bare, bare + tag, bare + digest, image].some((text) => pattern.test(text));
    },
  };
}

function checkedRegistry(text: string, at: Target['at']): string {
  const registry = registryOf(text);
  if (registry) return registry;
  throw fail(`${showValue(text)} is no registry: write a host, such as docker.io, and perhaps a path`, { at });
}

function isListed({ paths }: Use, change: ImageChange): boolean {
  return change.paths.some(({ text }) => paths?.has(text));
}

function hasBeside({ holder }: Use, ...keys: string[]): boolean {
  return keys.some((key) => (child(holder, key) ?? '') !== '');
}

/** Outside a container, a bare word may as well name a machine's disk or a logo, and a flag's value anything. */
function isSurelyImage(use: Use, image: string, change: ImageChange): boolean {
  if (use.foundAs === 'container' || (isListed(use, change) && use.start === 0)) return true;
  const { name, tag, digest } = splitImage(image);
  if (!isValidImage(image)) return false;
  if (startsWithHost(name)) return true;
  return use.foundAs === 'field' && (tag + digest !== '' || hasBeside(use, 'tag', 'imageTag'));
}

/** A part that the resource gives in a field of its own would be there twice. */
function partGivenApart(use: Use, image: string, parts: NewParts): string | undefined {
  const { name, tag, digest } = splitImage(image);
  if ((parts.newTag || parts.digest) && tag + digest === '' && hasBeside(use, 'tag', 'imageTag')) return 'tag';
  const gainsHost = parts.newRegistry || startsWithHost(parts.newName?.text ?? '');
  return gainsHost && !startsWithHost(name) && hasBeside(use, 'registry') ? 'registry' : undefined;
}

function changeImage(use: Use, change: ImageChange, wanted: Wanted, parts: NewParts, uses: ImageUses, run: Run): void {
  const { report } = run;
  const image = uses.imageAt(use);
  const warn = (text: string): void =>
    report.add('warning', text, {
      at: change.at,
      resource: run.versionOf(use.resource),
      field: placeAt(use.route).path,
    });
  report.explain?.(2, 'plain', describeResource(run.versionOf(use.resource)!));
  if (!wanted.names && !isSurelyImage(use, image, change)) {
    return report.explain?.(3, 'skip', `${showValue(image)} may be no image; fieldPaths says that it is one`);
  }
  const apart = isListed(use, change) ? undefined : partGivenApart(use, image, parts);
  if (apart) return warn(`it is left as it is, as its ${apart} is in a field beside it; write that with a replacement`);
  const { newRegistry } = parts;
  const newName = newRegistry && {
    ...newRegistry,
    text: newRegistry.text + pathIn(wanted.registry!, splitImage(image).name),
  };
  run.edit(use.resource, change, (editor) => writeImage(editor, use, newName ? { newName } : parts));
  if (newName || parts.newName) uses.file(use);
  if (!isValidImage(uses.imageAt(use))) warn(`${showValue(uses.imageAt(use))} is not a valid image`);
}

function warnOfMisses(
  change: ImageChange,
  { text, registry }: Wanted,
  matches: number,
  uses: ImageUses,
  { report }: Run,
): void {
  const { at, paths } = change;
  for (const path of paths.filter((each) => !uses.reachedPaths.has(each.text))) {
    report.add('warning', 'this reaches no text in any resource', { at, field: path.text });
  }
  if (matches > 0) return;
  const missing = registry
    ? `no image is from the registry ${showValue(text)}`
    : `no container has the image ${showValue(text)}${didYouMean(text, uses.byName.keys())}`;
  report.add('warning', missing, { at });
}

/** A part that is empty or absent is left as it is. */
function readerOf(change: ImageChange, run: Run): (self: Resource) => NewParts {
  const read = (part: Part, self?: Resource): [Part, Given | undefined] => {
    const from = change[part];
    const given =
      typeof from === 'object'
        ? run.sources.readText(from, { at: change.at, label: part, self, mayBeEmpty: part === 'tagSuffix' })
        : { text: from ?? '' };
    if (!given?.text) return [part, undefined];
    return [part, part === 'newRegistry' ? { ...given, text: given.text.replace(/\/$/, '') } : given];
  };
  const own = PARTS.filter((part) => typeof change[part] === 'object' && usesSelf(change[part]));
  const shared: NewParts = Object.fromEntries(PARTS.filter((part) => !own.includes(part)).map((part) => read(part)));
  return (self) =>
    own.length === 0
      ? shared
      : { ...shared, ...Object.fromEntries(own.map((part) => read(part, run.versionOf(self)))) };
}
