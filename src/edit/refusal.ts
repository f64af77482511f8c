import { fail, type Subject } from '../report/report.js';
import { showValue } from '../report/wording.js';
import type { Value } from '../yaml/value.js';

/** Thrown by a stage that knows what is wrong but not where. */
export class Refusal extends Error {
  constructor(
    reason: string,
    readonly value?: Value,
  ) {
    super(reason);
  }
}

/** Turns a stage's refusal into a failure that names the place. */
export function refusing<T>(subject: () => Subject, stage: () => T, show: (value: Value) => string = showValue): T {
  try {
    return stage();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw fail(error.message + (error.value === undefined ? '' : ` (the value is ${show(error.value)})`), subject());
  }
}
