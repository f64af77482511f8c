import { fail, type Subject } from '../../resource/messages/report.js';
import { showValue } from '../../resource/messages/wording.js';
import type { Value } from '../../yaml/value.js';

/** Thrown by a stage that knows what is wrong but not where. The value is shown unless it is secret. */
export class Refusal extends Error {
  constructor(
    reason: string,
    readonly value?: Value,
  ) {
    super(reason);
  }
}

/** Turns a stage's refusal into a failure that names the place. */
export function refusing<T>(subject: () => Subject, secret: boolean, stage: () => T): T {
  try {
    return stage();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw fail(
      error.message + (secret || error.value === undefined ? '' : ` (the value is ${showValue(error.value)})`),
      subject(),
    );
  }
}
