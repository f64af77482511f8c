// Registries, and the names that leave theirs out.
const DOCKER_HUB = 'docker.io';
const DOCKER_HUB_ALIASES = /^(?:index|registry-1)\.docker\.io(?=\/|$)/;
const REPOSITORY = /^[a-z\d][a-z\d._-]*(?:\/[a-z\d][a-z\d._-]*)*$/;
/** Istio's injector replaces it. */
const INJECTED = 'auto';

/** As a container runtime decides it. */
export function startsWithHost(text: string): boolean {
  return /^(?:localhost|[\w.[\]-]*[.:][\w.:[\]-]*)\//.test(text);
}

/** A host and perhaps a path, such as `quay.io/team`. Undefined for any other text. */
export function registryOf(text: string): string | undefined {
  const registry = text.replace(/\/$/, '');
  return startsWithHost(`${registry}/`) && !registry.includes('//') ? registry : undefined;
}

/** `redis` is `docker.io/library/redis`. Undefined for what only stands in for a name, such as `${IMAGE}`. */
function fullName(name: string): string | undefined {
  if (!startsWithHost(name) && (!REPOSITORY.test(name) || name === INJECTED)) return undefined;
  const full = startsWithHost(name) ? name.replace(DOCKER_HUB_ALIASES, DOCKER_HUB) : `${DOCKER_HUB}/${name}`;
  return full.replace(/^docker\.io\/(?=[^/]+$)/, '$&library/');
}

/** What follows the registry in the name, with its slash. Undefined if the image is from elsewhere. */
export function pathIn(registry: string, name: string): string | undefined {
  const prefix = registry.replace(DOCKER_HUB_ALIASES, DOCKER_HUB);
  const full = fullName(name);
  return full?.startsWith(`${prefix}/`) ? full.slice(prefix.length) : undefined;
}
