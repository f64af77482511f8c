import type { Config } from '../config/config.js';
import { loadConfig, loadConfigText } from '../config/load.js';
import { mergeValues } from '../config/values.js';
import { configEnvironment } from '../io/config-environment.js';
import { readInputs } from '../hosts/inputs.js';
import { Output } from '../hosts/output.js';
import { Kinds } from '../kubernetes/kinds.js';
import type { Plan } from '../pipeline/plan.js';
import { readDocument } from '../io/parse.js';
import type { Document } from '../resource/document.js';
import type { Resource } from '../resource/resource.js';
import { withStoredIds } from '../history/storage.js';
import { fail, KrmReplaceError, makeResult, showId, type Result } from '../report/report.js';
import { Secrets } from '../secrets/secrets.js';
import { toPlain } from '../yaml/plain.js';
import { renderDocument } from '../yaml/render.js';
import { changedPaths, isMapping, mappingOf } from '../yaml/value.js';
import { afterRun, joined, reread, withRecords } from './chain.js';
import { CONTENTS, contentsOf, type Contents } from './contents.js';
import { callOn, draftOf, takeIn } from './drafts.js';
import type { KubernetesObject, Predicate, Transformer } from './object.js';

export interface RunOptions {
  /** The folder that the config's files are relative to; the working directory by default. */
  readonly directory?: string;
  /** What `env` sources read; `process.env` by default. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Laid over the config's own values, as a --values file is. */
  readonly values?: object;
}

export interface KustomizeOptions extends RunOptions {
  /** `kustomize` by default, or else `kubectl`. */
  readonly program?: string;
  /** For `kustomize build`, such as `--enable-helm`. */
  readonly flags?: readonly string[];
  /** Runs last. Unlike a later `run`, it also sees the build's local-config resources. */
  readonly config?: Config | string;
}

/** An ordered, immutable set of resources. Each method that would change it gives a new one. */
export class Manifest {
  private constructor() {
    Object.freeze(this);
  }

  /** Reads files and folders, as the command does. */
  static async read(...paths: readonly (string | readonly string[])[]): Promise<Manifest> {
    return Manifest.#fromDocuments(readInputs(paths.flat()));
  }

  /** Builds a kustomization and runs the configs that it lists, as `krm-replace -k` does. */
  static async kustomize(
    folder: string,
    { program, flags, config, ...options }: KustomizeOptions = {},
  ): Promise<Manifest> {
    if (typeof folder !== 'string') throw new TypeError('Manifest.kustomize takes the path of a folder');
    const { buildForLibrary } =
      require('../hosts/kustomize/library.js') as typeof import('../hosts/kustomize/library.js');
    const last = config === undefined ? undefined : { name: 'config', load: () => planOf(config, options) };
    const env = options.env ?? process.env;
    const { document, resources, report } = await buildForLibrary({ directory: folder, program, flags, env, last });
    const { results, secrets } = report;
    return Manifest.#holding({ documents: [document], resources, results, secrets, pipeline: [] });
  }

  /** Reads a YAML stream, JSON or a List. */
  static parse(text: string): Manifest {
    if (typeof text !== 'string') throw new TypeError('Manifest.parse takes a string');
    return Manifest.#fromDocuments([readDocument({ text })]);
  }

  /** Takes copies of the objects. */
  static of(objects: Iterable<object>): Manifest {
    const values = [...objects].map((object, index) => takeIn(object, `object ${index}`));
    const manifest = Manifest.parse(values.map(renderDocument).join('---\n'));
    const { tree, resources } = contentsOf(manifest).documents[0]!;
    const stray =
      resources.length < values.length
        ? tree.roots.findIndex(
            (root) =>
              tree.valueAt(root, ['items']) === undefined &&
              !(tree.valueAt(root, ['kind']) && tree.valueAt(root, ['metadata'])),
          )
        : -1;
    if (stray >= 0) throw fail(`object ${stray} is not a resource: it needs a kind and a metadata.name`);
    return manifest;
  }

