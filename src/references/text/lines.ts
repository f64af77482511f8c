import type { Reference } from '../reference.js';

/** A text, for many look-ups of its lines and names. */
export class Text {
  private starts: number[] | undefined;
  private list: string[] | undefined;
  private lineSet: Set<string> | undefined;
  private names: Set<string> | undefined;

  constructor(readonly text: string) {}

  get lines(): ReadonlySet<string> {
    return (this.lineSet ??= new Set(this.text.split('\n')));
  }

  without(other: Text): Text {
    return new Text([...this.lines].filter((line) => !other.lines.has(line)).join('\n'));
  }

  lineAt(offset: number): string {
    this.list ??= this.text.split('\n');
    const starts = (this.starts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)]);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return this.list[low]!;
  }

  /** Whether it has the reference's name, or a pod of that name, as a whole word. */
  hasNameOf({ name }: Reference): boolean {
    this.names ??= new Set(
      (this.text.match(/\w[-\w.]*/g) ?? [])
        .flatMap((word) => [word, ...word.split('.')])
        .flatMap((word) => [word, word.replace(/-\d*$/, '')]),
    );
    return this.names.has(name);
  }
}
