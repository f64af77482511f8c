// The variables and files that sources name. Each is read when the run first needs it, and a file only once.
import type { ConfigEnvironment } from '../io/config-environment.js';
import { isEnvFile, parseEnvFile } from '../io/env-file.js';
import { decodeLeniently } from '../io/read.js';
import { fail } from '../report/report.js';
import { textIn } from '../resource/text/base64.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import type { Payload } from '../sources/source.js';
import type { ConfigNode } from './node.js';

/** The environment refuses what is out of bounds. */
function reading<T>({ at }: ConfigNode, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SyntaxMistake ? fail(error.message, { at }) : error;
  }
}

/** An empty variable counts as absent, unless it `mayBeEmpty`. */
export function loadVariable(name: string, node: ConfigNode, mayBeEmpty = false): Payload | undefined {
  const { env } = node.reading.environment;
  const value = reading(node, () => (Object.hasOwn(env, name) ? env[name] : undefined));
  if (value !== undefined && lostBytes(value)) {
    throw fail(`the environment variable ${name} ${NOT_UTF8}`, { at: node.at });
  }
  return value || (value === '' && mayBeEmpty) ? { value, plainFrom: 'env' } : undefined;
}

export const NOT_UTF8 = 'is not UTF-8 text; pass it as base64, or in a file';

/** Node puts this character for each byte of a variable or an argument that is not UTF-8. */
export function lostBytes(text: string): boolean {
  return text.includes('\ufffd');
}

/** Undefined for bytes that are not text. */
function textOfFile(bytes: Buffer): string | undefined {
  const text = textIn(bytes) ?? [decodeLeniently(bytes)].find((each) => !lostBytes(each));
  return text?.replace(/^\ufeff/, '');
}

const loaded = new WeakMap<ConfigEnvironment, Map<string, Payload | undefined>>();

/** With `forFields`, a .env file gives its variables as a map. */
export function loadFile(file: string, node: ConfigNode, forFields = false): Payload | undefined {
  const { environment } = node.reading;
  const files = loaded.get(environment) ?? loaded.set(environment, new Map()).get(environment)!;
  const isParsed = forFields && isEnvFile(file);
  const key = `${isParsed} ${file}`;
  if (files.has(key)) return files.get(key);
  if (isParsed) {
    const whole = loadFile(file, node);
    files.set(key, typeof whole?.value === 'string' ? { ...whole, value: parseEnvFile(whole.value, file) } : whole);
  } else {
    const bytes = reading(node, () => environment.readFile(file));
    const value = bytes && textOfFile(Buffer.from(bytes));
    files.set(key, bytes && { value, bytes, line: /^([^\r\n]*)\r?\n$/.exec(value ?? '')?.[1], plainFrom: 'file' });
  }
  return files.get(key);
}
