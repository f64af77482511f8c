import type { Resource } from '../../resource/resource.js';
import { checkEncoding } from '../../sources/encoding.js';
import type { Payload } from '../../sources/source.js';
import type { Run } from '../step.js';
import { editFields } from '../targets.js';
import type { ReplacementTarget } from './replacement.js';
import { write, writeKey } from './write.js';

/** Writes a target's fields in each resource that it chooses, and for which there is a payload. */
export function writeTarget(
  target: ReplacementTarget,
  payloadFor: (resource: Resource) => Payload | undefined,
  run: Run,
): void {
  const { options } = target;
  editFields(target, run, (resource) => {
    const payload = payloadFor(resource);
    return (
      payload && {
        carried: payload,
        visit(field, editor) {
          const job = { payload, options, editor, run };
          return options.key
            ? writeKey(field, job)
            : (write(field, job) ?? checkEncoding(payload, options.encoding, field, editor));
        },
      }
    );
  });
}
