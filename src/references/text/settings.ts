// Tells whether a word in a text is the whole value of a variable, a flag or a config line, and what its key says.
// Each pattern looks only a bounded way from the word, so the work is linear in the words of one text.
import { ListStarts, matchAt } from './look-around.js';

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
/** In `get(url=api)`, the value is a program's variable. */
const WORD_START = String.raw`(?:^|[\s;,&?="'{]|(?<!\w)\()-{0,2}`;

const COMMA_ITEM = /(?<=([^\s,;="'[{]{1,253}, ?))/y;
const FLOW_ITEM = /(?<=([^[\]{},]{0,253},[^[\]{},]{0,99}))/y;
const BLOCK_ITEM = new RegExp(String.raw`(?<=- ([^\n]{0,253}\n${SPACE}- (?:${QUOTE})?))`, 'y');
const ENDS_LINE = /,|\\?["']|[ \t]*(?:[;}\]#\r\n]|<\/|$)/y;
const ENDS_WORD = /[\s,;&)}`]|\\?["']|$/y;
const ENDS_TEXT = /,|\s*$/y;

interface Syntax {
  readonly form: Setting['form'];
  /** What stands before the value. It captures the key. */
  readonly before: RegExp;
  readonly after: RegExp;
  /** The kind of list whose items each count as the whole value. */
  readonly list: 'comma' | 'flow' | 'block';
}

function syntax(form: Setting['form'], before: string, after: RegExp, list: Syntax['list'] = 'comma'): Syntax {
  return { form, before: new RegExp(`(?<=${before})`, 'y'), after, list };
}

/** The first whose start fits decides. */
const SYNTAXES = [
  // up{host="db"}
  syntax('matcher', String.raw`[{,]\s{0,99}${KEY}(?:=~?|![=~])${QUOTE}`, /\\?["']/y),
  // ${DB_HOST:-db} in a shell, and ${db.host:db} in Spring
  syntax('assignment', String.raw`\$\{${KEY}:[-=]?`, /[,}]/y),
  // An item of `env` in an embedded manifest
  syntax('assignment', String.raw`name: ["']?${KEY}["']?\s{1,99}value: (?:${QUOTE})?`, ENDS_LINE),
  // host=db
  syntax('assignment', `${WORD_START}${KEY}=`, ENDS_WORD),
  // host = "db", and 'host' => 'db'
  syntax('assignment', `${WORD_START}${KEY}(?:${QUOTE})?${SPACE}=>?${SPACE}${QUOTE}`, ENDS_LINE),
  // host = db, but not a program's `let host = db`
  syntax('assignment', `${LINE_START}${KEY}${SPACE}=${SPACE}`, ENDS_LINE),
  // host: db, and "host":"db"
  syntax(
    'assignment',
    `${LINE_START}(?:${QUOTE})?${KEY}(?:${QUOTE})?${SPACE}:(?:${SPACE}${QUOTE}| ${SPACE})`,
    ENDS_LINE,
  ),
  // --host "db", and --host db
  syntax('assignment', String.raw`(?:^|\s)--?${KEY} ${SPACE}${QUOTE}`, ENDS_LINE),
  syntax('assignment', String.raw`(?:^|\s)--?${KEY} ${SPACE}`, ENDS_WORD),
  // <host>db</host>
  syntax('assignment', `<${KEY}>`, ENDS_LINE),
  // nslookup db, and a line `Host db`
  syntax('directive', String.raw`\b(nslookup|(?<=getent )hosts) `, ENDS_WORD),
  syntax('directive', String.raw`${LINE_START}${KEY}[ \t]${SPACE}(?:${QUOTE})?`, ENDS_LINE),
  // hosts: [db], and the same list with dashes
  syntax('assignment', String.raw`${KEY}(?:${QUOTE})?${SPACE}[:=]${SPACE}\[[^[\]{}]{0,99}`, ENDS_LINE, 'flow'),
  syntax('assignment', String.raw`${KEY}:\r?\n${SPACE}- (?:${QUOTE})?`, ENDS_LINE, 'block'),
];

/** The settings of one text. */
export class Settings {
  private readonly lists: Record<Syntax['list'], ListStarts>;

  /** `outer` is the setting that the whole text is the value of. */
  constructor(
    private readonly text: string,
    private readonly outer: Setting | undefined,
  ) {
    this.lists = {
      comma: new ListStarts(text, COMMA_ITEM),
      flow: new ListStarts(text, FLOW_ITEM),
      block: new ListStarts(text, BLOCK_ITEM),
    };
  }

  /** The setting that this range is the whole value of. */
  at(start: number, end: number): Setting | undefined {
    const { text, lists } = this;
    const valueStart = lists.comma.of(start);
    if (valueStart === 0) return matchAt(ENDS_TEXT, text, end) ? this.outer : undefined;
    for (const { form, before, after, list } of SYNTAXES) {
      const key = matchAt(before, text, list === 'comma' ? valueStart : lists[list].of(valueStart))?.[1];
      if (key !== undefined) return matchAt(after, text, end) ? { key, form } : undefined;
    }
    return undefined;
  }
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
