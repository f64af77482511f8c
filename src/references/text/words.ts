// The words of a text. A word may be a whole host, with dots and variables in it.

/** These end a host, as in `http://api$request_uri`. */
const NGINX_PATH = String.raw`(?:request_uri|uri|is_args)\b`;
/** As Kubernetes, shells and templates write one, or a range such as MinIO's `{0...3}`. A default is no part of it. */
export const VARIABLE = String.raw`\$\((?:\w+|cat [\w./]{1,99}\/namespace)\)|\$\{(?:env:)?[\w.#*-]+\}|\$(?!${NGINX_PATH})\w+|\$\(\([^()]{1,40}\)\)|\{\{-? *[\w.]+ *-?\}\}|\{\d+\.\.\.?\d+\}`;
const LABEL = String.raw`(?:[-\w]+|${VARIABLE})+`;
const WORD = new RegExp(String.raw`(?:\*\.)?${LABEL}(?:\.${LABEL})*`, 'g');
const LABELS = new RegExp(String.raw`\*|${LABEL}`, 'g');
const WHOLE_VARIABLE = new RegExp(`^(?:${VARIABLE})$`);
const POD = /^([-a-z\d]+)-(?:\d+$|[${])/;

export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The names and namespaces to look for. */
export interface Names {
  /** Whether a resource or a namespace has left or taken this name. */
  has(name: string): boolean;
  /** Whether the input has anything in this namespace, renamed or not. */
  isNamespace(name: string): boolean;
}

export function isVariable(label: string): boolean {
  return WHOLE_VARIABLE.test(label);
}

/** The StatefulSet that a pod such as `db-0` or `db-$i` belongs to. */
export function statefulSetOf(pod: string): string | undefined {
  return pod.includes('-') ? POD.exec(pod)?.[1] : undefined;
}

/** The parts between its dots. */
export function labelsOf({ text, start }: Word): Word[] {
  return Array.from(text.matchAll(LABELS), ({ 0: label, index }) => ({
    text: label,
    start: start + index,
    end: start + index + label.length,
  }));
}

function holdsName(word: string, names: Names): boolean {
  if (names.has(word)) return true;
  if (word.includes('.')) return word.includes('.svc') || word.split('.').some((label) => holdsName(label, names));
  const set = statefulSetOf(word);
  return set !== undefined && names.has(set);
}

/** The whole words that hold one of the names, or are a Service's full DNS name. */
export function wordsWithNames(text: string, names: Names): Word[] {
  const found: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const isDefault = text[match.index] === '-' && text[match.index - 1] === ':';
    const word = isDefault ? match[0].slice(1) : match[0];
    if (!holdsName(word, names)) continue;
    const end = WORD.lastIndex;
    const start = end - word.length;
    const touchesPlaceholder = /[)}]/.test(text[start - 1] ?? '') || /^(?:\$[({]|\{\{)/.test(text.slice(end, end + 2));
    if (!touchesPlaceholder || word.includes('.svc')) found.push({ text: word, start, end });
  }
  return found;
}
