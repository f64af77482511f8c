// Finds where secrets stand in a text.
import { isCollection, textOf, type Value } from '../../yaml/value.js';
import type { Resource } from '../../resource/resource.js';
import { isPlaceholder } from '../secret-fields.js';
import { base64Readings, base64Runs, unescapings, withoutSpace, type Decoded } from './decodings.js';
import { secretsIn, secretsOfResource } from './nested.js';
import { mergeRanges, rangeFinder, type Range } from './ranges.js';
import { partialTexts, wholeTexts } from './spellings.js';
import { LONGEST_PIECE, TextIndex } from './text-index.js';

/** What a run has learnt about secrets. */
export type Fact =
  | { readonly type: 'resources'; readonly resources: readonly Resource[] }
  | { readonly type: 'nested' | 'allowed' | 'hidden'; readonly value: Value | undefined }
  | { readonly type: 'replaced'; readonly value: Value; readonly by: Value }
  | { readonly type: 'moved'; readonly value: Value | undefined; readonly state: { isPublic?: boolean } };

export interface Occurrence extends Range {
  /** The run moves this secret, so it may well have put it here. */
  readonly moved: boolean;
  /** The secret is very short or an everyday word, so in a key or among our own words this is chance. */
  readonly byChance: boolean;
}

interface Owner {
  /** Only for a secret that the run moves. */
  readonly state?: { readonly isPublic?: boolean };
  /** A value, as opposed to a piece of one. */
  readonly whole: boolean;
  readonly spaced: boolean;
}

const SHORTEST_IN_A_WORD = 4;
const SHORTEST_WRAPPED = 8;
const LONGEST_EVERYDAY_WORD = 8;
const EVERYDAY = /^(?:.{0,3}|[a-z]{0,8}|[\d.]{0,5})$/;
const LETTERS = /^[a-z]+$/;
const ENDS_JSON_KEY = /^\\?":/;
/** A duration, and the address of a Service with no user, path or query. */
const SETTING = /^(?:\d{1,3}(?:ms|[smh])|https?:\/\/[a-z\d.-]+\.svc(?:\.cluster\.local)?(?::\d+)?\/?)$/;
const CAPITALISED = /^[A-Z][a-z]{2,7}$/;
const CONSTANT = /^(?:[A-Z][a-z]{2,}){2,}$/;
const LONGEST_CONSTANT = 40;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
/** How many encodings, one inside the other, are undone. */
const DEEPEST = 4;

function isWholeWord(text: string, { start, end }: Range): boolean {
  return !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end));
}

/** As `Default` is in `RuntimeDefault`. */
function isWordOfConstant(text: string, { start, end }: Range): boolean {
  if (!CAPITALISED.test(text.slice(start, end))) return false;
  const before = /\w*$/.exec(text.slice(Math.max(start - LONGEST_CONSTANT, 0), start))![0];
  const after = /^\w*/.exec(text.slice(end, end + LONGEST_CONSTANT))![0];
  return !/^[a-z]/.test(after) && CONSTANT.test(before + text.slice(start, end) + after);
}

export class Finder {
  private readonly secret = new TextIndex<Owner>();
  private readonly allowed = new TextIndex<true>();
  private readonly owners = new Map<Owner['state'], Owner[]>();
  private readonly wordsInNames = new Set<string>();
  private readonly seenObjects = new WeakSet<object>();
  /** The values that are in the index, and whether as ones that the run moves. */
  private readonly indexed = new Map<Value | undefined, boolean>();
  private readonly foundInBase64 = new Map<string, Occurrence[]>();

  get isEmpty(): boolean {
    return this.secret.isEmpty;
  }

  learn(fact: Fact): void {
    if (fact.type === 'resources') {
      for (const resource of fact.resources) {
        for (const word of `${resource.id.namespace}-${resource.id.name}`.split(/[-.:]/)) this.wordsInNames.add(word);
        for (const value of secretsOfResource(resource, this.seenObjects)) this.index(value);
      }
    } else if (fact.type === 'moved') this.index(fact.value, fact.state);
    else if (fact.type === 'hidden') this.index(fact.value);
    else if (fact.type === 'replaced') this.learnReplaced(textOf(fact.value), fact.by);
    else if (fact.type === 'nested') for (const value of secretsIn(fact.value, this.seenObjects)) this.index(value);
    else {
      for (const text of [...wholeTexts(fact.value), ...partialTexts(fact.value)]) {
        this.allowed.add(withoutSpace(text).text, true);
        this.foundInBase64.clear();
      }
    }
  }

  allows(text: string): boolean {
    const compact = withoutSpace(text).text;
    return !this.allowed.isEmpty && this.allowedIn(compact)({ start: 0, end: compact.length });
  }

  find(text: string): Occurrence[] {
    return this.secret.isEmpty ? [] : this.search(text, 0, false, new Set([text]));
  }

