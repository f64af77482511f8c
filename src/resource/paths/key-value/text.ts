// A properties, INI or .env text as a map of strings, in which the sections of an INI file are maps.
import { YamlError } from '../../../yaml/error.js';
import {
  assign,
  getIn,
  isList,
  isMapping,
  isScalar,
  mappingOf,
  textOf,
  type Mapping,
  type Path,
  type Value,
} from '../../../yaml/value.js';
import type { KeyValueFormat } from '../place.js';
import { env } from './env.js';
import { ini } from './ini.js';
import { properties } from './properties.js';
import type { Entry, Layout, Section, Syntax, Unwritable } from './syntax.js';
import { rewrite } from './write.js';

const SYNTAXES: Record<KeyValueFormat, Syntax> = { env, ini, properties };

function layoutOf(text: string, syntax: Syntax): Layout {
  const { entries, headings = [] } = syntax.read(text);
  const sections = new Map<string | undefined, Section>();
  const named = (name: string | undefined): Section =>
    sections.get(name) ?? sections.set(name, { headings: [], entries: new Map() }).get(name)!;
  const top = named(undefined);
  for (const heading of headings) named(heading.section).headings.push(heading);
  for (const entry of entries) {
    const section = named(entry.section);
    (section.entries.get(entry.key) ?? section.entries.set(entry.key, []).get(entry.key)!).push(entry);
    section.last = entry;
  }
  const clash = headings.find(({ section }) => top.entries.has(section));
  if (clash) throw new YamlError('a section has the name of a key above it', clash.start);
  return { text, syntax, sections, lastEntry: entries.at(-1) };
}

function reasonOf(spelled: string | Unwritable): string | undefined {
  return typeof spelled === 'string' ? undefined : spelled.reason;
}

export class KeyValueText {
  readonly documents: readonly [Mapping];
  private readonly layout: Layout;

  /** Throws a YamlError. */
  constructor(
    text: string,
    readonly format: KeyValueFormat,
  ) {
    this.layout = layoutOf(text, SYNTAXES[format]);
    const { sections } = this.layout;
    const document = this.valuesOf(sections.get(undefined)!);
    for (const [name, section] of sections) if (name !== undefined) assign(document, name, this.valuesOf(section));
    this.documents = [document];
  }

  isJson(): boolean {
    return false;
  }

  /** The text, changed only where the document differs. All its changes have passed `whyUnwritable`. */
  withDocuments([document]: readonly Value[]): string {
    return rewrite(this.layout, this.documents[0], mappingOf(document));
  }

  /** Why the value cannot stand at the path, if it cannot. */
  whyUnwritable(path: Path, value: Value): string | undefined {
    const [key, old] = [String(path.at(-1)), getIn(this.documents[0], path)];
    if (isMapping(value) && path.length < (this.format === 'ini' ? 2 : 1)) {
      const reasons = Object.entries(value).map(([inner, item]) => this.whyUnwritable([...path, inner], item));
      return (old === undefined ? this.whyNoKey(key) : undefined) ?? reasons.find(Boolean);
    }
    if (isList(old)) return 'the INI file has this key several times';
    if (isMapping(old)) return 'a text cannot take the place of a section';
    if (!isScalar(value)) {
      return `a value in a .${this.format} file is a text, and no map, list or null; a key with dots is one key`;
    }
    if (old === textOf(value)) return undefined;
    const { syntax, text } = this.layout;
    const entries = this.entriesAt(path);
    if (entries.length === 0) return this.whyNoKey(key) ?? reasonOf(syntax.spellValue(textOf(value), ''));
    const spellings = entries.map((entry) =>
      syntax.spellValue(textOf(value), text.slice(entry.valueStart, entry.valueEnd)),
    );
    return this.whyUnbounded(path) ?? spellings.map(reasonOf).find(Boolean);
  }

  whyUnbounded(path: Path): string | undefined {
    return this.entriesAt(path).some(({ mayGoOn }) => mayGoOn)
      ? 'the indented line below it may be another key, or more of its value'
      : undefined;
  }

  whyNoKey(key: string): string | undefined {
    return reasonOf(this.layout.syntax.spellKey(key));
  }

  private entriesAt(path: Path): readonly Entry[] {
    const section = this.layout.sections.get(path.length > 1 ? String(path[0]) : undefined);
    return section?.entries.get(String(path.at(-1))) ?? [];
  }

  /** Of a repeated key the last counts, but some readers of INI files take them all. */
  private valuesOf({ entries }: Section): Record<string, Value> {
    const values: Record<string, Value> = {};
    for (const [key, all] of entries) {
      assign(values, key, this.format === 'ini' && all.length > 1 ? all.map(({ value }) => value) : all.at(-1)!.value);
    }
    return values;
  }
}
