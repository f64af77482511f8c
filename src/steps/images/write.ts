// Writes the new parts of one image, and leaves the others as they are spelled.
import type { ResourceEditor } from '../../edit/editor.js';
import type { Carried } from '../../edit/target.js';
import { Refusal } from '../../edit/refusal.js';
import type { Splice } from '../../yaml/splice.js';
import { splitImage } from './image.js';
import type { Use } from './uses.js';

export type Given = Carried & { readonly text: string };
export type NewParts = Partial<Record<'newName' | 'newTag' | 'digest' | 'tagSuffix' | 'newRegistry', Given>>;

export function writeImage(editor: ResourceEditor, { route, start }: Use, parts: NewParts): void {
  editor.at(route, (field) => {
    for (const given of Object.values(parts)) editor.noteWritten(given, field.place);
    field.editText((text) => splicesFor(text, start, parts));
  });
}

function splicesFor(text: string, start: number, { newName, newTag, digest, tagSuffix }: NewParts): Splice[] {
  const old = splitImage(text.slice(start));
  const nameEnd = start + old.name.length;
  const splices: Splice[] = [];
  if (newName) {
    if (/\$\{?\d/.test(newName.text)) {
      throw new Refusal(
        'newName cannot use the groups of name; to move images, use registry and newRegistry',
        newName.text,
      );
    }
    splices.push({ start, end: nameEnd, text: newName.text });
  }
  if (tagSuffix) {
    if (old.tag === '') throw new Refusal('tagSuffix has no tag to add to', text);
    splices.push({ start: nameEnd + old.tag.length, end: text.length, text: tagSuffix.text });
  } else if (newTag || digest) {
    const version = (newTag ? `:${newTag.text}` : '') + (digest ? `@${digest.text}` : '');
    splices.push({ start: nameEnd, end: text.length, text: version });
  }
  return splices;
}
