// Random values, and random YAML in every style that people write.
import type { Random } from './random.js';

const STRINGS = [
  'pear',
  'two words',
  '',
  ' lead',
  'trail ',
  'yes',
  'n',
  'null',
  '~',
  '1.10',
  '0644',
  '0o17',
  '0X1F',
  '1_000',
  '1e3',
  '1:30',
  '2031-05-06',
  '.inf',
  '<<',
  '=',
  'a: b',
  'a #b',
  '#c',
  '- d',
  '-',
  '---',
  '...',
  '[e]',
  '{f}',
  'g, h',
  '*i',
  '&j',
  '!k',
  '|',
  '>',
  '%l',
  '@m',
  '`n',
  '? o',
  'p?q',
  'r:',
  "it's",
  'say "hi"',
  'back\\slash',
  'one\ntwo',
  'one\ntwo\n',
  'one\n\n',
  '\nlate',
  '  indented\nlines\n',
  'one\n  two\n',
  'one\n# two\n',
  'a\n \nb',
  'a\n\t\nb',
  '\tt\nu',
  '\n',
  'cr\r\nlf',
  'tab\there',
  'é😀',
  '\u0085',
  '\u2028',
  '\u007f',
  '\u001b[0m',
  '\ufeff',
  '$& $1',
  'http://x/y?z=1',
];
const KEYS = ['a', 'b', 'c', 'd', 'name', 'x.y/z', 'two words', 'on', '8080', 'k: v', '__proto__', 'constructor'];

export function randomValue(random: Random, depth: number): unknown {
  const kind = random.below(depth > 0 ? 10 : 6);
  if (kind < 4) return random.pick(STRINGS);
  if (kind < 6) return random.pick([0, 7, -3, 1.5, true, false, null]);
  if (kind < 8) return random.some(0, 3, () => randomValue(random, depth - 1));
  return Object.fromEntries(random.some(0, 3, () => [randomKey(random), randomValue(random, depth - 1)]));
}

export function randomKey(random: Random): string {
  return random.pick(KEYS);
}

export class StyledYaml {
  private readonly anchors: { name: string; isMap: boolean }[] = [];
  private anchorsMade = 0;

  /** A `lax` text also has what kubectl reads and the YAML specification forbids. */
  constructor(
    private readonly random: Random,
    private readonly lax = false,
  ) {}

  /** A map, indented to be the value of a key of the root. */
  nestedMap(): string {
    return `  ${this.blockMap(2, 3)}`;
  }

  document(): string {
    const { random } = this;
    const body = random.chance(0.1)
      ? JSON.stringify({ root: randomValue(random, 3), last: 1 }, null, random.pick([0, 2, '\t'])).replace(
          /[\u007f-\u009f\u2028\ufeff]/g,
          '',
        )
      : this.blockMap(0, 3);
    const text =
      random.pick(['', '', '---\n', '# head\n\n', '\ufeff']) +
      body +
      random.pick(['\n', '\n', '\n', '', '\n# tail\n', '\n...\n']);
    return random.chance(0.2) ? text.replaceAll('\n', '\r\n') : text;
  }

  private comment(): string {
    return this.random.pick(['', '', '', ' # note', '   # a: [b', ' ']);
  }

  private keys(): string[] {
    const keys = this.random.some(1, 4, () => randomKey(this.random));
    return (this.lax ? keys : [...new Set(keys)]).map((key) =>
      /^(?:on|8080|k: v)$/.test(key) || this.random.chance(0.1) ? JSON.stringify(key) : key,
    );
  }

  private lines(entries: readonly string[], column: number): string {
    const indent = ' '.repeat(column);
    const gap = (entry: string): string =>
      /[|>]/.test(entry)
        ? this.random.pick(['', '', '\n'])
        : this.random.pick(['', '', '', '\n', `\n${indent}# between`, `\n${indent}      # deep`, `\n${indent}       `]);
    return entries.map((entry) => entry + gap(entry)).join(`\n${indent}`);
  }

