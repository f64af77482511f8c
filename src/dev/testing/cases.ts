// The cases in testdata/cases. docs/CONTRIBUTING.md describes their keys.
import { readdirSync, readFileSync } from 'node:fs';
import YAML, { isNode } from 'yaml';

export interface Case {
  readonly title: string;
  readonly kustomize?: string;
  /** As text, so that spellings such as 1.10 reach the command. */
  readonly config: string;
  readonly input: string;
  readonly files?: Record<string, string>;
  readonly env?: Record<string, string>;
  readonly args?: string[];
  readonly output?: string;
  readonly edits?: Record<string, string>;
  readonly error?: string[];
  readonly stderr?: string[];
  readonly hides?: string[];
}

const KEYS = ['kustomize', 'input', 'files', 'env', 'args', 'output', 'edits', 'error', 'stderr', 'hides'];

/** A case without an input has that of the one before it in its file. */
export function readCases(folder = 'testdata/cases'): Case[] {
  return readdirSync(folder).flatMap((file) => {
    let input = '';
    const text = readFileSync(`${folder}/${file}`, 'utf8');
    const untyped = YAML.parseAllDocuments(text, { schema: 'failsafe' });
    return YAML.parseAllDocuments(text).map((document, index): Case => {
      if (document.errors.length > 0) throw new Error(`${file}: ${document.errors[0]!.message}`);
      const { about, config, ...rest } = document.toJS() as Partial<Case> & { about: string };
      const unknown = Object.keys(rest).find((key) => !KEYS.includes(key));
      if (unknown || !about || config === undefined) {
        throw new Error(
          `${file}: case ${index + 1} ${unknown ? `has the unknown key "${unknown}"` : 'needs about and config'}`,
        );
      }
      const node = untyped[index]!.get('config', true);
      input = rest.input ?? input;
      return {
        ...rest,
        input,
        title: `${file}: ${about}`,
        config:
          typeof config === 'string' || !isNode(node)
            ? String(config)
            : new YAML.Document(node, { schema: 'failsafe' }).toString(),
      };
    });
  });
}

/** The input with each of `edits` made, at every place where its text stands. */
export function editedInput({ input, edits = {}, title }: Case): string {
  return Object.entries(edits).reduce((text, [old, now]) => {
    if (!text.includes(old)) throw new Error(`${title}: the input has no ${JSON.stringify(old)}`);
    return text.replaceAll(old, () => now);
  }, input);
}
