// The one place that decides what may be printed.
import { isCollection, textOf, type Path, type Value } from '../../yaml/value.js';
import type { Resource } from '../resource.js';
import { fromBase64, textIn, toBase64 } from '../text/base64.js';
import { isPublicField, SECRET_KEYS } from './secret-fields.js';

export const HIDDEN = '(hidden)';

function textsOf(value: Value | undefined): string[] {
  if (isCollection(value)) return Object.values(value).flatMap(textsOf);
  const text = textOf(value);
  return [text, toBase64(text), textIn(fromBase64(text)) ?? ''].map((each) => each.trim()).filter(Boolean);
}

export class Secrets {
  private readonly parents: readonly Secrets[];
  private readonly secret: (() => Value | undefined)[] = [];
  private readonly allowed: Value[] = [];

  /** Knows all that the parents know, and never changes them. */
  constructor(...parents: readonly Secrets[]) {
    this.parents = parents;
  }

  /** Everything under `data` and `stringData` of every Secret among them. They are read only if something is printed. */
  addResources(resources: readonly Resource[]): void {
    this.secret.push(() =>
      resources.flatMap((each) =>
        each.id.kind === 'Secret' ? SECRET_KEYS.map((key) => each.read([key]) ?? null) : [],
      ),
    );
  }

  /** A secret that the run moves. */
  add(value: Value | undefined): void {
    this.secret.push(() => value);
  }

  /** Overrides everything else for this text. */
  allow(value: Value | undefined): void {
    this.allowed.push(value ?? null);
  }

  /** Call the result with each field that the value is written into. Only images, names and labels make it public. */
  addUnlessPublic(value: Value | undefined): (path: Path) => void {
    let isPublic: boolean | undefined;
    this.secret.push(() => (isPublic ? undefined : value));
    return (path) => void (isPublic = isPublic !== false && isPublicField(path));
  }

  holds(text: string): boolean {
    return this.hide(text) !== text;
  }

  hide(text: string): string {
    const allowed = new Set(this.allowed.flatMap(textsOf));
    return this.secret
      .flatMap((read) => textsOf(read()))
      .filter((secret) => !allowed.has(secret))
      .toSorted((a, b) => b.length - a.length)
      .reduce(
        (hidden, secret) => hidden.replaceAll(secret, HIDDEN),
        this.parents.reduce((hidden, parent) => parent.hide(hidden), text),
      );
  }
}
