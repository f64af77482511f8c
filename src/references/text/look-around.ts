// Reads what stands before and after a place in a text.

/** A sticky pattern's match at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Finds the first items of the lists in one text. It passes over each item only once, however long its list is. */
export class ListStarts {
  private known: Map<number, number> | undefined;

  /** `itemBefore` is a sticky look-behind that captures the previous item and its separator. */
  constructor(
    private readonly text: string,
    private readonly itemBefore: RegExp,
  ) {}

  /** The offset of the first item, given that of any item. */
  of(item: number): number {
    const passed: number[] = [];
    let start = item;
    while (!this.known?.has(start)) {
      const previous = matchAt(this.itemBefore, this.text, start)?.[1];
      if (previous === undefined) break;
      passed.push(start);
      start -= previous.length;
    }
    start = this.known?.get(start) ?? start;
    for (const each of passed) (this.known ??= new Map()).set(each, start);
    return start;
  }
}
