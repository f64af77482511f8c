// Which strings of a resource are searched, and what their places say about them.
import { isBuiltInKind } from '../../kubernetes/kinds.js';
import type { Resource } from '../../resource/resource.js';
import { stringsIn } from '../../resource/strings.js';
import { child, getIn, listOf, textOf, type Key, type Mapping, type Path } from '../../yaml/value.js';
import type { ListedFields } from '../listed.js';
import { plainText, type Reference } from '../reference.js';
import { referencesInText } from './scan.js';
import { isNamespaceSetting, Settings, type Setting } from './settings.js';
import { Urls } from './urls.js';
import { wordsWithNames, type Names } from './words.js';

/** The text that a step is about to put in place of a placeholder such as `${NS}`, if any. */
export type PlaceholderValues = (placeholder: string) => string | undefined;

export interface TextSearch {
  readonly names: Names;
  readonly placeholders?: PlaceholderValues;
  /** Labels and images are searched only if a path of these leads into them. */
  readonly followed?: ListedFields;
}

const LABEL_MAPS = new Set<Key>([
  'labels',
  'matchLabels',
  'matchExpressions',
  'selector',
  'nodeSelector',
  'podLabels',
  'commonLabels',
]);
const IMAGE_KEY = /image(?:s|_?name)?$|^RELATED_IMAGE_/i;
/** A schema, bytes, and kubectl's copy of an earlier manifest. */
const OPAQUE = new Set<Key>([
  'openAPIV3Schema',
  'binaryData',
  'caBundle',
  'kubectl.kubernetes.io/last-applied-configuration',
]);
const OWN_NAME_KEYS = new Set(['name', 'key', 'path', 'subPath']);
const VARIABLES = /^(?:data|stringData)$|env(?:s|vars?|ironment)?$/i;
const FLAG = /^--?([A-Za-z][-\w.]*)$/;
const UPSTREAM = /\bupstream\s+([-\w]+)\s*\{/g;

/** No image has a scheme. */
function isImage(key: Key, text: string): boolean {
  return typeof key === 'string' && IMAGE_KEY.test(key) && !text.includes('://');
}

/** The position of the key that makes the string a label, an image or opaque, or -1. */
function skippedAt(path: Path, text: string): number {
  return path.findIndex(
    (key, index) => (LABEL_MAPS.has(key) && index < path.length - 1) || OPAQUE.has(key) || isImage(key, text),
  );
}

/** The resource's own id, or the name of a container, a volume, a file or the like. */
function isOwnName(path: Path, key: string, isCustom: boolean): boolean {
  if (OWN_NAME_KEYS.has(key) && !isCustom && typeof path.at(-2) === 'number') return true;
  return path.length === 1 ? key === 'kind' || key === 'apiVersion' : path.length === 2 && path[0] === 'metadata';
}

export class TextFields {
  private readonly isSecret: boolean;
  private readonly isCustom: boolean;
  private upstreams: Set<string> | undefined;

  constructor(
    private readonly resource: Resource,
    private readonly search: TextSearch,
  ) {
    this.isCustom = !isBuiltInKind(resource.id);
    this.isSecret = resource.id.kind === 'Secret' && resource.id.group === '';
  }

  /** Undefined if there are none. `key` of `holder` is the string, or the list that it is in. */
  referencesIn(at: Path, stored: string, holder: Mapping, key: string): Reference[] | undefined {
    const { names, followed } = this.search;
    if (isOwnName(at, key, this.isCustom)) return undefined;
    const text = this.decoded(at, stored);
    const words = wordsWithNames(text, names);
    if (words.length === 0) return undefined;
    const setting = this.settingOf(at, holder, key);
    const skipped = setting && isImage(setting.key, text) ? at.length - 1 : skippedAt(at, text);
    if (skipped >= 0 && !followed?.covers(at, skipped + 1)) return undefined;
    const path = [...at];
    const found = referencesInText(words, {
      path,
      isBase64: this.isBase64(at),
      text,
      names,
      settings: new Settings(text, setting),
      urls: new Urls(text),
      valueOf: (variable) => this.otherNamespaceIn(variable) ?? this.valueInContainer(variable, path),
      isUpstream: (name) => (this.upstreams ??= this.findUpstreams()).has(name),
    });
    return found.length > 0 ? found : undefined;
  }

  private isBase64(path: Path): boolean {
    return this.isSecret && path[0] === 'data';
  }

  private decoded(path: Path, stored: string): string {
    return this.isBase64(path) ? plainText(stored, true) : stored;
  }

  /** The variable, flag or field that the string is the value of. */
  private settingOf(path: Path, holder: Mapping, key: string): Setting | undefined {
    const last = path.at(-1);
    const isInItem = typeof path.at(-2) === 'number';
    if (typeof last === 'number') {
      const flag = FLAG.exec(textOf(listOf(holder[key])[last - 1]))?.[1];
      if (flag !== undefined) return { key: flag, form: 'assignment' };
    } else if (VARIABLES.test(String(path.at(isInItem ? -3 : -2))) && (!isInItem || key === 'value')) {
      return { key: isInItem ? textOf(child(holder, 'name')) : key, form: 'assignment' };
    }
    // The fields of built-in kinds and of pods are known, and none of them is a short host.
    const isUnknownField = this.isCustom && path[0] === 'spec' && !('containers' in holder);
    const field = { key, form: 'field' } as const;
    return isUnknownField || isNamespaceSetting(field) ? field : undefined;
  }

  /** The value of a placeholder, if that is surely not the resource's own namespace. */
  private otherNamespaceIn(placeholder: string): string | undefined {
    const { placeholders } = this.search;
    const value = placeholders?.(placeholder);
    const own = this.resource.id.namespace;
    return value === undefined || own === '' || value === (placeholders!(own) ?? own) ? undefined : value;
  }

  /** Of the container that the path leads into. */
  private valueInContainer(variable: string, path: Path): string | undefined {
    const name = /\w+(?=\W*$)/.exec(variable)![0];
    const list = path.findLastIndex((key) => key === 'containers' || key === 'initContainers');
    const env = list < 0 ? [] : listOf(getIn(this.resource.object, [...path.slice(0, list + 2), 'env']));
    const entry = env.findLast((each) => child(each, 'name') === name);
    return textOf(child(entry, 'value')) || undefined;
  }

  private findUpstreams(): Set<string> {
    const texts = stringsIn(this.resource.object, () => true).map(({ path, text }) => this.decoded(path, text));
    return new Set(Array.from(texts.join('\n').matchAll(UPSTREAM), ([, name]) => name!));
  }
}
