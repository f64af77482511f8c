// A host whose namespace is a variable may mean any Service of that name, so it does not follow a rename.
import { podSpecPaths } from '../../kubernetes/pods.js';
import type { Report } from '../../report/report.js';
import { showValue } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';
import { child, listOf, textOf, type Path } from '../../yaml/value.js';

const HOST = /(?<![-\w.])([a-z\d][-a-z\d]*)\.\$[({]\w+[)}]\.svc\b/g;

export function noteVariableHosts(resources: readonly Resource[], report: Report): void {
  const services = resources.filter(({ id }) => id.kind === 'Service' && id.group === '');
  const gone = new Set(services.map(({ asRead }) => asRead.id.name));
  for (const { id } of services) gone.delete(id.name);
  if (gone.size === 0) return;
  for (const resource of resources) {
    for (const { path, text } of settingsWithHosts(resource)) {
      const [host] = [...text.matchAll(HOST)].find(([, name]) => gone.has(name!)) ?? [];
      if (host === undefined) continue;
      report.add(
        'info',
        `${showValue(host)} is left as it is, as its namespace is a variable; if it means the Service that was renamed, write it with a replacement`,
        { resource, field: path },
      );
    }
  }
}

/** Kubernetes expands variables in a container's command, arguments and environment. */
function settingsWithHosts(resource: Resource): { path: Path; text: string }[] {
  const found: { path: Path; text: string }[] = [];
  for (const spec of podSpecPaths(resource)) {
    for (const list of ['initContainers', 'containers']) {
      listOf(resource.read([...spec, list])).forEach((container, index) => {
        for (const key of ['command', 'args', 'env']) {
          listOf(child(container, key)).forEach((item, position) => {
            const text = textOf(key === 'env' ? child(item, 'value') : item);
            if (text.includes('.svc')) found.push({ path: [...spec, list, index, key, position], text });
          });
        }
      });
    }
  }
  return found;
}
