import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withRenamedKey } from '../dev/testing/random-edit.js';
import { forSeeds } from '../dev/testing/random.js';
import { StyledYaml } from '../dev/testing/styled-yaml.js';
import { Embedded } from './embedded.js';
import { fromPlain, toPlain } from './plain.js';
import { getIn, isMapping, setIn, withItems } from './value.js';

function edit(text, ...changes) {
  const embedded = new Embedded(text);
  return embedded.withDocuments([changes.reduce((value, change) => change(value), embedded.documents[0])]);
}

const at = (path, change) => (root) => setIn(root, path, change(getIn(root, path)));
const set = (path, value) => at(path, () => value);
const remove = (...path) => set(path, undefined);
const insert = (path, index, ...items) => at(path, (list) => withItems(list, index, 0, items));
const rename = (path, from, to) => at(path, (mapping) => withRenamedKey(mapping, from, to));
const draft = (change) => (root) => {
  const plain = toPlain(root);
  change(plain);
  return fromPlain(plain, root);
};

const LIST = 'a:\n# first\n- x # one\n# second\n- x # two\n- z # three\n';
const FLOW = 'a: [\n  # first\n  x, # one\n  z # two\n]\n';
const NAMED = 'a:\n- name: p # one\n  v: 1.10\n- name: q # two\n  v: 2.20\n';

// prettier-ignore
const EXACT = [
  ['the first of two equal items', LIST, [remove('a', 0)], 'a:\n# second\n- x # two\n- z # three\n'],
  ['the second of two equal items', LIST, [remove('a', 1)], 'a:\n# first\n- x # one\n- z # three\n'],
  ['new items', LIST, [insert(['a'], 1, 'w'), insert(['a'], 0, 'v')], 'a:\n- v\n# first\n- x # one\n- w\n# second\n- x # two\n- z # three\n'],
  ['an item removed and put back', LIST, [remove('a', 2), insert(['a'], 2, 'z')], LIST],
  ['a list with no lineage', LIST, [set(['a'], ['x', 'z'])], 'a:\n# first\n- x # one\n# second\n- z # two\n'],
  ['a new item for the only one', 'a:\n# first\n- x # one\n', [remove('a', 0), insert(['a'], 0, 'z')], 'a:\n- z\n'],
  ['the only key', 'a: # why\n  # loose\n\n  # own\n  b: 1\nc: 2\n', [remove('a', 'b')], 'a: {} # why\n  # loose\n\nc: 2\n'],
  ['a key beside a dash', '- a: 1 # one\n  # about b\n  b: 2\n', [remove(0, 'a')], '- # about b\n  b: 2\n'],
  ['the first key of a text', '# about a\na: 1\n# about b\nb: 2\n', [remove('a')], '# about b\nb: 2\n'],
  ['a key below a block that looks like a comment', 'a: |\n  # text\nb: 1\nc: 2\n', [remove('b')], 'a: |\n  # text\nc: 2\n'],
  ['a key below the end of a comment', 'a: 1 # one\n     # more\nb: 1\n', [remove('b')], 'a: 1 # one\n     # more\n'],
  ['the first in brackets', FLOW, [remove('a', 0)], 'a: [\n  z # two\n]\n'],
  ['the last in brackets', FLOW, [remove('a', 1)], 'a: [\n  # first\n  x # one\n]\n'],
  ['a new last in brackets', FLOW, [insert(['a'], 2, 'w')], 'a: [\n  # first\n  x, # one\n  z, # two\n  w\n]\n'],
  ['items on one line', 'a: [p, q, r, s] # why\n', [remove('a', 3), remove('a', 1)], 'a: [p, r] # why\n'],
  ['a renamed key', '# about\n"a":   1.10 # one\nb: 2\n', [rename([], 'a', 'c')], '# about\n"c":   1.10 # one\nb: 2\n'],
  ['swapped keys', '{a: 1, b: 2}', [rename([], 'a', 'c'), rename([], 'b', 'a'), rename([], 'c', 'b')], '{b: 1, a: 2}'],
  ['a new key with the name of a renamed one', 'a: 1 # one\n', [rename([], 'a', 'b'), set(['a'], 1)], 'b: 1 # one\na: 1\n'],
  ['a renamed key in JSON', '{"a": 1.0, "b": 2}', [rename([], 'a', '80'), set(['b'], 3)], '{"80": 1.0, "b": 3}'],
  ['a renamed number', '80: a\nb: c\n', [rename([], '80', '90'), rename([], 'b', '70')], '90: a\n"70": c\n'],
  ['a draft without a scalar', LIST, [draft((o) => o.a.splice(0, 2))], 'a:\n- z # three\n'],
  ['a draft with a scalar set', LIST, [draft((o) => (o.a[2] = 'w'))], LIST.replace('z', 'w')],
  ['a draft without an object', NAMED, [draft((o) => (o.a = o.a.slice(1))[0].name = 'r')], 'a:\n- name: r # two\n  v: 2.20\n'],
  ['a draft with a copied object', NAMED, [draft((o) => (o.a = [{ ...o.a[1], w: 1 }]))], 'a:\n- name: q # two\n  v: 2.20\n  w: 1\n'],
  ['a draft in another order', NAMED, [draft((o) => o.a.reverse().forEach((each) => (each.w = 1)))], 'a:\n- name: q # two\n  v: 2.20\n  w: 1\n- name: p # one\n  v: 1.10\n  w: 1\n'],
  ['a draft with scalars in another order', LIST, [draft((o) => o.a.unshift(o.a.pop()))], 'a:\n- z # three\n# first\n- x # one\n# second\n- x # two\n'],
  ['a draft of an edited list', LIST, [remove('a', 0), draft((o) => o.a.pop())], 'a:\n# second\n- x # two\n'],
];
for (const [name, text, changes, expected] of EXACT) test(name, () => assert.is(edit(text, ...changes), expected));

