import { inspect } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readDocument } from '../io/parse.js';
import { fail, Report } from './report.js';
import { didYouMean, showText, showValue } from './wording.js';

const messagesOf = (report) => report.results.map(({ message }) => message);
const resourceIn = (text, file) => readDocument({ text, file }).resources[0];

test('a secret that becomes known later is hidden, before the value is escaped or cut short', () => {
  const secret = `a"b\\c\n${'k'.repeat(200)}`;
  const report = new Report();
  report.add('warning', `${showValue(secret)}, ${showValue(`to ${secret}!`)}, ${showValue({ a: [secret, 1] })}`);
  report.absorb(fail(`so ${showValue(secret)}`));
  report.secrets.add(secret);
  assert.equal(messagesOf(report), ['(hidden), "to (hidden)!", {a: ["(hidden)", 1]}', 'so (hidden)']);
});

test('names are hidden, and our words, kinds and file names are not', () => {
  const report = new Report();
  const resource = resourceIn('{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: o}}', 'web/o.yaml');
  report.add('warning', 'no web to follow, see "[key=o1]"', { resource, field: ['spec', 'nodeName', 'web'] });
  report.secrets.add(['web', 'o']);
  assert.equal(report.results, [
    {
      severity: 'warning',
      message: 'Pod (hidden)/(hidden) (web/o.yaml:1): spec.nodeName.(hidden): no web to follow, see "[key=o1]"',
      resourceRef: { apiVersion: 'v1', kind: 'Pod', name: '(hidden)', namespace: '(hidden)' },
      field: { path: 'spec.nodeName.(hidden)' },
      file: { path: 'web/o.yaml' },
    },
  ]);
});

test("a path stops at a Secret's value, and no secret is suggested", () => {
  const report = new Report();
  const resource = resourceIn('{kind: Secret, metadata: {name: s}, stringData: {a.json: Plum-77}}');
  report.secrets.addResources([resource]);
  report.add('info', `a${didYouMean('Plum-78', ['Plum-77'])}${didYouMean('Fig-13', ['Fig-12'])}`, {
    resource,
    field: ['stringData', 'a.json', 'token'],
  });
  assert.equal(messagesOf(report), ['Secret s (line 1): stringData.[a.json] (inside): a; did you mean "Fig-12"?']);
});

test('a Secret inside a value is hidden, though it is in no resource', () => {
  const report = new Report();
  report.add('info', showValue({ kind: 'Secret', stringData: { a: 'Plum-77' } }));
  assert.equal(messagesOf(report), ['{kind: Secret, stringData: {a: (hidden)}}']);
});

test('no mark reaches the user, whatever the text holds', () => {
  const texts = ['\0', '\ud800', '$&$1', '<a:text:ImEi>', '"', '\u{10ffff}\ue000'];
  for (const text of texts) {
    const error = fail(`${showText(text)}|${showText(showText(text))}|${JSON.stringify(showText('a'))}`);
    const report = new Report();
    report.absorb(error);
    for (const message of [error.message, error.results[0].message, ...messagesOf(report)]) {
      assert.is(message, `${text}|${text}|"a"`);
    }
    assert.not.ok(inspect(error, { showHidden: true, depth: 9 }).includes(showText('a')));
  }
});

test('an explanation about a text keeps what leads to it and what lies below, with whole values', () => {
  const explained = (wanted) => {
    const report = new Report(wanted);
    report.secrets.add('Plum-77');
    report.explain(0, 'heading', 'replacements');
    report.explain(1, 'plain', 'config.yaml:1');
    report.explain(2, 'plain', 'Pod web (db.yaml:1)');
    report.explain(3, 'change', `spec.a: ${showValue('x'.repeat(200))}`);
    report.explain(3, 'change', `spec.b: ${showValue('Plum-77')}`);
    report.explain(2, 'plain', 'Pod db (db.yaml:9)');
    report.explain(0, 'heading', 'references');
    return report.explanation.map(({ text }) => text);
  };
  const lead = ['replacements', 'config.yaml:1'];
  assert.equal(explained('web'), [...lead, 'Pod web (db.yaml:1)', `spec.a: "${'x'.repeat(200)}"`, 'spec.b: (hidden)']);
  assert.equal(explained('spec.b'), [...lead, 'Pod web (db.yaml:1)', 'spec.b: (hidden)']);
  assert.equal(explained('db'), [...lead, 'Pod db (db.yaml:9)']);
  assert.equal(explained('Plum'), []);
  assert.is(explained(true)[3], `spec.a: "${'x'.repeat(119)}…`);
});

test('messages name their config, once', () => {
  const report = new Report();
  for (const config of ['a.yaml', 'b.yaml', undefined]) {
    report.nameConfig(config);
    report.add('warning', 'unused');
  }
  report.nameConfig('a.yaml');
  report.absorb(fail('wrong', { at: () => 'a.yaml:3' }));
  assert.equal(messagesOf(report), ['a.yaml: unused', 'b.yaml: unused', 'unused', 'a.yaml:3: wrong']);
});

test.run();
