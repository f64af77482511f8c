import { parse as parseDotenv } from 'dotenv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, objectsIn, program, succeeded } from '../../../dev/testing/command.js';
import { runText } from '../../../dev/testing/in-process.js';
import { forSeeds } from '../../../dev/testing/random.js';

const PIECES = [
  'a',
  'b c',
  ' ',
  '=',
  ':',
  '#',
  ';',
  '!',
  '\\',
  '\\n',
  '"',
  "'",
  '$HOME',
  '`',
  '\n',
  'é',
  '😀',
  '[x]',
  '1.10',
];

/** As the manual of java.util.Properties describes it, a character at a time. */
function readProperties(text) {
  const values = {};
  const lines = text.split(/\r\n|\n/).map((line) => line.replace(/^[ \t]+/, ''));
  while (lines.length > 0) {
    let line = lines.shift();
    if (line === '' || '#!'.includes(line[0])) continue;
    while (/\\*$/.exec(line)[0].length % 2 === 1) line = line.slice(0, -1) + lines.shift();
    const parts = ['', ''];
    let state = 'key';
    for (let index = 0; index < line.length; index++) {
      let character = line[index];
      if (character === '\\') {
        character = line[++index];
        if (character === 'u') character = String.fromCharCode(parseInt(line.slice(index + 1, (index += 4) + 1), 16));
        else character = { n: '\n', t: '\t', r: '\r' }[character] ?? character;
      } else if (state !== 'value' && character === ' ') {
        if (state === 'key') state = 'gap';
        continue;
      } else if ((state === 'key' || state === 'gap') && '=:'.includes(character)) {
        state = 'separated';
        continue;
      }
      if (state !== 'key') state = 'value';
      parts[state === 'key' ? 0 : 1] += character;
    }
    values[parts[0]] = parts[1];
  }
  return values;
}

function readWithShell(text) {
  const script = 'set -a; . ./a.env; for name in ${!K_@}; do printf "%s\\0%s\\0" "$name" "${!name}"; done';
  const cwd = folderWith({ 'a.env': text.replaceAll('\r\n', '\n') });
  const { stdout } = succeeded(program('bash', ['-c', script], { cwd }));
  const values = Object.fromEntries(Array.from(stdout.matchAll(/([^\0]*)\0([^\0]*)\0/g), (pair) => pair.slice(1)));
  assert.equal(parseDotenv(text), values, text);
  return values;
}

/** git gives backslashes and quotes within a value a meaning that other readers do not. */
function readWithGit(text) {
  const cwd = folderWith({ 'a.ini': text });
  const { stdout } = succeeded(program('git', ['config', '--file=a.ini', '--list', '--null'], { cwd }));
  return Object.fromEntries(
    stdout
      .split('\0')
      .filter(Boolean)
      .map((pair) => [pair.split('\n')[0], pair.split('\n')[1] ?? '']),
  );
}

const FORMATS = {
  properties: {
    read: readProperties,
    keys: ['a', 'a.b', 'a.b.c', 'd'],
    lines: (key) => [`${key}=old`, `  ${key} : old `, `${key} old`, key, `${key}=o\\\n  ld`, `${key} = \\u00e9`],
    pieces: PIECES,
  },
  env: {
    read: readWithShell,
    keys: ['K_A', 'K_B', 'K_C', 'K_D'],
    lines: (key) => [`${key}=old`, `export ${key}="old" # note`, `${key}='o\nld'`, `${key}=`, `${key}= # note`],
    pieces: PIECES,
  },
  ini: {
    read: readWithGit,
    keys: ['one.a', 'one.b', 'two.a', 'three.c'],
    lines: (path) => {
      const [section, key] = path.split('.');
      return [`${key} = old`, `\t${key}="old" ; note`, key, `${key} = ; note`].map((line) => `[${section}]\n${line}`);
    },
    pieces: PIECES.filter((piece) => !/["\\]/.test(piece)),
  },
};

for (const [format, { read, keys, lines, pieces }] of Object.entries(FORMATS)) {
  test(`another reader of .${format} finds just the values that were written, or they are refused`, () => {
    const tally = { written: 0, refused: 0 };
    forSeeds(60, (random) => {
      const present = keys.filter(() => random.chance(0.7));
      const comments = present.map((_, index) => `# comment ${index}`);
      const text = (
        present
          .map((key, index) => `${comments[index]}\n${random.pick(lines(key))}`)
          .join(random.pick(['\n', '\n\n'])) + random.pick(['', '\n'])
      ).replaceAll('\n', random.pick(['\n', '\r\n']));
      const [first, second, removed] = keys.toSorted(() => random.below(3) - 1);
      const written = Object.fromEntries(
        [first, second].map((key) => [key, random.some(0, 3, () => random.pick(pieces)).join('')]),
      );
      const target = (key, options) => ({
        select: {},
        fieldPaths: [`data.[a.${format}].${key}`],
        options,
        allowEmpty: true,
      });
      const config = {
        replacements: Object.entries(written).map(([key, sourceValue]) => ({
          sourceValue,
          targets: [target(key, { create: true })],
        })),
        remove: [target(removed, { optional: true })],
      };
      const input = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { [`a.${format}`]: text } };
      const ran = runText(config, JSON.stringify(input));
      const context = JSON.stringify([text, written, ran]);
      tally[ran.text ? 'written' : 'refused']++;
      if (!ran.text) return assert.ok(format !== 'properties' && /readers of|INI file/.test(ran.messages[0]), context);
      const output = objectsIn(ran.text)[0].data[`a.${format}`];
      const expected = { ...read(text), ...written };
      delete expected[removed];
      assert.equal(read(output), expected, context);
      assert.equal(output.match(/# comment \d/g) ?? [], comments, context);
      assert.not.match(output, text.includes('\r') ? /(?<!\r)\n/ : /\r/, context);
    });
    assert.ok(tally.written > 15, JSON.stringify(tally));
  });
}

test.run();
