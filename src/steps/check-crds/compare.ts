// All that is found between two releases of one CRD.
import { child, getIn, listOf, mappingOf, textOf, type Mapping, type Value } from '../../yaml/value.js';
import { fromTo, same } from './keywords.js';
import type { CheckCrdsOptions, Finding } from './options.js';
import { compareSchemas } from './schemas.js';

/** A release from before apiextensions.k8s.io/v1 may have one `version`, and one schema for all its versions. */
function versionsOf(crd: Mapping): Map<string, Value> {
  const { versions, version, validation = null } = mappingOf(crd.spec);
  const listed = versions ?? (version ? [{ name: version, served: true, storage: true }] : []);
  return new Map(
    listOf(listed).map((each) => [textOf(child(each, 'name')), { schema: validation, ...mappingOf(each) }]),
  );
}

function schemaOf(version: Value | undefined): Value | undefined {
  return getIn(version, ['schema', 'openAPIV3Schema']);
}

function isServed(version: Value | undefined): boolean {
  return same(child(version, 'served'), true);
}

/** Kubernetes' order: alpha, beta, then stable, each by number. Other names come first. */
function rank(name: string): number {
  const match = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(name);
  return match
    ? (match[2] === 'alpha' ? 1 : match[2] ? 2 : 3) * 1e12 + Number(match[1]) * 1e6 + Number(match[3] ?? 0)
    : 0;
}

function removedVersions(old: Mapping, now: Mapping): Finding[] {
  const [before, after] = [versionsOf(old), versionsOf(now)];
  const stored = listOf(getIn(old, ['status', 'storedVersions'])).map(textOf);
  return [...new Set([...stored, ...before.keys()])].flatMap((version): Finding[] => {
    const roles = [
      isServed(before.get(version)) && 'served',
      (stored.includes(version) || same(child(before.get(version), 'storage'), true)) && 'stored',
    ].filter(Boolean);
    const finding = { validation: 'storedVersionRemoval', version, path: 'spec.versions' } as const;
    if (!after.has(version)) {
      return roles.length > 0 ? [{ ...finding, text: `changed from ${roles.join(' and ')} to removed` }] : [];
    }
    return isServed(before.get(version)) && !isServed(after.get(version))
      ? [{ ...finding, text: 'changed from served to not served' }]
      : [];
  });
}

/** With no webhook, an object written in one version is read as it is in the others. */
function betweenServedVersions(crd: Mapping, { validations }: CheckCrdsOptions): Finding[] {
  const served = [...versionsOf(crd)]
    .filter(([, version]) => isServed(version))
    .toSorted(([a], [b]) => rank(a) - rank(b));
  return served.flatMap(([lowerName, lower], index) =>
    served
      .slice(index + 1)
      .flatMap(([higherName, higher]) =>
        compareSchemas(schemaOf(lower), schemaOf(higher), `${lowerName} -> ${higherName}`, validations),
      ),
  );
}

function newBetweenVersions(old: Mapping, now: Mapping, options: CheckCrdsOptions): Finding[] {
  const converted = options.trustsWebhooks && getIn(now, ['spec', 'conversion', 'strategy']) === 'Webhook';
  if (converted || !options.comparesServedVersions) return [];
  const released = new Set(betweenServedVersions(old, options).map((finding) => JSON.stringify(finding)));
  return betweenServedVersions(now, options)
    .filter((finding) => !released.has(JSON.stringify(finding)))
    .map((finding) => ({ ...finding, betweenVersions: true }));
}

/** What every object of the CRD is known by. The group and the plural are in the CRD's own name. */
function changedIdentity(old: Mapping, now: Mapping): Finding[] {
  const changed = (validation: Finding['validation'], path: string[], byDefault?: string): Finding[] => {
    const [before, after] = [old, now].map((crd) => getIn(crd, path) ?? byDefault);
    return same(before, after) ? [] : [{ validation, path: path.join('.'), text: `changed ${fromTo(before, after)}` }];
  };
  return [...changed('scope', ['spec', 'scope'], 'Namespaced'), ...changed('kind', ['spec', 'names', 'kind'])];
}

export function compareCrds(old: Mapping, now: Mapping, options: CheckCrdsOptions): Finding[] {
  const after = versionsOf(now);
  const sameVersion = [...versionsOf(old)].flatMap(([name, version]) =>
    after.has(name) ? compareSchemas(schemaOf(version), schemaOf(after.get(name)), name, options.validations) : [],
  );
  return [
    ...changedIdentity(old, now),
    ...removedVersions(old, now),
    ...sameVersion,
    ...newBetweenVersions(old, now, options),
  ];
}