  /** An everyday word or number is hidden only where it was replaced, which each reader sees for itself. */
  private learnReplaced(old: string, by: Value): void {
    if (isCollection(by) || EVERYDAY.test(old) || isPlaceholder(old) || this.indexed.has(old)) return;
    const text = textOf(by);
    const [first] = mergeRanges(this.find(text).filter(({ moved }) => moved));
    if (first && first.end - first.start >= text.trim().length) this.index(old);
  }

  private index(value: Value | undefined, state?: Owner['state']): void {
    const known = this.indexed.get(value);
    if (known === true || (known === false && !state)) return;
    this.foundInBase64.clear();
    // One that may yet prove public cannot stand in for a later one.
    if (!state || state.isPublic === false) this.indexed.set(value, state !== undefined);
    const add = (texts: readonly string[], whole: boolean): void => {
      for (const text of texts) {
        this.secret.add(withoutSpace(text).text, this.owner(state, whole, /\S\s+\S/.test(text)));
      }
    };
    add(wholeTexts(value), true);
    add(partialTexts(value), false);
  }

  /** Shared, as thousands of secrets may have a piece in common. */
  private owner(state: Owner['state'], whole: boolean, spaced: boolean): Owner {
    const owners = this.owners.get(state) ?? this.owners.set(state, []).get(state)!;
    return (owners[Number(whole) * 2 + Number(spaced)] ??= { state, whole, spaced });
  }

  private search(text: string, depth: number, inBase64: boolean, tried: Set<string>): Occurrence[] {
    const found = this.asWritten(text, inBase64);
    const [first] = mergeRanges(found);
    if (depth === DEEPEST || (first && first.end - first.start >= text.trim().length)) return found;
    const within = ({ text: inner, locate }: Decoded): Occurrence[] =>
      this.search(inner, depth + 1, inBase64, tried).map((each) => ({ ...each, ...locate(each) }));
    return [
      ...found,
      // Escapings undone in another order mostly give the same text.
      ...unescapings(text).flatMap((each) => (tried.has(each.text) || !tried.add(each.text) ? [] : within(each))),
      ...base64Runs(text).flatMap(({ run, start, end }) =>
        this.inBase64(run, depth + 1).map((each) => ({ ...each, start, end })),
      ),
    ];
  }

  /** Every longer word may be base64, and most come again and again. */
  private inBase64(run: string, depth: number): Occurrence[] {
    const key = `${depth}${run}`;
    if (!this.foundInBase64.has(key)) {
      this.foundInBase64.set(
        key,
        base64Readings(run).flatMap((text) => this.search(text, depth, true, new Set())),
      );
    }
    return this.foundInBase64.get(key)!;
  }

  private asWritten(text: string, inBase64: boolean): Occurrence[] {
    const { text: compact, locate } = withoutSpace(text);
    const matches = this.secret.matchesIn(compact);
    if (matches.length === 0) return [];
    const isAllowed = this.allowedIn(compact);
    return matches.flatMap((match) => {
      const range = locate(match);
      const length = match.end - match.start;
      const isShort = length < SHORTEST_IN_A_WORD;
      // Any word can be read as base64, and three bytes of that may be anything.
      if (isAllowed(match) || (isShort && inBase64)) return [];
      const wholeWord = isWholeWord(text, range);
      const spansWords = length < SHORTEST_WRAPPED && range.end - range.start > length;
      const word = compact.slice(match.start, match.end);
      // A config file in a Secret is full of words such as "namespace" and "prometheus".
      const isWord = LETTERS.test(word);
      const isOpen =
        (isWord && (this.wordsInNames.has(word) || ENDS_JSON_KEY.test(text.slice(range.end, range.end + 3)))) ||
        SETTING.test(word) ||
        isWordOfConstant(text, range);
      const owners = [...match.owners].filter(({ state, whole, spaced }) => {
        if (state?.isPublic || (spansWords && !spaced) || (isOpen && !whole && !state)) return false;
        return !isShort || wholeWord || (whole && state);
      });
      if (owners.length === 0) return [];
      const moved = owners.some(({ state }) => state);
      const isCommon = isShort || (isWord && (length <= LONGEST_EVERYDAY_WORD || !owners.some(({ whole }) => whole)));
      return [{ ...range, moved, byChance: isCommon && !(moved && wholeWord) }];
    });
  }

  private allowedIn(compact: string): (range: Range) => boolean {
    if (this.allowed.isEmpty) return () => false;
    const matches = this.allowed.matchesIn(compact);
    const longTexts = mergeRanges(matches.filter(({ start, end }) => end - start === LONGEST_PIECE));
    let furthest = 0;
    const reachAt = rangeFinder(
      [...matches, ...longTexts]
        .toSorted((a, b) => a.start - b.start)
        .map(({ start, end }) => ({ start, end: (furthest = Math.max(furthest, end)) })),
    );
    return ({ start, end }) => end <= (reachAt(start)?.end ?? 0);
  }
}
