// The step's `path`: where a new copy's file goes.
import type { Id } from '../../resource/id.js';
import { asFileName } from '../../resource/origins.js';
import { SyntaxMistake } from '../../resource/text/regex.js';

const PLACEHOLDER = /\$\{([^}]*)\}/g;
const PARTS = new Map<string, (id: Id) => string>([
  ['namespace', ({ namespace }) => namespace],
  ['kind', ({ kind }) => kind.toLowerCase()],
  ['name', ({ name }) => name],
]);

/** A later run must find the copies again, so the path stays among the files that a folder's reading takes in. */
export function compileFilePath(template: string): (id: Id) => string {
  const unknown = [...template.matchAll(PLACEHOLDER)].find(([, name]) => !PARTS.has(name!));
  if (unknown || template.replace(PLACEHOLDER, '').includes('${')) {
    throw new SyntaxMistake(`takes only \${namespace}, \${kind} and \${name}${unknown ? `, not ${unknown[0]}` : ''}`);
  }
  const relative = template.replace(/^\.\//, '');
  if (relative.split(/[/\\]/).some((segment) => segment === '' || segment.startsWith('.'))) {
    throw new SyntaxMistake('must be a relative path, with no part that is empty or starts with a dot');
  }
  if (!/\.ya?ml$/.test(relative)) throw new SyntaxMistake('must end in .yaml or .yml');
  return (id) => relative.replace(PLACEHOLDER, (_, name: string) => asFileName(PARTS.get(name)!(id)));
}
