// What the history holds of a write that its target would not find again. docs/guides/history.md is the specification.

/**
 * A key; the list items with this name; any item or key; or a step into a string. Positions are never stored, so that
 * a list can be reordered.
 */
export type AddressStep = string | { readonly name?: string; readonly open?: 'base64' | 'document' };
export type Address = readonly AddressStep[];

/** `gone` is a write that cannot be undone: it only explains why its target finds nothing. */
export const WRITE_KINDS = ['text', 'set', 'insert', 'remove', 'key', 'gone'] as const;

export interface WriteRecord {
  /** The config's name or file. A config that has neither is known by the target alone. */
  readonly by?: string;
  /** How many folders above the resource's package that config's package is. */
  readonly up?: number;
  /** A digest of what the target says. */
  readonly target: string;
  readonly op: (typeof WRITE_KINDS)[number];
  readonly at: Address;
  /** The text that stood there, or as `wasYaml` any other value. Neither, if nothing did. */
  readonly was?: string;
  readonly wasYaml?: string;
  /** What stood there was secret or large, and `was` only stands in for it. With `gone`, it was removed. */
  readonly standIn?: boolean;
  /** The written text is secret, and was part of `was`, as a placeholder's default is. It has been cut out here. */
  readonly cut?: number;
  /** Of the written text, or how many items were inserted. */
  readonly length?: number;
  /** Of what was written. Secret text has none. */
  readonly digest?: string;
  /** The text on each side, as if the string had a line break before and after it. */
  readonly left?: string;
  readonly right?: string;
  /** `left` and `right`, or the value behind `digest`, tell only letters and digits from the rest. */
  readonly shape?: boolean;
  /** Where `shape` hides the sides: two characters of a digest of the word before the piece, such as its key. */
  readonly label?: string;
  /** Of the places that all this describes, which it is, from 0, and how many there are. */
  readonly nth?: number;
  readonly of?: number;
  /** A digest of a field that only this place's list item has. */
  readonly beside?: string;
  /** For a secret: digests of the other places' texts that are not secret, with spaces between. */
  readonly unlike?: string;
  /** How many characters of `left` and `right` the next best place had. */
  readonly rival?: number;
  /** Where a removed item stood. */
  readonly index?: number;
}
