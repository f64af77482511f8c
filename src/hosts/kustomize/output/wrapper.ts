// A kustomization around the user's, which makes kustomize print what it would otherwise drop at the end of a build.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { onDisk } from '../../../io/errors.js';
import { LOCAL_CONFIG } from '../../../resource/annotations.js';
import { INTERNAL, KUSTOMIZE_ORIGIN, NEEDS_HASH, TRANSFORMATIONS } from '../../../resource/bookkeeping.js';
import { PREVIOUS_NAMES } from '../../../resource/kustomize-ids.js';
import { renderDocument } from '../../../yaml/render.js';
import { listOf, type Mapping } from '../../../yaml/value.js';
import { CONFIG_API_VERSION, type Kustomization } from '../kustomization.js';

/** A top-level key, for a copy of the annotations as they were before kustomize removed its own. */
export const ANNOTATIONS_COPY = 'krm-replace-annotations';
export const WAS_LOCAL = 'krm-replace/was-local';
export const WAS_HASHED = 'krm-replace/was-hashed';
/** A number that follows a resource through the layers. A JSON patch cannot drop an annotation with this prefix. */
export const SERIAL = `${INTERNAL}krm-replace-serial`;
export const ORIGIN_OPTIONS = ['originAnnotations', 'transformerAnnotations'];

/** Each level costs more than the one before. Local-config resources are kept at every level. */
export type Detail = 'content' | 'hashes' | 'ids' | 'origins';

/** A replacement needs a resource to take its value from. This one is local config itself, so it is never printed. */
const SOURCE = {
  apiVersion: CONFIG_API_VERSION,
  kind: 'KrmReplaceWrapper',
  metadata: { name: 'wrapper', annotations: { [LOCAL_CONFIG]: 'true' } },
  value: 'false',
};

function builtIn(kind: string, fields: Mapping): string {
  return renderDocument({ apiVersion: 'builtin', kind, metadata: { name: 'krm-replace' }, ...fields });
}

/**
 * Only a JSON patch can copy within a resource. It is slow and may respell scalars, so it is kept to the resources that
 * have previous ids. Under `patches` it would record one more id itself, which changes what references resolve to.
 */
function copyAnnotations(detail: Detail, dropsContent: boolean): string {
  const printedAnyway = detail === 'origins' ? [KUSTOMIZE_ORIGIN, TRANSFORMATIONS] : [];
  const operations = [
    { op: 'copy', from: '/metadata/annotations', path: `/${ANNOTATIONS_COPY}` },
    ...printedAnyway.map((key) => ({ op: 'add', path: `/${ANNOTATIONS_COPY}/${key.replace('/', '~1')}`, value: '' })),
    ...(dropsContent ? ['/data', '/stringData', '/spec'] : []).map((path) => ({ op: 'add', path, value: {} })),
  ];
  return builtIn('PatchJson6902Transformer', {
    target: { name: '.*', annotationSelector: PREVIOUS_NAMES },
    jsonOp: JSON.stringify(operations),
  });
}

/** A replacement writes in place, and leaves the rest of the resource exactly as it is. */
function setMarks(detail: Detail): string {
  const mark = (annotationSelector: string, ...keys: string[]): Mapping => ({
    select: { annotationSelector },
    reject: [{ kind: SOURCE.kind }],
    fieldPaths: keys.map((key) => `metadata.annotations.${key.includes('.') ? `[${key}]` : key}`),
    options: { create: true },
  });
  const targets = [
    mark(`${LOCAL_CONFIG},${LOCAL_CONFIG}!=false`, WAS_LOCAL, LOCAL_CONFIG),
    // Hashes are added after the outermost kustomization, so the name without one is not yet among the previous ids.
    ...(detail === 'content' ? [] : [mark(`${NEEDS_HASH}=enabled`, WAS_HASHED)]),
  ];
  return builtIn('ReplacementTransformer', {
    replacements: [{ source: { kind: SOURCE.kind, fieldPath: 'value' }, targets }],
  });
}

export function writeWrapper(folder: string, root: Kustomization, detail: Detail, dropsContent: boolean): string {
  // These two count only in the outermost kustomization.
  const [sortOptions, buildMetadata] = [root.field('sortOptions'), root.field('buildMetadata')];
  const entry = root.folder === undefined ? root.target : relative(folder, root.folder);
  const kustomization = {
    // Ours comes last, as kustomize settles on its schema when it loads the first resource, and `openapi` must precede that.
    [root.isComponent ? 'components' : 'resources']: [entry, 'source'],
    transformers: [
      ...(detail === 'content' || detail === 'hashes' ? [] : [copyAnnotations(detail, dropsContent)]),
      setMarks(detail),
    ],
    buildMetadata: [...listOf(buildMetadata), ...(detail === 'origins' ? ORIGIN_OPTIONS : [])],
    ...(sortOptions && { sortOptions }),
  };
  onDisk('write', folder, () => {
    mkdirSync(join(folder, 'source'));
    writeFileSync(join(folder, 'source', 'source.yaml'), renderDocument(SOURCE));
    const head: Mapping = root.isComponent ? { kind: 'Component' } : {};
    writeFileSync(
      join(folder, 'source', 'kustomization.yaml'),
      renderDocument({ ...head, resources: ['source.yaml'] }),
    );
    writeFileSync(join(folder, 'kustomization.yaml'), renderDocument(kustomization));
  });
  return folder;
}
