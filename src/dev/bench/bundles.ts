// Real manifests, from the folders that the benchmark is given.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import YAML from 'yaml';
import { BUNDLE_FOLDERS } from './options.js';
import { file } from './workspace.js';

export interface Bundle {
  /** Its name and size. */
  readonly title: string;
  readonly input: string;
  readonly text: string;
  readonly size: 'small' | 'medium' | 'large';
  /** How many containers its Deployments have. */
  readonly images: number;
  readonly hasCrds: boolean;
}

interface Workload {
  kind?: string;
  spec?: { template?: { spec?: { containers?: unknown[] } } };
}

function bundleOf(name: string, text: string): Bundle {
  const objects = YAML.parseAllDocuments(text).map((document) => document.toJS() as Workload | null);
  const containers = objects.flatMap(
    (object) => (object?.kind === 'Deployment' && object.spec?.template?.spec?.containers) || [],
  );
  const size = text.length < 1e5 ? 'small' : text.length < 2e6 ? 'medium' : 'large';
  const bytes = size === 'small' ? `${(text.length / 1e3).toFixed(0)} kB` : `${(text.length / 1e6).toFixed(1)} MB`;
  return {
    title: `${name} (${objects.filter(Boolean).length} resources, ${bytes})`,
    input: file(`bundles/${name}.yaml`, text),
    text,
    size,
    images: containers.length,
    hasCrds: objects.some((object) => object?.kind === 'CustomResourceDefinition'),
  };
}

let read: Bundle[] | undefined;

export function bundles(): Bundle[] {
  return (read ??= BUNDLE_FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.yaml'))
    .map((path) => bundleOf(basename(path, '.yaml'), readFileSync(path, 'utf8'))));
}

/** The bundles of medium size as one stream, if there are several. */
export function joinedBundles(): Bundle | undefined {
  const texts = bundles().flatMap(({ size, text }) => (size === 'medium' ? [text] : []));
  return texts.length > 1 ? bundleOf(`the ${texts.length} of medium size, joined`, texts.join('\n---\n')) : undefined;
}
