// The fields that may hold an image, by the image's name.
import { isCrd } from '../../kubernetes/kinds.js';
import { Draft } from '../../resource/draft.js';
import type { FieldPath } from '../../resource/paths/field-path.js';
import { routeKey, type Route } from '../../resource/paths/place.js';
import type { Resource } from '../../resource/resource.js';
import { mayHaveText, stringsIn } from '../../resource/strings.js';
import { FieldWalk } from '../../select/field-walk.js';
import { getIn, mappingOf, textOf, type Mapping, type Path } from '../../yaml/value.js';
import type { Run } from '../step.js';
import { splitImage } from './image.js';

export interface Use {
  readonly resource: Resource;
  readonly route: Route;
  /** It is a container's image, another field called `image` or `imageName`, or only on an entry's `fieldPaths`. */
  readonly foundAs: 'container' | 'field' | 'path';
  /** The map that holds a `field`, which may give its tag or registry apart. */
  readonly holder?: Mapping;
  /** The `fieldPaths` that reach it. */
  paths?: Set<string>;
  /** Where the image starts in the text: after the `=` of a flag. */
  readonly start: number;
}

const CONTAINER_LISTS = new Set<unknown>(['containers', 'initContainers', 'ephemeralContainers']);
const LABEL_MAPS = new Set<unknown>(['labels', 'matchLabels', 'selector', 'nodeSelector']);

function isImageKey(text: string): boolean {
  return text === 'image' || text === 'imageName';
}

function useAt(resource: Resource, path: Path): Use | undefined {
  const { object } = resource;
  if (path[0] === 'status' || LABEL_MAPS.has(path.at(-2))) return undefined;
  const list = typeof path.at(-2) === 'number' && path.at(-1) === 'image' ? path.at(-3) : undefined;
  const isVolume = list === 'volumes' && typeof getIn(object, path) !== 'string';
  const route = isVolume ? [...path, 'reference'] : path;
  if (typeof getIn(object, route) !== 'string') return undefined;
  return isVolume || CONTAINER_LISTS.has(list)
    ? { resource, route, start: 0, foundAs: 'container' }
    : { resource, route, start: 0, foundAs: 'field', holder: mappingOf(getIn(object, path.slice(0, -1))) };
}

export class ImageUses {
  /** Also has those that had the name before an entry changed it. */
  readonly byName = new Map<string, Use[]>();
  readonly reachedPaths = new Set<string>();

  constructor(
    private readonly run: Run,
    paths: readonly FieldPath[],
  ) {
    const distinct = [...new Map(paths.map((path) => [path.text, path])).values()];
    for (const resource of run.chosenBy({ reject: [] })) {
      const mayHaveImages = !isCrd(resource.id) && mayHaveText(resource, isImageKey);
      const keys = mayHaveImages ? stringsIn(resource.object, isImageKey).filter(({ isKey }) => isKey) : [];
      const uses = keys.flatMap(({ path }) => useAt(resource, path) ?? []);
      for (const use of distinct.length > 0 ? this.withPaths(uses, resource, distinct) : uses) this.file(use);
    }
  }

  /** As it is now. */
  imageAt({ resource, route, start }: Use): string {
    const current = this.run.versionOf(resource)!;
    return textOf((current.draft ?? new Draft(current.object)).get(route)).slice(start);
  }

  file(use: Use): void {
    const { name } = splitImage(this.imageAt(use));
    (this.byName.get(name) ?? this.byName.set(name, []).get(name)!).push(use);
  }

  private withPaths(uses: readonly Use[], resource: Resource, paths: readonly FieldPath[]): Iterable<Use> {
    const byRoute = new Map(uses.map((use) => [routeKey(use.route), use]));
    const draft = new Draft(resource.object);
    for (const path of paths) {
      for (const { place } of new FieldWalk(draft.root, path, {}).found) {
        const [key, text] = [routeKey(place.route), draft.get(place.route)];
        if (typeof text !== 'string') continue;
        const start = /^-[\w.-]+=/.exec(text)?.[0].length ?? 0;
        const use = byRoute.get(key) ?? { resource, route: place.route, start, foundAs: 'path' };
        (use.paths ??= new Set()).add(path.text);
        byRoute.set(key, use);
        this.reachedPaths.add(path.text);
      }
    }
    return byRoute.values();
  }
}
