// Reads the value of a source or a template.
import { asText } from '../edit/fit.js';
import { checkLength, takePart } from '../edit/part.js';
import { Refusal, refusing } from '../edit/refusal.js';
import type { Workspace } from '../edit/workspace.js';
import { fail, type Location } from '../resource/messages/report.js';
import { describeType, showValue } from '../resource/messages/wording.js';
import { fromBase64, textIn } from '../resource/text/base64.js';
import { isScalar, textOf } from '../yaml/value.js';
import { UNDECODED } from './encoding.js';
import { findExternal, findField } from './find.js';
import { classify, isAimedAtSecret, type Destination } from './secrecy.js';
import type { Payload, Source, SourceOptions, Template } from './source.js';

export interface ReadRequest {
  readonly at: Location;
  readonly targets?: readonly Destination[];
}

export type ReadValue = (from: Source | Template, request: ReadRequest) => Payload | undefined;

export function valueReader(workspace: Workspace): ReadValue {
  return (from, { at, targets = [] }) => {
    const isAimed = targets.some((target) => isAimedAtSecret(target, workspace));
    return 'pieces' in from
      ? readTemplate(from, at, isAimed, workspace)
      : readSource(from, 'source', isAimed, workspace);
  };
}

function explained(title: () => string, payload: Payload, { report }: Workspace): Payload {
  report.explain?.(2, 'plain', `${title()} = ${payload.value === undefined ? '(bytes)' : showValue(payload.value)}`);
  return payload;
}

function readTemplate(
  { sources, pieces }: Template,
  at: Location,
  isAimed: boolean,
  workspace: Workspace,
): Payload | undefined {
  const payloads = new Map(
    Array.from(sources, ([name, source]) => [name, readSource(source, `\${${name}}`, isAimed, workspace)]),
  );
  const all = [...payloads.values()].filter((payload) => payload !== undefined);
  if (all.length < payloads.size) return undefined;
  const textFor = (name: string): string =>
    payloads.get(name)!.line ?? scalarText(payloads.get(name)!, `the template's \${${name}}`);
  const value = refusing(
    () => ({ at }),
    () => {
      const texts = pieces.map((piece, index) => (index % 2 === 0 ? piece : textFor(piece)));
      checkLength(texts.reduce((sum, text) => sum + text.length, 0));
      return texts.join('');
    },
  );
  if (isAimed) workspace.report.secrets.add(value);
  if (all.some((each) => each.undecoded)) workspace.report.add('warning', UNDECODED, { at });
  const payload: Payload = {
    value,
    plainFrom: 'template',
    hashed: all.find((each) => each.hashed)?.hashed,
    onWrite: (path) => all.forEach((each) => each.onWrite?.(path)),
  };
  return explained(() => 'template', payload, workspace);
}

function readSource(source: Source, label: string, isAimed: boolean, workspace: Workspace): Payload | undefined {
  const { report } = workspace;
  const finding = 'selector' in source ? findField(source, workspace) : findExternal(source);
  const { payload, title, absence, subject, decoded } = finding;
  if (payload) {
    const noted = classify(payload, source, finding, isAimed, report.secrets);
    const result = refusing(
      () => subject,
      () => withOptions(payload, source.options, decoded),
    );
    return explained(() => `${label}: ${title()}`, noted(result), workspace);
  }
  const { fallback } = source;
  if (fallback) {
    // A default stands in the config, whichever source it stands in for.
    classify({ value: fallback.value }, source, {}, isAimed, report.secrets);
    return explained(() => `${label}: ${title()} is absent, so its default`, fallback, workspace);
  }
  if (!source.options.optional) throw fail(absence(), subject);
  report.explain?.(2, 'skip', `${label}: ${title()} is absent and optional, so nothing is written`);
  return undefined;
}

function scalarText({ value }: Payload, what: string): string {
  if (value === undefined) throw new Refusal(`${what} needs UTF-8 text, and the source is not`);
  if (!isScalar(value)) throw new Refusal(`${what} needs a scalar, not ${describeType(value)}`);
  return asText(value);
}

function withOptions(given: Payload, { encoding, part }: SourceOptions, decoded = false): Payload {
  let payload = given;
  if (encoding === 'base64' && !decoded) {
    const bytes = fromBase64(scalarText(payload, 'encoding: base64'));
    if (!bytes) throw new Refusal('the source is not base64', textOf(payload.value));
    payload = { ...payload, value: textIn(bytes), bytes, line: undefined };
  }
  if (!part) return payload;
  const text = payload.line ?? scalarText(payload, 'pattern' in part ? 'a pattern' : 'a delimiter');
  return { ...payload, value: takePart(text, part), bytes: undefined, line: undefined };
}