test('after any edits to a commented list or map, each entry that stays has its own comments and text', () => {
  forSeeds(1500, (random) => {
    const [isMap, isFlow] = [random.chance(0.5), random.chance(0.4)];
    let made = 0;
    const entry = (read) => ({
      key: `k${made++}`,
      value: read ? random.pick(['p', 'q']) : `new${made}`,
      above: read && random.chance(0.5) ? `  # above ${made}\n` : '',
      beside: read && random.chance(0.5) ? ` # beside ${made}` : '',
    });
    const entries = random.some(2, 5, () => entry(true));
    const written = () => {
      const lines = entries.map(({ key, value, above, beside }, index) => {
        const lead = isMap ? `${key}: ` : isFlow ? '' : '- ';
        return `${above}  ${lead}${value}${isFlow && index < entries.length - 1 ? ',' : ''}${beside}\n`;
      });
      const [open, close] = isMap ? '{}' : '[]';
      return isFlow ? `a: ${open}\n${lines.join('')}${close}\n` : `a:\n${lines.join('')}`;
    };
    const text = written();
    const staying = random.pick(entries);
    const changes = random.some(1, 4, () => {
      const index = random.below(entries.length);
      const { key } = entries[index];
      if (entries[index] !== staying && random.chance(0.5)) {
        entries.splice(index, 1);
        return remove('a', isMap ? key : index);
      }
      const added = entry(false);
      if (isMap && random.chance(0.5)) return rename(['a'], key, (entries[index].key = added.key));
      const place = isMap ? entries.length : index + random.below(2);
      entries.splice(place, 0, added);
      return isMap ? set(['a', added.key], added.value) : insert(['a'], place, added.value);
    });
    assert.is(edit(text, ...changes), written(), text);
  });
});

test('removing a map that was added gives back the original bytes', () => {
  forSeeds(1500, (random) => {
    const text = new StyledYaml(random).document();
    // An alias of a changed anchor is written out, and a map that merges others may be written anew.
    if (/\*|pair:/.test(text)) return;
    const [root] = new Embedded(text).documents;
    const holders = Object.keys(root).filter((key) => isMapping(root[key]) && Object.keys(root[key]).length > 0);
    const path = [...random.pick([[], ...holders.map((key) => [key])]), 'annotations'];
    const added = edit(text, set(path, { history: random.pick(['{"a":1}', 'one\ntwo\n']) }));
    assert.is(edit(added, remove(...path)), text, added);
  });
});

test('a map that was filled and emptied is as it was', () => {
  const text = 'annotations: {} # why\nb: 1\n';
  assert.is(edit(edit(text, set(['annotations', 'a'], 'x')), remove('annotations', 'a')), text);
});

test.run();
