// Reads the value of a source or a template.
import { asText } from '../edit/fit.js';
import type { Carried } from '../edit/target.js';
import { checkLength, takePart } from '../edit/part.js';
import { Refusal, refusing } from '../edit/refusal.js';
import type { Workspace } from '../edit/workspace.js';
import { fail, type Location } from '../report/report.js';
import { describeType, showValue } from '../report/wording.js';
import { NAME } from '../resource/id.js';
import type { Origin, Resource } from '../resource/resource.js';
import { fromBase64, textIn } from '../resource/text/base64.js';
import { isScalar, textOf, type Mapping } from '../yaml/value.js';
import { UNDECODED } from './encoding.js';
import { applyFilters } from './filters.js';
import { findExternal, findField, type Finding } from './find.js';
import { payloadForField, type FinalValue, type LaterLayers, type LayeredPayload } from './later-layers.js';
import { parsed } from './format.js';
import { classify, isAimedAtSecret, type Destination } from './secrecy.js';
import { usesSelf, type Payload, type Source, type SourceOptions, type Template } from './source.js';
import { spelledAsInFile } from './spelling.js';
import type { Variables, VariableSources } from './variables.js';

export interface ReadRequest {
  readonly at: Location;
  /** Where the value will go. */
  readonly targets?: readonly Destination[];
  /** What to call it in an explanation. */
  readonly label?: string;
  /** The resource that `self` stands for. */
  readonly self?: Resource;
}

/** Each method gives undefined for a source that is optional and absent. */
export class SourceReader {
  /** Set for a config that runs in the middle of a kustomize build. */
  laterLayers: LaterLayers | undefined;

  constructor(
    readonly workspace: Workspace,
    private readonly values: Mapping,
  ) {}

  read(from: Source | Template, request: ReadRequest): Payload | undefined {
    return this.readEach(from, request)(request.self!);
  }

  /** Reads what does not depend on the resource now, and the rest once for each resource. */
  readEach(
    from: Source | Template,
    { at, targets = [], label = 'source' }: ReadRequest,
  ): (self: Resource) => Payload | undefined {
    const isAimed = targets.some((target) => isAimedAtSecret(target, this.workspace));
    const reader = (source: Source, name: string): ((self: Resource) => Payload | undefined) => {
      const shared = usesSelf(source) ? undefined : this.readSource(source, name, isAimed, undefined);
      return (self) => (usesSelf(source) ? this.readSource(source, name, isAimed, self) : shared);
    };
    let read: (self: Resource) => Payload | undefined;
    if ('pieces' in from) {
      const readers = Array.from(from.sources, ([name, source]) => [name, reader(source, `\${${name}}`)] as const);
      read = (self) => this.filled(from, new Map(readers.map(([name, each]) => [name, each(self)])), at, isAimed);
    } else read = reader(from, label);
    if (!usesSelf(from)) {
      const payload = read(undefined!);
      return () => payload;
    }
    const known = new Map<Origin, Payload | undefined>();
    return (self) => (known.has(self.origin) ? known : known.set(self.origin, read(self))).get(self.origin);
  }

  /** For a name or a part of an image, which is one line of text. */
  readText(
    from: Source | Template,
    request: ReadRequest & { readonly mayBeEmpty?: boolean; readonly isPartOfName?: boolean },
  ): (Carried & { readonly text: string }) | undefined {
    const given = this.read(from, request);
    const payload = given && request.isPartOfName ? payloadForField(given, NAME) : given;
    const text = payload && lineOf(payload, 'this key', request.at);
    // An empty variable of CI must not deploy the old tag.
    if (text === '' && !request.mayBeEmpty && !payload!.mayBeAbsent && !('fallback' in from && from.fallback)) {
      const problem =
        'pieces' in from
          ? 'the text is empty once its placeholders are filled'
          : 'the source is empty; if that may be, make it optional';
      throw fail(problem, { at: request.at });
    }
    return payload && { ...payload, text: text! };
  }

  /** Each variable is read when it is first asked for. */
  readVariables(sources: VariableSources): Variables {
    const { laterLayers, values, workspace } = this;
    const read = (source: Source, label: string): Payload | undefined => this.readSource(source, label, false);
    if (!laterLayers || sources.from.length === 0) {
      const { variablesFrom } = require('./variables.js') as typeof import('./variables.js');
      return variablesFrom(sources, values, workspace, read);
    }
    const { variablesAtLayer } = require('./layered-variables.js') as typeof import('./layered-variables.js');
    const readFinal = (final: FinalValue, label: string): Payload => this.finalPayload(final, label, false);
    return variablesAtLayer(sources, { values, workspace, laterLayers, read, readFinal });
  }

