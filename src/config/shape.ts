// Shapes: one definition that gives a config's types, its validation and its JSON Schema.
import { describeType, didYouMean } from '../report/wording.js';
import { SyntaxMistake } from '../resource/text/regex.js';
import { toPlain } from '../yaml/plain.js';
import { isBooleanWord } from '../yaml/scalar.js';
import { isList, isMapping, isScalar, textOf, type Value } from '../yaml/value.js';
import type { ConfigNode } from './node.js';

export type JsonSchema = Readonly<Record<string, unknown>>;

/** `Input` is what users write, and `Output` what it is read as. */
export interface Shape<Input, Output = Input> {
  readonly schema: JsonSchema;
  /** Undefined after a mistake, which has then been noted. */
  read(node: ConfigNode): Output | undefined;
  /** Only carries the type. */
  readonly input?: Input;
}

export type InputOf<S> = S extends Shape<infer Input, unknown> ? Input : never;
export type OutputOf<S> = S extends Shape<unknown, infer Output> ? Output : never;
type Fields = Record<string, Shape<unknown, unknown>>;
export type InputsOf<F extends Fields> = { readonly [K in keyof F]?: InputOf<F[K]> };
/** A key that is present but mistaken is there, and undefined. */
export type OutputsOf<F extends Fields> = { readonly [K in keyof F]?: OutputOf<F[K]> };

function expecting(node: ConfigNode, expected: string): undefined {
  return node.mistake(
    `must be ${expected}, not ${describeType(node.value)}${expected === 'a string' && isScalar(node.value) ? '; put it in quotes' : ''}`,
  );
}

export const text: Shape<string> = {
  schema: { type: 'string' },
  read: (node) =>
    typeof node.value === 'string' || (isScalar(node.value) && isBooleanWord(node.value))
      ? textOf(node.value)
      : expecting(node, 'a string'),
};

export const flag: Shape<boolean> = {
  schema: { type: 'boolean' },
  read: (node) =>
    typeof toPlain(node.value) === 'boolean' ? toPlain(node.value) === true : expecting(node, 'true or false'),
};

export const integer: Shape<number> = {
  schema: { type: 'integer' },
  read: (node) =>
    Number.isInteger(toPlain(node.value)) ? (toPlain(node.value) as number) : expecting(node, 'an integer'),
};

/** The one shape for which null is a value, and not a key left blank. */
export const anything: Shape<unknown, Value> = { schema: {}, read: (node) => node.value };

export function choice<const T extends string>(choices: readonly T[]): Shape<T> {
  return {
    schema: { type: 'string', enum: choices },
    read: (node) =>
      choices.find((each) => each === node.value) ??
      node.mistake(
        `must be one of ${choices.join(', ')}, not ${JSON.stringify(textOf(node.value))}${didYouMean(textOf(node.value), choices)}`,
      ),
  };
}

export function list<I, O>(item: Shape<I, O>): Shape<readonly I[], O[]> {
  return {
    schema: { type: 'array', items: item.schema },
    read: (node) =>
      isList(node.value)
        ? node.value.map((_, index) => item.read(node.below(index))).filter((each) => each !== undefined)
        : expecting(node, 'a list'),
  };
}

export function dictionary<I, O>(entry: Shape<I, O>): Shape<Readonly<Record<string, I>>, Map<string, O>> {
  return {
    schema: { type: 'object', additionalProperties: entry.schema },
    read(node) {
      if (!isMapping(node.value)) return expecting(node, 'a map');
      const entries = Object.keys(node.value).map((key) => [key, entry.read(node.below(key))] as const);
      return new Map(entries.flatMap(([key, value]) => (value === undefined ? [] : [[key, value] as const])));
    },
  };
}

/** `second` reads the values that `isSecond` picks. */
export function either<I1, I2, O>(
  first: Shape<I1, O>,
  second: Shape<I2, O>,
  isSecond: (value: Value) => boolean,
): Shape<I1 | I2, O> {
  return {
    schema: { anyOf: [first.schema, second.schema] },
    read: (node) => (isSecond(node.value) ? second : first).read(node),
  };
}

interface ObjectRules<F> {
  readonly required?: readonly (keyof F & string)[];
  /** What to say of keys that people expect here. */
  readonly hints?: Readonly<Record<string, string>>;
}

/** Keys match in any case, as in a kustomization. */
export function object<F extends Fields>(
  fields: F,
  { required = [], hints = {} }: ObjectRules<F> = {},
): Shape<InputsOf<F>, OutputsOf<F>> {
  const names = Object.keys(fields);
  return {
    schema: {
      type: 'object',
      properties: Object.fromEntries(names.map((name) => [name, fields[name]!.schema])),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    },
    read(node) {
      if (!isMapping(node.value)) return expecting(node, 'a map');
      const read: Record<string, unknown> = {};
      for (const key of Object.keys(node.value)) {
        const name = Object.hasOwn(fields, key) ? key : names.find((each) => each.toLowerCase() === key.toLowerCase());
        const inner = node.below(key);
        if (name === undefined) {
          inner.mistake(
            `unknown key${Object.hasOwn(hints, key) ? `; ${hints[key]}` : didYouMean(key, names) || `; the keys here are ${names.join(', ')}`}`,
          );
        } else if (name in read) inner.mistake(`duplicate key, as ${name} is given already`);
        else if (inner.value !== null || !('type' in fields[name]!.schema)) read[name] = fields[name]!.read(inner);
      }
      for (const name of required) if (!(name in read)) node.mistake(`needs ${name}`);
      return read as OutputsOf<F>;
    },
  };
}

export function described<I, O>(description: string, shape: Shape<I, O>): Shape<I, O> {
  return { schema: { description, ...shape.schema }, read: shape.read };
}

/** Checks and converts what `shape` has read. `convert` may throw a SyntaxMistake. */
export function refined<I, O, R>(
  shape: Shape<I, O>,
  convert: (value: O, node: ConfigNode) => R | undefined,
): Shape<I, R> {
  return {
    schema: shape.schema,
    read(node) {
      const value = shape.read(node);
      return value === undefined ? undefined : attempt(node, () => convert(value, node));
    },
  };
}

export function attempt<T>(node: ConfigNode, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof SyntaxMistake) return node.mistake(error.message);
    throw error;
  }
}

export function oneOrMore<I, O>(item: Shape<I, O>): Shape<I | readonly I[], O[]> {
  return either(
    refined(item, (value) => [value]),
    list(item),
    isList,
  );
}
