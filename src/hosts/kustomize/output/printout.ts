// What a build printed, resource by resource, with the wrapper's additions cut out again.
// kustomize prints sorted keys in one fixed layout, so cutting out their lines gives the bytes of a plain build.
import { LOCAL_CONFIG } from '../../../resource/annotations.js';
import { KUSTOMIZE_ORIGIN, TRANSFORMATIONS } from '../../../resource/bookkeeping.js';
import { Embedded } from '../../../yaml/embedded.js';
import { mappingOf, type Mapping, type Value } from '../../../yaml/value.js';
import { CONFIG_API_VERSION } from '../kustomization.js';
import { ANNOTATIONS_COPY, SERIAL, WAS_HASHED, WAS_LOCAL } from './wrapper.js';

export const SEPARATOR = '---\n';

export interface Printed {
  readonly text: string;
  readonly role: 'output' | 'local' | 'config';
  /** The annotations as they were before the end of the build. Only for a resource that has previous ids. */
  readonly internal?: Mapping | undefined;
  /** The annotations that the wrapper added or asked for. */
  readonly marks: Mapping;
  /** Given by a config that ran at its layer. */
  readonly serial?: string | undefined;
}

/** A key's line and the deeper or empty lines after it, from the line break before it. */
function entry(indent: number, keys: readonly string[], flags = ''): RegExp {
  const names = keys.join('|').replaceAll('.', '\\.');
  return new RegExp(`\\n {${indent}}(?:${names}):[^\\n]*(?:\\n(?: {${indent + 1}}[^\\n]*|(?=\\n)))*`, flags);
}

const COPY = entry(0, [ANNOTATIONS_COPY]);
const METADATA = entry(0, ['metadata']);
const ANNOTATIONS = entry(2, ['annotations']);
const MARKS = entry(4, [KUSTOMIZE_ORIGIN, TRANSFORMATIONS, WAS_LOCAL, WAS_HASHED], 'g');
const SERIAL_LINE = new RegExp(`\\n {4}${SERIAL}: "(\\d+)"`);
const KEPT_LOCAL = `\n    ${LOCAL_CONFIG}: "false"`;

export function documentsIn(stdout: string): string[] {
  return stdout === '' ? [] : stdout.split(/(?<=\n)---\n/);
}

function roleOf(text: string, isLocal: boolean): Printed['role'] {
  return `\n${text}`.includes(`\napiVersion: ${CONFIG_API_VERSION}\n`) ? 'config' : isLocal ? 'local' : 'output';
}

export function readPlain(stdout: string): Printed[] {
  return documentsIn(stdout).map((text) => ({ text, role: roleOf(text, false), marks: {} }));
}

function cutMarks(text: string): { text: string; marks: string; serial: string | undefined } {
  let marks = '';
  let serial: string | undefined;
  const cut = (annotations: string): string => {
    marks = annotations.match(MARKS)?.join('') ?? '';
    serial = SERIAL_LINE.exec(annotations)?.[1];
    const rest = annotations.replace(MARKS, '').replace(SERIAL_LINE, '');
    if (rest === '\n  annotations:') return '';
    return marks.includes(WAS_LOCAL) ? rest.replace(KEPT_LOCAL, KEPT_LOCAL.replace('false', 'true')) : rest;
  };
  return { text: text.replace(METADATA, (metadata) => metadata.replace(ANNOTATIONS, cut)), marks, serial };
}

export function readWrapped(stdout: string): Printed[] {
  const cuts = documentsIn(stdout).map((document) => ({
    copy: COPY.exec(document)?.[0] ?? '',
    ...cutMarks(document.replace(COPY, '')),
  }));
  // Each distinct text is parsed once, and all in one call.
  const texts = [...new Set(cuts.flatMap(({ copy, marks }) => [copy, marks]))].filter(Boolean);
  const { documents } = new Embedded(texts.map((text) => `---${text}\n`).join(''));
  const values = new Map<string, Value | undefined>(texts.map((text, index) => [text, documents[index]]));
  return cuts.map(({ text, copy, marks, serial }) => ({
    text,
    serial,
    role: roleOf(text, marks.includes(WAS_LOCAL)),
    internal: copy ? mappingOf(mappingOf(values.get(copy))[ANNOTATIONS_COPY]) : undefined,
    marks: mappingOf(values.get(marks)),
  }));
}

const LONG_NUMBER = /[:-] -?(?:\d{16,}|[\d.]+e\+\d+)\n/;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT/;
const HASHED_BY_DATA = /\nkind: (?:ConfigMap|Secret)\n/;

/** Whether asking for ids or origins may have changed the resource from what a plain build gives. */
export function mayBeAltered({ text, internal, marks }: Printed, hasVars: boolean): boolean {
  // A replacement has copied the annotations to another field, or they went into the hash.
  if ([KUSTOMIZE_ORIGIN, TRANSFORMATIONS, SERIAL].some((key) => text.includes(key))) return true;
  if (WAS_HASHED in marks && !HASHED_BY_DATA.test(text)) return true;
  // A JSON patch rounds long numbers, and respells the unquoted numbers and dates that vars and annotations take as text.
  return (
    internal !== undefined &&
    (hasVars ||
      LONG_NUMBER.test(text) ||
      Object.values(internal).some((value) => typeof value !== 'string' || TIMESTAMP.test(value)))
  );
}