  private blockMap(column: number, depth: number): string {
    const maps = this.anchors.filter((anchor) => anchor.isMap);
    const merge = maps.length > 0 && this.random.chance(0.3) ? [`<<: *${this.random.pick(maps).name}`] : [];
    const lead = (key: string): string => (this.random.chance(0.05) ? `? ${key}\n${' '.repeat(column)}:` : `${key}:`);
    const entries = this.keys().map((key) => lead(key) + this.blockValue(column, depth, false));
    return this.lines(entries.toSpliced(this.lax ? this.random.below(entries.length + 1) : 0, 0, ...merge), column);
  }

  private blockList(column: number, depth: number): string {
    return this.lines(
      this.random.some(1, 3, () => `-${this.blockValue(column, depth, true)}`),
      column,
    );
  }

  private anchored(isMap: boolean, make: (anchor: string) => string): string {
    if (!this.random.chance(0.2)) return make('');
    const name = `n${this.anchorsMade++}`;
    const text = make(` &${name}`);
    this.anchors.push({ name, isMap });
    return text;
  }

  private blockValue(column: number, depth: number, inList: boolean): string {
    const { random } = this;
    const inner = column + random.pick([1, 2, 2, 4]);
    const below = `\n${' '.repeat(inner)}`;
    const kind = random.below(depth > 0 ? 12 : 7);
    if (kind < 3) return (random.chance(0.1) ? this.comment() + below : ' ') + this.flow(depth, below) + this.comment();
    if (kind === 3) return this.anchored(false, (anchor) => anchor + this.comment());
    if (kind === 4) {
      return ` ${random.pick([`folded${below}plain`, `"folded \\${below}quoted\\n\\u00e9${below}text"`, `'it''s${below}folded'`])}${this.comment()}`;
    }
    if (kind < 7) {
      const body = random.some(1, 3, (index) =>
        index === 0 ? 'text here' : random.pick(['more: text', '  deeper', '# no comment', `${below}after gap`]),
      );
      return this.anchored(
        false,
        (anchor) =>
          `${anchor} ${random.pick(['|', '|-', '|+', '>', '>-'])}${this.comment()}${below}${body.join(below)}`,
      );
    }
    const isMap = kind < 10;
    const collection = (at: number): string => (isMap ? this.blockMap(at, depth - 1) : this.blockList(at, depth - 1));
    if (inList && random.chance(0.7)) return ` ${collection(column + 2)}`;
    const at = !isMap && !inList && random.chance(0.5) ? column : inner;
    return this.anchored(isMap, (anchor) => `${anchor}${this.comment()}\n${' '.repeat(at)}${collection(at)}`);
  }

  private flow(depth: number, below: string): string {
    const { random } = this;
    const kind = random.below(depth > 0 ? 8 : 5);
    if (kind === 0 && this.anchors.length > 0) return `*${random.pick(this.anchors).name}`;
    const scalar = (): string =>
      random.pick([
        'word',
        'two words',
        '12',
        '1.5',
        'true',
        'null',
        '"double"',
        '"esc\\taped"',
        "'single'",
        '!!str 5',
        '!!int "5"',
        '[]',
        '{}',
        '""',
        ...(this.lax ? [`"touched"#c${below}`, `[-, word:,#c${below}end]`, '!!binary eA==', '!own 5'] : []),
      ]);
    const entries = (): string[] =>
      kind === 5
        ? this.keys().map((key) => `${key}: ${random.chance(0.1) ? '' : this.flow(depth - 1, below)}`)
        : random.some(1, 3, () => (random.chance(0.1) ? 'pair: ' : '') + this.flow(depth - 1, below));
    const collection = (): string => {
      const [open, close] = kind === 5 ? '{}' : '[]';
      return random.chance(0.3)
        ? `${open}${below}${entries().join(`,${this.comment()}${below}`)}${random.pick(['', ','])}${below}${close}`
        : open + entries().join(', ') + close;
    };
    return this.anchored(kind === 5, (anchor) => `${anchor} ${kind < 5 ? scalar() : collection()}`.trimStart());
  }
}
