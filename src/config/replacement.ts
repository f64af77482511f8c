import type { Replacement } from '../steps/replace/replacement.js';
import { parseTemplate } from '../sources/template.js';
import { child, isList, mappingOf } from '../yaml/value.js';
import { includedDocuments } from './include.js';
import {
  attempt,
  described,
  dictionary,
  list,
  object,
  refined,
  text,
  type InputsOf,
  type OutputsOf,
  type Shape,
} from './shape.js';
import { literal, source } from './source.js';
import type { ConfigNode } from './node.js';
import { target } from './target.js';

const FIELDS = {
  source: described('Where the value comes from: exactly one resource, an environment variable or a file.', source),
  sourceValue: described('The value itself: any YAML value.', literal),
  sources: described('Named sources for the template.', dictionary(source)),
  template: described('Builds one text from the sources: "${name}" is a source and "$$" a dollar.', text),
  targets: described('Where the value goes.', list(target)),
  path: described('A file or glob that holds replacements, in place of the other keys.', text),
};

function valueOf(fields: OutputsOf<typeof FIELDS>, node: ConfigNode): Replacement['from'] | undefined {
  const { sources, template, sourceValue } = fields;
  const given = ['source', 'sourceValue', 'sources'].filter((key) => key in fields);
  if (given.length > 1) return node.mistake(`${given.join(' and ')} are mutually exclusive`);
  if ('template' in fields !== 'sources' in fields) {
    return node.mistake('sources and template go together: the template says how to join the sources');
  }
  if (given.length === 0) return node.mistake('needs a source, a sourceValue, or sources with a template');
  if (!sources || template === undefined) {
    return sourceValue ? { at: node.at, options: {}, title: 'sourceValue', load: () => sourceValue } : fields.source;
  }
  return attempt(node.below('template'), () => ({
    sources,
    pieces: parseTemplate(template, [...sources.keys(), ...Object.keys(mappingOf(child(node.value, 'sources')))]),
  }));
}

const entry: Shape<InputsOf<typeof FIELDS>, Replacement[]> = refined(
  object(FIELDS, { hints: { target: 'did you mean "targets"?' } }),
  (fields, node) => {
    const { path, targets } = fields;
    if ('path' in fields) {
      if (node.reading.included) return node.mistake('a file of replacements cannot name another with path');
      if (Object.keys(fields).length > 1) {
        return node.mistake('path stands alone; the other keys go in the file that it names');
      }
      return path === undefined
        ? undefined
        : includedDocuments(path, node).flatMap((root) => (isList(root.value) ? replacements : entry).read(root) ?? []);
    }
    const from = valueOf(fields, node);
    const written = child(node.value, 'targets');
    if (!('targets' in fields) || (isList(written) && written.length === 0 && !node.reading.included)) {
      node.mistake('needs at least one entry in targets');
    }
    return from && targets && [{ at: node.at, from, targets }];
  },
);

export const replacements: Shape<readonly InputsOf<typeof FIELDS>[], Replacement[]> = described(
  'Copies values into fields. They run in order, and each sees what the earlier ones wrote.',
  refined(list(entry), (entries) => entries.flat()),
);
