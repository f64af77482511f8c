// Turns the changes to a map of keys and values into changes to its lines.
import { YamlError } from '../../../yaml/error.js';
import { LINEAGES } from '../../../yaml/lineage.js';
import { applySplices, type Splice } from '../../../yaml/splice.js';
import { child, isList, isMapping, mappingOf, textOf, type Mapping, type Value } from '../../../yaml/value.js';
import type { Entry, Heading, Layout, Section, Unwritable } from './syntax.js';

export function rewrite(layout: Layout, before: Mapping, after: Mapping): string {
  const writer = new Writer(layout);
  writer.compare(undefined, before, after);
  return writer.finish();
}

/** Each edit is checked as it is made, but two of them may still make a value unwritable. */
function checked(spelled: string | Unwritable): string {
  if (typeof spelled !== 'string') throw new YamlError(spelled.reason, 0);
  return spelled;
}

/** Their length. */
function blankLinesBefore(text: string, offset: number): number {
  const pattern = /(?<=\n((?:\r?\n)*))/y;
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[1]!.length ?? 0;
}

class Writer {
  private readonly splices: Splice[] = [];
  private readonly lineBreak: string;
  /** Added while the text is changed, so that its last line is like any other. */
  private readonly missingBreak: string;

  constructor(private readonly layout: Layout) {
    this.lineBreak = /\r\n?|\n/.exec(layout.text)?.[0] ?? '\n';
    this.missingBreak = /^\ufeff?$|[\r\n]$/.test(layout.text) ? '' : this.lineBreak;
  }

  compare(name: string | undefined, before: Mapping, after: Mapping): void {
    const section = this.layout.sections.get(name)!;
    const renamed = LINEAGES.get(after)?.keys;
    const oldKeys = new Set(renamed?.values());
    const kept = new Set<string>();
    const added: [string, Value][] = [];
    for (const [key, value] of Object.entries(after)) {
      const oldKey = renamed?.get(key) ?? (oldKeys.has(key) ? undefined : key);
      const old = oldKey === undefined ? undefined : child(before, oldKey);
      if (old === undefined || isMapping(old) !== isMapping(value)) added.push([key, value]);
      else {
        kept.add(oldKey!);
        if (isMapping(value)) this.updateSection(oldKey!, key, mappingOf(old), value);
        else for (const entry of section.entries.get(oldKey!)!) this.update(entry, key, old, value);
      }
    }
    for (const key of Object.keys(before).filter((each) => !kept.has(each))) {
      for (const { start, end } of section.entries.get(key) ?? this.linesOf(key)) this.putLines(start, end, '');
    }
    const end = this.endOf(section);
    for (const [key, value] of added) {
      if (!isMapping(value)) this.putLines(end, end, this.line(key, value, section.last));
    }
    for (const [key, value] of added) if (isMapping(value)) this.addSection(key, value);
  }

  finish(): string {
    const splices = this.splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
    const text = applySplices(this.layout.text + this.missingBreak, splices);
    return this.missingBreak ? text.replace(/(?:\r\n?|\n)$/, '') : text;
  }

  private update(entry: Entry, key: string, old: Value, value: Value): void {
    const { syntax, text } = this.layout;
    const { keyStart, keyEnd, valueStart, valueEnd } = entry;
    if (key !== entry.key) this.splices.push({ start: keyStart, end: keyEnd, text: checked(syntax.spellKey(key)) });
    if (isList(value) || textOf(value) === old) return;
    const spelled = checked(syntax.spellValue(textOf(value), text.slice(valueStart, valueEnd)));
    this.splices.push({ start: valueStart, end: valueEnd, text: valueStart === keyEnd ? `=${spelled}` : spelled });
  }

  private updateSection(oldName: string, name: string, before: Mapping, after: Mapping): void {
    for (const { nameStart } of name === oldName ? [] : this.layout.sections.get(oldName)!.headings) {
      this.splices.push({ start: nameStart, end: nameStart + oldName.length, text: name });
    }
    if (before !== after) this.compare(oldName, before, after);
  }

  private addSection(name: string, values: Mapping): void {
    const { length } = this.layout.text;
    const lines = Object.entries(values).map(([key, value]) => this.line(key, value, undefined));
    this.putLines(length, length, `[${name}]${this.lineBreak}${lines.join('')}`);
  }

  private linesOf(section: string): (Entry | Heading)[] {
    const { headings, entries } = this.layout.sections.get(section)!;
    // The blank lines that set a section off go with it.
    const spaced = headings.map((heading) => ({
      ...heading,
      start: heading.start - blankLinesBefore(this.layout.text, heading.start),
    }));
    return [...spaced, ...[...entries.values()].flat()];
  }

  /** Where a new entry goes. */
  private endOf({ headings, last }: Section): number {
    const { text, sections } = this.layout;
    if (sections.size === 1) return text.length;
    return Math.max(last?.end ?? 0, headings.at(-1)?.end ?? 0, text.startsWith('\ufeff') ? 1 : 0);
  }

  /** Laid out like its neighbour, or else like the last entry of the text. */
  private line(key: string, value: Value, neighbour: Entry | undefined): string {
    const { text, syntax, lastEntry } = this.layout;
    const like = neighbour ?? lastEntry;
    const indent = neighbour ? text.slice(neighbour.start, neighbour.keyStart) : '';
    const [separator] = /^(?: = |: |[=:])$/.exec(like ? text.slice(like.keyEnd, like.valueStart) : '') ?? ['='];
    const spelled = checked(syntax.spellValue(textOf(value), ''));
    return indent + checked(syntax.spellKey(key)) + separator + spelled + this.lineBreak;
  }

  private putLines(start: number, end: number, text: string): void {
    const moved = (offset: number): number =>
      offset + (offset === this.layout.text.length ? this.missingBreak.length : 0);
    this.splices.push({ start: moved(start), end: moved(end), text });
  }
}
