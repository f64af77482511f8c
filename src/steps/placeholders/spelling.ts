import { isBooleanWord } from '../../yaml/scalar.js';
import { RawScalar, type Scalar } from '../../yaml/value.js';

/** Whether an unquoted text is a number or boolean that no longer says what was written: `no`, `0123`, `1.10`, `12e3`. */
export function losesSpelling(scalar: Scalar): boolean {
  if (!(scalar instanceof RawScalar)) return false;
  if (scalar.type === 'boolean') return isBooleanWord(scalar);
  return scalar.type === 'number' || scalar.text !== scalar.json || scalar.text.length > LONGEST_INTEGER;
}

/** Longer ones may not fit 64 bits. */
const LONGEST_INTEGER = 18;
