import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { count, LIMITS } from '../yaml/limits.js';
import { readCases } from './testing/cases.js';
import { krmReplace } from './testing/command.js';
import { needsHost, PAGES, runExamples } from './testing/examples.js';

test('the examples that need no other program give what the docs show', () => {
  const examples = PAGES.flatMap((page) => runExamples(page, {}, needsHost));
  for (const { command, actual, expected } of examples) assert.fixture(actual, expected, command);
  assert.ok(examples.length >= 60);
});

test('links lead somewhere, and the README lists every page', () => {
  for (const page of [...PAGES, 'CHANGELOG.md']) {
    for (const [, target, anchor] of readFileSync(page, 'utf8').matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const file = target ? join(dirname(page), target) : page;
      assert.ok(existsSync(file), `${page}: ${target}`);
      const anchors = readFileSync(file, 'utf8')
        .match(/(?<=^#+ ).*/gm)
        ?.map((heading) =>
          heading
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
      if (anchor) assert.ok(anchors.includes(anchor), `${page}: ${target}#${anchor}`);
    }
  }
  assert.equal(
    PAGES.slice(1).filter((page) => !readFileSync('README.md', 'utf8').includes(page)),
    [],
  );
});

test('each key of a config is used in an example that is run', () => {
  const files = PAGES.flatMap((page) => readFileSync(page, 'utf8').match(/^```yaml\n# [\w./-]+\n.*?^```$/gms) ?? []);
  const used = new Set(files.join('').match(/\w+(?=:)/g));
  const unused = new Set();
  JSON.parse(krmReplace(['--schema']).stdout, (name, value) => {
    for (const key of name === 'properties' ? Object.keys(value) : []) if (!used.has(key)) unused.add(key);
    return value;
  });
  assert.equal([...unused], []);
});

test('command.md has each option of --help', () => {
  const page = readFileSync('docs/reference/command.md', 'utf8');
  const options = krmReplace(['--help']).stdout.match(/--[\w-]+/g);
  assert.equal(
    options.filter((option) => !page.includes(option)),
    [],
  );
});

test('each case that kustomize gets wrong is a listed difference', () => {
  const page = readFileSync('docs/guides/migrating.md', 'utf8');
  assert.equal(
    readCases()
      .filter(({ kustomize, title }) => kustomize && !page.includes(`/${title.split(':')[0]})`))
      .map(({ title }) => title),
    [],
  );
});

test('each limit is stated', () => {
  const { inputBytes, ...counts } = LIMITS;
  for (const figure of [`${inputBytes / 2 ** 20} MiB`, ...Object.values(counts).map(count)]) {
    assert.match(readFileSync('docs/reference/limits.md', 'utf8'), `| ${figure}`);
  }
});

test.run();
