// Changes the name, tag or digest of the containers' images.
import type { Carried, Target } from '../../edit/journal.js';
import { Refusal } from '../../edit/refusal.js';
import { isCrd } from '../../kubernetes/kinds.js';
import { describeResource } from '../../report/report.js';
import { didYouMean, showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import type { IdPattern } from '../../select/id-pattern.js';
import { mayHaveText } from '../../resource/strings.js';
import { usesSelf, type Source, type Template } from '../../sources/source.js';
import { textOf, type Path } from '../../yaml/value.js';
import type { Run, Step } from '../step.js';
import { imageFields, isValidImage, splitImage, type Image } from './image.js';

type Part = 'newName' | 'newTag' | 'digest' | 'tagSuffix';
type Given = Carried & { readonly text: string };

export interface ImageChange extends Target, Partial<Record<Part, string | Source | Template>> {
  readonly name: IdPattern;
}

interface Use {
  readonly resource: Resource;
  readonly path: Path;
}

/** The entries run in order, and each sees what the earlier ones wrote. */
export function imagesStep(changes: readonly ImageChange[]): Step {
  return (run) => {
    const uses = new Map<string, Use[]>();
    const imageAt = ({ resource, path }: Use): string => textOf(run.versionOf(resource)!.read(path));
    const file = (use: Use): void => {
      const { name } = splitImage(imageAt(use));
      (uses.get(name) ?? uses.set(name, []).get(name)!).push(use);
    };
    for (const resource of run.chosenBy({ reject: [] })) {
      if (isCrd(resource.id) || !mayHaveText(resource, (text) => text === 'image')) continue;
      for (const path of imageFields(resource.object)) file({ resource, path });
    }
    for (const change of changes) {
      run.report.explain?.(1, 'plain', `${change.at()}: ${change.name.text}`);
      const names = new Set(change.name.literals?.map((literal) => splitImage(literal).name) ?? uses.keys());
      const matched = new Set(
        [...names]
          .flatMap((name) => uses.get(name) ?? [])
          .filter((use) => matches(change.name, splitImage(imageAt(use)))),
      );
      const read = readerOf(change, run);
      for (const use of matched) {
        run.report.explain?.(2, 'plain', describeResource(run.versionOf(use.resource)!));
        apply(change, use, (part) => read(part, use.resource), run);
        if (change.newName) file(use);
        if (!isValidImage(imageAt(use))) {
          run.report.add('warning', `${showValue(imageAt(use))} is not a valid image`, {
            at: change.at,
            resource: run.versionOf(use.resource),
            field: use.path,
          });
        }
      }
      if (matched.size === 0) {
        run.report.add(
          'warning',
          `no container has the image ${JSON.stringify(change.name.text)}${didYouMean(change.name.text, uses.keys())}`,
          { at: change.at },
        );
      }
    }
  };
}

function matches(pattern: IdPattern, { name, tag, digest }: Image): boolean {
  return [name, name + tag, name + digest, name + tag + digest].some((text) => pattern.test(text));
}

/** A part that is empty or absent is left as it is. */
function readerOf(change: ImageChange, run: Run): (part: Part, self: Resource) => Given | undefined {
  const read = (part: Part, self?: Resource): Given | undefined => {
    const from = change[part];
    const given =
      typeof from === 'object'
        ? run.sources.readText(from, { at: change.at, label: part, self, mayBeEmpty: part === 'tagSuffix' })
        : { text: from ?? '' };
    return given?.text ? given : undefined;
  };
  const parts = (['newName', 'newTag', 'digest', 'tagSuffix'] as const).filter(
    (part) => typeof change[part] !== 'object' || !usesSelf(change[part]),
  );
  const shared = new Map(parts.map((part) => [part, read(part)]));
  return (part, self) => (shared.has(part) ? shared.get(part) : read(part, run.versionOf(self)));
}

/** The tag goes first, while the entry still finds the image by its name. */
function apply(change: ImageChange, { resource, path }: Use, read: (part: Part) => Given | undefined, run: Run): void {
  const [name, tag, digest, suffix] = [read('newName'), read('newTag'), read('digest'), read('tagSuffix')];
  run.edit(resource, change, (editor) => {
    if (tag || digest || suffix) {
      editor.at(path, (field) => {
        for (const given of [tag, digest, suffix]) editor.noteWritten(given, field.place);
        const mayBeAbsent = [tag, digest, suffix].some((given) => given?.mayBeAbsent);
        (mayBeAbsent ? field.asChosenByValue() : field).editText((text) => {
          const old = splitImage(text);
          if (suffix && old.tag === '') throw new Refusal('tagSuffix has no tag to add to', text);
          const start = old.name.length + (suffix ? old.tag.length : 0);
          return [
            {
              start,
              end: text.length,
              text: suffix?.text ?? (tag ? `:${tag.text}` : '') + (digest ? `@${digest.text}` : ''),
            },
          ];
        });
      });
    }
    if (name) {
      editor.at(path, (field) => {
        editor.noteWritten(name, field.place);
        if (/\$\{?\d/.test(name.text)) {
          throw new Refusal('newName cannot use the groups of name; use a replacement with a pattern', name.text);
        }
        const stillMatches = change.name.test(name.text) && !name.mayBeAbsent;
        (stillMatches ? field : field.asChosenByValue()).editText((text) => [
          { start: 0, end: splitImage(text).name.length, text: name.text },
        ]);
      });
    }
  });
}
