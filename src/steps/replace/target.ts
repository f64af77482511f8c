import type { Resource } from '../../resource/resource.js';
import { checkEncoding } from '../../sources/encoding.js';
import type { Payload } from '../../sources/source.js';
import type { Run } from '../step.js';
import type { ReplacementTarget } from './replacement.js';
import { write } from './write.js';

/** Writes a target's fields in each resource that it chooses, and for which there is a payload. */
export function writeTarget(
  target: ReplacementTarget,
  payloadFor: (resource: Resource) => Payload | undefined,
  run: Run,
): void {
  const { paths, options } = target;
  const pathOptions = { create: options.create, optional: options.optional, base64: options.encoding === 'base64' };
  run.forEachTarget(target, (resource) => {
    const payload = payloadFor(resource);
    if (!payload) return;
    run.edit(
      resource,
      target,
      (editor) => {
        for (const path of paths) {
          editor.each(path, pathOptions, (field) => {
            const unmatched = write(field, { payload, options, editor, run });
            return unmatched ?? checkEncoding(payload, options.encoding, field, editor);
          });
        }
      },
      payload,
    );
  });
}