  static #fromDocuments(documents: readonly Document[]): Manifest {
    const resources = documents.flatMap((document) => document.resources.map(withStoredIds));
    const secrets = new Secrets();
    secrets.addResources(resources);
    return Manifest.#holding({ documents, resources, results: [], secrets, pipeline: [] });
  }

  static #holding(contents: Contents): Manifest {
    const manifest = new Manifest();
    CONTENTS.set(manifest, contents);
    return manifest;
  }

  /** Fresh copies on each access. */
  get resources(): KubernetesObject[] {
    const output = new Output([], 'strip');
    return inApplyOrder(contentsOf(this).resources).map(
      (resource) => toPlain(output.stored(resource)) as KubernetesObject,
    );
  }

  /** The warnings and notes of the runs that led to this Manifest. */
  get results(): Result[] {
    return structuredClone([...contentsOf(this).results]);
  }

  /** Keeps the resources that meet all the predicates. */
  filter<T extends object = KubernetesObject>(...predicates: readonly Predicate<T>[]): Manifest {
    const contents = contentsOf(this);
    const kinds = new Kinds(contents.resources);
    return Manifest.#holding({
      ...contents,
      resources: contents.resources.filter((resource) =>
        predicates.every((predicate) => callOn(predicate, draftOf(resource, kinds), resource, contents.secrets)),
      ),
    });
  }

  /**
   * Runs the functions in turn on a draft of each resource. A name changed here is a new original: references do not
   * follow it.
   */
  transform<T extends object = KubernetesObject>(...transformers: readonly (Transformer<T> | undefined)[]): Manifest {
    const contents = withRecords(contentsOf(this));
    const kinds = new Kinds(contents.resources);
    const resources = contents.resources.map((resource) => {
      const draft = transformers.reduce(
        (current: KubernetesObject, transformer) =>
          transformer ? resultOf(callOn(transformer, current, resource, contents.secrets), current) : current,
        draftOf(resource, kinds),
      );
      const object = takeIn(draft, `the transformed ${showId(resource.id)}`, resource.object, contents.secrets);
      if (changedPaths(resource.object, object).length === 0) return resource;
      const changed = isMapping(object) ? resource.withObject(object) : undefined;
      if (!changed?.id.kind || (!changed.id.name && resource.id.name)) {
        const result = makeResult('error', 'the transform left it without a kind or a name', { resource });
        throw new KrmReplaceError([result], contents.secrets);
      }
      return reread(changed);
    });
    return Manifest.#holding({ ...contents, resources });
  }

  /** Joins Manifests, keeping duplicates. */
  append(...others: readonly Manifest[]): Manifest {
    return Manifest.#holding(others.map(contentsOf).reduce((all, other) => joined(all, other), contentsOf(this)));
  }

  /** Runs a config, given as an object or as YAML text. Throws a KrmReplaceError that holds the results. */
  run(config: Config | string, options: RunOptions = {}): Manifest {
    return Manifest.#holding(afterRun(contentsOf(this), planOf(config, options)));
  }

  /** The text that it was read from, changed only where it must be. */
  toString({ keepHistory = false }: { readonly keepHistory?: boolean } = {}): string {
    const { documents, resources, unrecorded } = keepHistory ? withRecords(contentsOf(this)) : contentsOf(this);
    if (keepHistory && unrecorded) throw unrecorded;
    return new Output(resources, keepHistory ? 'keep' : 'strip').stream(documents).join('');
  }
}

/** A created Namespace goes before the first resource that is in it, as it does in the text. */
function inApplyOrder(resources: readonly Resource[]): Resource[] {
  const created = new Map(resources.filter(({ origin }) => origin.goesFirst).map((each) => [each.id.name, each]));
  return [...new Set(resources.flatMap((each) => [created.get(each.id.namespace) ?? each, each]))];
}

function planOf(config: Config | string, { directory = '.', env = process.env, values = {} }: RunOptions): Plan {
  const environment = configEnvironment(directory, env);
  const plan =
    typeof config === 'string'
      ? loadConfigText({ text: config }, environment)
      : loadConfig(takeIn(config, 'the config'), environment);
  return { ...plan, values: mergeValues(plan.values, mappingOf(takeIn(values, 'the values'))) };
}

/** `(object) => object.metadata.labels = {}` returns the labels, so only a whole resource counts as a result. */
function resultOf(returned: unknown, draft: KubernetesObject): KubernetesObject {
  return typeof returned === 'object' &&
    returned !== null &&
    'kind' in returned &&
    'apiVersion' in returned &&
    'metadata' in returned
    ? (returned as KubernetesObject)
    : draft;
}
