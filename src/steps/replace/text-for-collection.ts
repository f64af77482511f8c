import type { Field } from '../../edit/field.js';
import type { Typing } from '../../edit/fit.js';
import { Refusal } from '../../edit/refusal.js';
import { describeType } from '../../report/wording.js';
import { OpenString } from '../../resource/paths/open-string.js';
import { isMapping, isScalar, type Value } from '../../yaml/value.js';

/** Where no schema would refuse it, a scalar must still not replace a list, nor a text that holds a map replace one. */
export function refuseTextForCollection(field: Field, value: Value, typing: Typing): void {
  if (!isScalar(value) || field.place.inside?.format) return;
  const { shape } = field;
  const holdsMap = (): boolean => isMapping(OpenString.opened(value, { open: 'document' })?.parts[0] as Value);
  if ((shape === 'list' || (shape === 'map' && holdsMap())) && !typing.declared(field.place)) {
    throw new Refusal(
      `${describeType(value)} would take the place of a ${shape}; the source's options.format: yaml reads a text as a ${shape}, and the target's options.type says that a scalar is meant`,
    );
  }
}
