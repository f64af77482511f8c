// All that is found between two releases of one CRD.
import { child, getIn, listOf, textOf, type Mapping, type Value } from '../../yaml/value.js';
import { fromTo } from './keywords.js';
import type { CheckCrdsOptions, Finding } from './options.js';
import { compareSchemas } from './schemas.js';

function versionsOf(crd: Mapping): Map<string, Value> {
  return new Map(listOf(getIn(crd, ['spec', 'versions'])).map((version) => [textOf(child(version, 'name')), version]));
}

function schemaOf(version: Value | undefined): Value | undefined {
  return getIn(version, ['schema', 'openAPIV3Schema']);
}

function isServed(version: Value | undefined): boolean {
  return child(version, 'served') === true;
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
      (stored.includes(version) || child(before.get(version), 'storage') === true) && 'stored',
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

export function compareCrds(old: Mapping, now: Mapping, options: CheckCrdsOptions): Finding[] {
  const [oldScope, newScope] = [old, now].map((crd) => getIn(crd, ['spec', 'scope']));
  const scope: Finding[] =
    oldScope === newScope
      ? []
      : [{ validation: 'scope', path: 'spec.scope', text: `changed ${fromTo(oldScope, newScope)}` }];
  const after = versionsOf(now);
  const sameVersion = [...versionsOf(old)].flatMap(([name, version]) =>
    after.has(name) ? compareSchemas(schemaOf(version), schemaOf(after.get(name)), name, options.validations) : [],
  );
  const converted = options.trustsWebhooks && getIn(now, ['spec', 'conversion', 'strategy']) === 'Webhook';
  const released = new Set(
    converted ? [] : betweenServedVersions(old, options).map((finding) => JSON.stringify(finding)),
  );
  const served = converted
    ? []
    : betweenServedVersions(now, options).filter((finding) => !released.has(JSON.stringify(finding)));
  return [...scope, ...removedVersions(old, now), ...sameVersion, ...served];
}
