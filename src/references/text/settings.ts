// Tells whether a word in a text is the whole value of a variable, a flag or a config line, and what its key says.
// Each pattern looks only a bounded way from the word, so the work is linear in the words of one text.

export interface Setting {
  readonly key: string;
  /**
   * An `assignment` is a variable, a flag, `key=value` or `key: value`. A `directive` is a line `key value`, which prose
   * and scripts often look like. A `matcher` is PromQL's, and a `field` is the resource's own.
   */
  readonly form: 'assignment' | 'directive' | 'matcher' | 'field';
}

const KEY = String.raw`([A-Za-z_][-\w./]{0,99})`;
const QUOTE = String.raw`\\?["']`;
const SPACE = String.raw`[ \t]{0,99}`;
const LINE_START = String.raw`(?:^|[\n{,;])${SPACE}(?:- )?`;
const WORD_START = String.raw`(?:^|[\s;,&?="'({])-{0,2}`;

const EARLIER_ITEMS = /(?<=((?:[^\s,;="'[{]{1,253}, ?){0,64}))/y;
const ENDS_LINE = /,|\\?["']|[ \t]*(?:[;}\]#\r\n]|<\/|$)/y;
const ENDS_WORD = /[\s,;&)}`]|\\?["']|$/y;
const ENDS_TEXT = /,|\s*$/y;

function form(name: Setting['form'], before: string, after: RegExp): readonly [Setting['form'], RegExp, RegExp] {
  return [name, new RegExp(`(?<=${before})`, 'y'), after];
}

/** The first whose start fits decides. */
const FORMS = [
  form('matcher', String.raw`[{,]\s{0,99}${KEY}(?:=~?|![=~])${QUOTE}`, /\\?["']/y),
  // ${DB_HOST:-db} in a shell, and ${db.host:db} in Spring.
  form('assignment', String.raw`\$\{${KEY}:[-=]?`, /[,}]/y),
  form('assignment', String.raw`name: ${KEY}\s{1,99}value: (?:${QUOTE})?`, ENDS_LINE),
  form('assignment', `${WORD_START}${KEY}=`, ENDS_WORD),
  form('assignment', `${WORD_START}${KEY}(?:${QUOTE})?${SPACE}=>?${SPACE}(?:${QUOTE})?`, ENDS_LINE),
  form('assignment', `${LINE_START}(?:${QUOTE})?${KEY}(?:${QUOTE})?${SPACE}:(?:${SPACE}${QUOTE}| ${SPACE})`, ENDS_LINE),
  form('assignment', String.raw`(?:^|\s)--?${KEY} ${SPACE}${QUOTE}`, ENDS_LINE),
  form('assignment', String.raw`(?:^|\s)--?${KEY} ${SPACE}`, ENDS_WORD),
  form('assignment', `<${KEY}>`, ENDS_LINE),
  form('directive', String.raw`\b(nslookup|(?<=getent )hosts) `, ENDS_WORD),
  form('directive', String.raw`${LINE_START}${KEY}[ \t]${SPACE}(?:${QUOTE})?`, ENDS_LINE),
  form('assignment', String.raw`${KEY}(?:${QUOTE})?${SPACE}[:=]${SPACE}\[[^[\]{}]{0,500}`, ENDS_LINE),
  form('assignment', String.raw`${KEY}:\r?\n(?:${SPACE}- [^\n]{0,253}\n){0,16}${SPACE}- (?:${QUOTE})?`, ENDS_LINE),
];

/** A sticky pattern's match at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** An item of a list with commas counts as a whole value. `outer` is the setting that the whole text is the value of. */
export function settingAt(text: string, start: number, end: number, outer: Setting | undefined): Setting | undefined {
  const valueStart = start - matchAt(EARLIER_ITEMS, text, start)![1]!.length;
  if (valueStart === 0) return matchAt(ENDS_TEXT, text, end) ? outer : undefined;
  for (const [name, before, after] of FORMS) {
    const key = matchAt(before, text, valueStart)?.[1];
    if (key !== undefined) return matchAt(after, text, end) ? { key, form: name } : undefined;
  }
  return undefined;
}

const ADDRESS_KEY = /(?:host(?:name)?|addr(?:ess)?|server|endpoint|ur[il])$/i;
/** These only end in the same letters. A virtual host is a name within a server. */
const NO_ADDRESS_KEY = /(?:(?:^|[^a-z])(?:v|g|local)host|virtual.?host|observer)$/i;

export function isAddressKey(key: string): boolean {
  return ADDRESS_KEY.test(key) && !NO_ADDRESS_KEY.test(key);
}

/** Its value is a host. */
export function isAddress(setting: Setting | undefined): boolean {
  return (setting?.form === 'assignment' || setting?.form === 'directive') && isAddressKey(setting.key);
}

/** Its value is a namespace. `-n` is kubectl's. */
export function isNamespaceSetting(setting: Setting | undefined): boolean {
  return setting !== undefined && /namespaces?$|^n$/i.test(setting.key);
}