  private filled(
    template: Template,
    payloads: ReadonlyMap<string, LayeredPayload | undefined>,
    at: Location,
    isAimed: boolean,
  ): LayeredPayload | undefined {
    const { pieces } = template;
    const { report } = this.workspace;
    const all = [...payloads.values()].filter((payload) => payload !== undefined);
    if (all.length < payloads.size) return undefined;
    const texts = pieces.map((piece, index) =>
      index % 2 === 0 ? piece : lineOf(payloads.get(piece)!, `the template's \${${piece}}`, at),
    );
    refusing(
      () => ({ at }),
      () => checkLength(texts.reduce((sum, text) => sum + text.length, 0)),
    );
    const value = texts.join('');
    if (isAimed) report.secrets.add(value);
    if (all.some((each) => each.undecoded)) report.add('warning', UNDECODED, { at });
    const atLayer = (): Payload | undefined =>
      this.filled(
        template,
        new Map(Array.from(payloads, ([name, each]) => [name, payloadForField(each!, NAME)])),
        at,
        isAimed,
      );
    return this.explained(() => 'template', {
      ...(all.some((each) => each.atLayer) && { atLayer }),
      value,
      plainFrom: 'template',
      mayBeAbsent: all.some((each) => each.mayBeAbsent),
      hashed: all.find((each) => each.hashed)?.hashed,
      onWrite: (path) => all.forEach((each) => each.onWrite?.(path)),
    });
  }

  private readSource(source: Source, label: string, isAimed: boolean, self?: Resource): LayeredPayload | undefined {
    if (!('selector' in source)) {
      return this.payloadOf(source, findExternal(source, this.values, this.workspace.report), label, isAimed);
    }
    const finding = findField(source, this.workspace, self);
    if (!this.laterLayers) return this.payloadOf(source, finding, label, isAimed);
    const final = this.laterLayers.field(source, finding);
    if (final) return this.finalPayload({ ...final, source }, label, isAimed);
    if (finding.payload || source.fallback || source.options.optional) {
      return this.payloadOf(source, finding, label, isAimed);
    }
    // The build goes on, as a later layer may bring the source. The next pass then has no such error.
    this.workspace.report.add('error', finding.absence(), finding.subject);
    return undefined;
  }

  private finalPayload({ source, finding, name }: FinalValue, label: string, isAimed: boolean): LayeredPayload {
    const payload = this.payloadOf(source, finding, label, isAimed)!;
    if (!name) return payload;
    name.onRead(payload.value);
    return { ...payload, atLayer: () => this.payloadOf(source, name.atLayer(), `${label}, for a name`, isAimed) };
  }

  private payloadOf(source: Source, found: Finding, label: string, isAimed: boolean): Payload | undefined {
    const finding = 'selector' in source ? spelledAsInFile(found, source) : found;
    const { report } = this.workspace;
    const { payload, title, absence, subject, decoded } = finding;
    if (payload) {
      const noted = classify(payload, source, finding, isAimed, report.secrets);
      const result = refusing(
        () => subject,
        () => filtered(parsed(withOptions(payload, source.options, decoded), source.options), source.options),
      );
      return this.explained(
        () => `${label}: ${title()}`,
        noted(source.options.optional ? { ...result, mayBeAbsent: true } : result),
      );
    }
    const { fallback } = source;
    if (fallback) {
      // A default stands in the config, whichever source it stands in for.
      const noted = classify({ value: fallback.value }, source, {}, isAimed, report.secrets);
      const result = refusing(
        () => subject,
        () => filtered(fallback, source.options),
      );
      return this.explained(() => `${label}: ${title()} is absent, so its default`, noted(result));
    }
    if (!source.options.optional) throw fail(absence(), subject);
    report.explain?.(2, 'skip', `${label}: ${title()} is absent and optional, so nothing is written`);
    return undefined;
  }

  private explained(title: () => string, payload: LayeredPayload): LayeredPayload {
    this.workspace.report.explain?.(
      2,
      'plain',
      `${title()} = ${payload.value === undefined ? '(bytes)' : showValue(payload.value)}`,
    );
    return payload;
  }
}

function lineOf(payload: Payload, what: string, at: Location): string {
  return (
    payload.line ??
    refusing(
      () => ({ at }),
      () => scalarText(payload, what),
    )
  );
}

function scalarText({ value }: Payload, what: string): string {
  if (value === undefined) throw new Refusal(`${what} needs UTF-8 text, and the source is not`);
  if (!isScalar(value)) throw new Refusal(`${what} needs a scalar, not ${describeType(value)}`);
  return asText(value);
}

function filtered(payload: Payload, { filters = [] }: SourceOptions): Payload {
  if (filters.length === 0) return payload;
  const value = applyFilters(payload.line ?? scalarText(payload, 'a filter'), filters);
  return { ...payload, value, bytes: undefined, line: undefined };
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
