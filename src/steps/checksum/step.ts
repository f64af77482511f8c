// Marks each pod template with a digest of the data that it reads, so that its pods roll when that changes.
import { createHash } from 'node:crypto';
import { podPaths } from '../../kubernetes/pods.js';
import { CHECKSUM_PATH } from '../../resource/annotations.js';
import { describeResource } from '../../report/report.js';
import { listSome } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { mappingOf, textOf, type Path } from '../../yaml/value.js';
import type { Run, Step } from '../step.js';

function sha256(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

/** Of the bytes that a pod gets, whichever key holds them and in whichever order. */
function digestOfData(resource: Resource): string {
  const isText = (key: string): boolean => key === 'stringData' || (key === 'data' && resource.id.kind === 'ConfigMap');
  const entries = ['binaryData', 'data', 'stringData'].flatMap((key) =>
    Object.entries(mappingOf(resource.read([key]))).map(
      ([name, value]) =>
        [name, Buffer.from(textOf(value), isText(key) ? 'utf8' : 'base64').toString('base64')] as const,
    ),
  );
  return sha256([...new Map(entries)].toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same order after any rename, and however the files are arranged. */
function orderOf({ selectableIds: [first] }: Resource): string {
  return `${first!.kind}/${first!.name}`;
}

export const checksumStep: Step = (run) => {
  const digests = new Map<Resource, string>();
  const digestOf = (data: Resource): string => digests.get(data) ?? digests.set(data, digestOfData(data)).get(data)!;
  run.forEachInScope((resource) => {
    // A bare Pod is not made anew when it changes.
    for (const template of podPaths(resource).filter((path) => path.length > 0)) {
      const used = run.dataUsedBy(resource, template).toSorted((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
      if (used.length === 0) {
        run.report.explain?.(1, 'skip', `${describeResource(resource)}: uses no ConfigMap or Secret of the input`);
        unmark(resource, template, run);
      } else {
        run.report.explain?.(1, 'change', `${describeResource(resource)}: from ${listSome(used, describeResource)}`);
        const checksum = sha256(used.map(digestOf));
        run.edit(resource, undefined, (editor) =>
          editor.at([...template, ...CHECKSUM_PATH], (field) => field.set(checksum)),
        );
      }
    }
  });
};

/** Takes along the maps that hold nothing else. */
function unmark(resource: Resource, template: Path, run: Run): void {
  let path = [...template, ...CHECKSUM_PATH];
  if (resource.read(path) === undefined) return;
  while (path.length > template.length + 1 && Object.keys(mappingOf(resource.read(path.slice(0, -1)))).length === 1) {
    path = path.slice(0, -1);
  }
  run.report.explain?.(1, 'change', `${describeResource(resource)}: its checksum goes`);
  run.edit(resource, undefined, (editor) => editor.at(path, (field) => field.remove()));
}
