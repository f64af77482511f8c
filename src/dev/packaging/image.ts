// An image archive that is both an OCI layout and what `docker save` writes, so that every engine and copier reads it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { create, extract } from 'tar';
import { sha256 } from './checksums.js';

export interface ImageConfig {
  readonly os: string;
  readonly architecture: string;
  readonly config?: { readonly Env?: readonly string[]; readonly [setting: string]: unknown };
  readonly rootfs: { readonly type: 'layers'; readonly diff_ids: readonly string[] };
  readonly history?: readonly object[];
}

export interface Image {
  readonly config: ImageConfig;
  readonly layers: readonly Buffer[];
}

const MEDIA_TYPE = 'application/vnd.oci.image';

/** Readers take every layer to be compressed as the first one is. */
function gzipped(layer: Buffer): Buffer {
  const magic = layer.toString('hex', 0, 2);
  if (magic === '28b5') {
    throw new Error('the base has a layer compressed with zstd; save it with gzip, or uncompressed');
  }
  return magic === '1f8b' ? layer : gzipSync(layer);
}

export function emptyImage(architecture: string): Image {
  return { config: { os: 'linux', architecture, rootfs: { type: 'layers', diff_ids: [] }, history: [] }, layers: [] };
}

/** Reads what `docker save` or `crane pull` wrote. `folder` is an empty one to unpack into. */
export function readImage(archive: string, folder: string): Image {
  extract({ file: archive, cwd: folder, sync: true });
  const read = (file: string): Buffer => readFileSync(join(folder, file));
  if (!readdirSync(folder).includes('manifest.json')) {
    throw new Error(`${archive} is not an image archive as "docker save" or "crane pull" writes it`);
  }
  const images = JSON.parse(read('manifest.json').toString()) as { Config: string; Layers: string[] }[];
  if (images.length !== 1) throw new Error(`${archive} holds ${images.length} images, and a base must be one`);
  const { Config, Layers } = images[0]!;
  return { config: JSON.parse(read(Config).toString()) as ImageConfig, layers: Layers.map(read) };
}

/** With no dates or owners, and in name order, so that the same files give the same bytes. */
function pack(folder: string, file: string): void {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).toSorted();
  create({ file, cwd: folder, sync: true, portable: true, noMtime: true, noDirRecurse: true }, paths);
}

/** Lays the files of `folder` over an image. */
export function withLayer({ config, layers }: Image, folder: string, description: string): Image {
  pack(folder, `${folder}.tar`);
  const layer = readFileSync(`${folder}.tar`);
  return {
    config: {
      ...config,
      rootfs: { type: 'layers', diff_ids: [...config.rootfs.diff_ids, `sha256:${sha256(layer)}`] },
      history: config.history && [...config.history, { created_by: description }],
    },
    layers: [...layers, layer],
  };
}

/** `folder` is an empty one to lay the archive out in. */
export function writeImage({ config, layers }: Image, tag: string, archive: string, folder: string): void {
  mkdirSync(join(folder, 'blobs/sha256'), { recursive: true });
  const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));
  const pathOf = ({ digest }: { digest: string }): string => `blobs/${digest.replace(':', '/')}`;
  const store = (type: string, bytes: Buffer): { mediaType: string; digest: string; size: number } => {
    const blob = { mediaType: `${MEDIA_TYPE}.${type}`, digest: `sha256:${sha256(bytes)}`, size: bytes.length };
    writeFileSync(join(folder, pathOf(blob)), bytes);
    return blob;
  };
  const manifest = {
    schemaVersion: 2,
    mediaType: `${MEDIA_TYPE}.manifest.v1+json`,
    config: store('config.v1+json', json(config)),
    layers: layers.map((layer) => store('layer.v1.tar+gzip', gzipped(layer))),
  };
  const annotations = { 'io.containerd.image.name': tag, 'org.opencontainers.image.ref.name': tag };
  const files = {
    'oci-layout': { imageLayoutVersion: '1.0.0' },
    'index.json': { schemaVersion: 2, manifests: [{ ...store('manifest.v1+json', json(manifest)), annotations }] },
    'manifest.json': [{ Config: pathOf(manifest.config), RepoTags: [tag], Layers: manifest.layers.map(pathOf) }],
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), json(content));
  pack(folder, archive);
}
