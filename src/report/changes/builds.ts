// What changes in each build, resource by resource.
import { Item } from '../../resource/document.js';
import { identityOf, NAME, NAMESPACE, type Id } from '../../resource/id.js';
import { readResource, type Resource } from '../../resource/resource.js';
import { Secrets } from '../../secrets/secrets.js';
import { parse } from '../../yaml/parse.js';
import { fieldChanges } from './fields.js';
import { indented, linesOf, type Line } from './lines.js';
import { fieldLines, newResourceLines, safeText } from './values.js';

/** kustomize spells a hash with these, so that it forms no word. */
const HASH_SUFFIX = /-[24-9bcdfghkmt]{10}$/;

/** A build at one revision. */
export interface Side {
  /** Undefined if it failed. */
  readonly text: string | undefined;
  readonly errors: readonly string[];
  readonly secrets: Secrets;
}

export interface BuildSides {
  readonly name: string;
  /** Undefined where there is no such build. */
  readonly before: Side | undefined;
  readonly after: Side | undefined;
}

/** One field of a resource, a whole resource that comes or goes, or a remark about the build. */
export interface Change {
  readonly sign: Line['sign'];
  /** The resource's kind, or the remark. */
  readonly subject: string;
  /** The resource's namespace and name. Empty for a remark. */
  readonly name: string;
  readonly lines: readonly Line[];
}

export interface BuildChange {
  readonly name: string;
  readonly changes: readonly Change[];
  readonly isGone?: boolean;
}

function remark(sign: Line['sign'], subject: string, lines: readonly Line[] = []): Change {
  return { sign, subject, name: '', lines };
}

/** The resources by key, but for those that share one. */
function uniqueBy(resources: readonly Resource[], keyOf: (id: Id) => string): Map<string, Resource | undefined> {
  const byKey = new Map<string, Resource | undefined>();
  for (const resource of resources) byKey.set(keyOf(resource.id), byKey.has(keyOf(resource.id)) ? undefined : resource);
  return byKey;
}

/** For each resource, its earlier version. A generated one is found across the change of its hash. */
function earlierVersions(before: readonly Resource[], after: readonly Resource[]): Map<Resource, Resource> {
  const versions = new Map<Resource, Resource>();
  for (const keyOf of [
    (id: Id) => `${id.version} ${identityOf(id)}`,
    (id: Id) => identityOf(id),
    (id: Id) => identityOf({ ...id, name: id.name.replace(HASH_SUFFIX, '') }),
  ]) {
    const taken = new Set(versions.values());
    const earlier = uniqueBy(
      before.filter((each) => !taken.has(each)),
      keyOf,
    );
    for (const [key, resource] of uniqueBy(
      after.filter((each) => !versions.has(each)),
      keyOf,
    )) {
      if (resource && earlier.get(key)) versions.set(resource, earlier.get(key)!);
    }
  }
  return versions;
}

function resourceChanges(before: readonly Resource[], after: readonly Resource[], secrets: Secrets): Change[] {
  const versions = earlierVersions(before, after);
  const kept = new Set(versions.values());
  const about = (sign: Line['sign'], { id }: Resource, lines: readonly Line[]): Change => {
    const name = [safeText(id.namespace, NAMESPACE, secrets), safeText(id.name, NAME, secrets)]
      .filter(Boolean)
      .join('/');
    return { sign, subject: id.kind, name, lines: indented(lines) };
  };
  const changes = after.flatMap((resource) => {
    const old = versions.get(resource);
    if (!old) return about('+', resource, newResourceLines(resource.object, secrets));
    return fieldChanges({ value: old.object, path: [] }, { value: resource.object, path: [] }).map((change) =>
      about('~', resource, fieldLines(change, old.object, resource.object, secrets)),
    );
  });
  const newOrder = after.flatMap((resource) => versions.get(resource) ?? []);
  const isReordered = before.filter((each) => kept.has(each)).some((each, index) => each !== newOrder[index]);
  return [
    ...changes,
    ...before.filter((each) => !kept.has(each)).map((each) => about('-', each, [])),
    ...(isReordered ? [remark('~', 'The resources are in another order.')] : []),
  ];
}

function resourcesOf(side: Side | undefined): readonly Resource[] {
  const source = { text: side?.text ?? '' };
  // A build's output has one resource to a document.
  const tree = parse(source.text, 'kubectl');
  return tree.roots.filter((root) => tree.isCollection(root)).map((root) => readResource(new Item(source, tree, root)));
}

/** What is said in place of the resources if a side failed. */
function failureOf({ before, after }: BuildSides, ref: string, secrets: Secrets): Change | undefined {
  const [failedBefore, failsNow] = [before, after].map((side) => side && side.text === undefined);
  const because = ({ errors }: Side): Line[] => linesOf('!', secrets.hide(errors.join('\n')), '  ');
  if (failsNow) {
    if (!before) return remark('!', 'The build is new, and it fails:', because(after!));
    return remark(
      '!',
      failedBefore ? `The build fails, as it did at ${ref}:` : 'The build now fails:',
      because(after!),
    );
  }
  if (!failedBefore) return undefined;
  return remark('!', `The build ${after ? 'works now' : 'is gone'}, but it failed at ${ref}:`, because(before!));
}

/** Leaves out the builds that are the same on both sides. */
export function changesOf(builds: readonly BuildSides[], ref: string): BuildChange[] {
  const sides = builds.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  // One build may hold in the clear what only another has in a Secret.
  const secrets = new Secrets(...sides.map((side) => side.secrets));
  const resources = new Map(sides.map((side) => [side as Side | undefined, resourcesOf(side)]));
  for (const each of resources.values()) secrets.addResources(each);
  return builds.flatMap((build) => {
    const { name, before, after } = build;
    const failure = failureOf(build, ref, secrets);
    if (failure) return { name, changes: [failure] };
    if (before?.text === after?.text) return [];
    const changes = [
      ...(before ? [] : [remark('+', 'The build is new.')]),
      ...(after ? [] : [remark('-', 'The build is gone.')]),
      ...resourceChanges(resources.get(before) ?? [], resources.get(after) ?? [], secrets),
    ];
    if (changes.length === 0) changes.push(remark('~', 'Only the layout of the text changes.'));
    return { name, changes, isGone: !after };
  });
}
