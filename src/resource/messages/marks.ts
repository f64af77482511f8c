// Secrets become known as a run goes on, so a message carries the user's text in marks until it is printed.
import { renderFlow, YAML_FLOW } from '../../yaml/render.js';
import { doubleQuoted } from '../../yaml/scalar.js';
import { isCollection, textOf, type Value } from '../../yaml/value.js';
import { HIDDEN, type Secrets } from './secrets.js';

const LONGEST_SHOWN = 120;

/** No input can spell a mark, as it cannot know this. Marks are ASCII, so quoting a message does not break them. */
const TAG = `<${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const MARK = new RegExp(`${TAG}(\\w+):([\\w-]*)>`, 'g');
const QUOTED = /"[^"<\n]*"/g;

/** A string stays one; anything else is held as flow YAML. */
type Kind = 'string' | 'flow' | 'text' | 'key' | 'suggestion';

export function mark(kind: Kind, text: string): string {
  return `${TAG}${kind}:${Buffer.from(JSON.stringify(text)).toString('base64url')}>`;
}

export function markValue(value: Value): string {
  if (typeof value === 'string') return mark('string', value);
  return mark('flow', isCollection(value) || value === null ? renderFlow(value, YAML_FLOW) : textOf(value));
}

export interface Rendering {
  readonly secrets?: Secrets;
  /** Values are not cut short. */
  readonly whole?: boolean;
}

/** A message as the user gets it. */
export function render(message: string, rendering: Rendering = {}): string {
  const guarded = message.replace(QUOTED, (quoted) => rendering.secrets?.hide(quoted) ?? quoted);
  return guarded.replace(MARK, (_, kind: Kind, encoded: string) => {
    const text = render(JSON.parse(Buffer.from(encoded, 'base64url').toString()) as string, rendering);
    const safe = rendering.secrets?.hide(text) ?? text;
    if (kind === 'text' || kind === 'key') return safe;
    // That a secret is close to what the user wrote would give it away.
    if (kind === 'suggestion') return safe === text ? `; did you mean ${doubleQuoted(text)}?` : '';
    const shown = kind === 'string' && safe !== HIDDEN ? doubleQuoted(safe) : safe;
    return shown.length > LONGEST_SHOWN && !rendering.whole ? `${shown.slice(0, LONGEST_SHOWN)}…` : shown;
  });
}
