import { isCollection, textOf, type Value } from './value.js';

export interface Size {
  /** Roughly how many the value takes as YAML. */
  readonly characters: number;
  readonly depth: number;
}

/** An entry costs its punctuation, its indentation and the memory that it is kept in. */
const ENTRY_CHARACTERS = 32;

export function measure(value: Value): Size {
  if (!isCollection(value)) return { characters: textOf(value).length, depth: 0 };
  let characters = 0;
  let depth = 0;
  for (const [key, item] of Object.entries(value)) {
    const inner = measure(item);
    characters += ENTRY_CHARACTERS + key.length + inner.characters;
    depth = Math.max(depth, inner.depth + 1);
  }
  return { characters, depth };
}
