// Where `substitute` and `setters` find their variables.
import type { DataSelector } from '../sources/variables.js';
import { SELECTOR_FIELDS, SELECTOR_HINTS, toSelector } from './selector.js';
import { described, flag, list, object, refined } from './shape.js';

const entry = refined(
  object({ ...SELECTOR_FIELDS, optional: described('It may match no resource.', flag) }, { hints: SELECTOR_HINTS }),
  (fields, node): DataSelector => ({ selector: toSelector(fields, node, false), optional: fields.optional }),
);

export const from = described(
  'ConfigMaps and Secrets whose data has variables. The values win over them, and a later one over an earlier.',
  list(entry),
);
