import { FieldWalk } from '../../select/field-walk.js';
import type { Resource } from '../../resource/resource.js';
import { checkEncoding } from '../../sources/encoding.js';
import { payloadForField } from '../../sources/later-layers.js';
import type { Payload } from '../../sources/source.js';
import type { Run } from '../step.js';
import { editFields } from '../targets.js';
import type { ReplacementTarget } from './replacement.js';
import { write, writeKey } from './write.js';

/** Writes a target's fields in each resource that it chooses, and for which there is a payload. */
export function writeTarget(
  target: ReplacementTarget,
  payloadFor: (resource: Resource) => Payload | undefined,
  readsEach: boolean,
  run: Run,
): void {
  const { options } = target;
  editFields(target, run, (resource) => {
    // A resource that the target would pass over need not have the source's field.
    if (readsEach && isPassedOver(resource, target)) return { visit: () => undefined };
    const payload = payloadFor(resource);
    return (
      payload && {
        carried: payload,
        visit(field, editor) {
          const job = { payload: payloadForField(payload, field.place.path), options, editor, run };
          return options.key
            ? writeKey(field, job)
            : (write(field, job) ?? checkEncoding(payload, options.encoding, field, editor));
        },
      }
    );
  });
}

function isPassedOver({ object }: Resource, { paths, options }: ReplacementTarget): boolean {
  return paths.every((path) => {
    if (!options.optional && path.segments[0]!.type !== 'pod') return false;
    const { found, hasNoPod } = new FieldWalk(object, path, { base64: options.encoding === 'base64' });
    return hasNoPod || (options.optional && found.length === 0);
  });
}
