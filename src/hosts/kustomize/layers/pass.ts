// One run of kustomize, as its plugin sees it.
import type { Plan } from '../../../pipeline/plan.js';
import { fail, showId, type Report } from '../../../report/report.js';
import { NEEDS_HASH } from '../../../resource/bookkeeping.js';
import { identityOf, sameId, type Id } from '../../../resource/id.js';
import { kustomizeIds } from '../../../resource/kustomize-ids.js';
import type { Origin, Resource } from '../../../resource/resource.js';
import { withSpellingOfFile } from '../../../sources/spelling.js';
import { textOf, type Mapping } from '../../../yaml/value.js';
import { Output } from '../../output.js';
import type { Kustomization } from '../kustomization.js';
import { SEPARATOR } from '../output/printout.js';
import { SERIAL } from '../output/wrapper.js';
import type { Use } from './chain.js';
import type { LayerConfig, LayerConfigs } from './configs.js';
import { readInput, setKnown, type Known } from './input.js';
import { runAtLayer, runsAtEnd } from './layer-run.js';
import { Reads, writesTo, type FieldRead, type FinalValues } from './reads.js';
import type { PluginCall } from './relay.js';
import { Serials, type Sighting, type Tracked } from './serials.js';

export interface PassSetting {
  readonly configs: LayerConfigs;
  readonly finalValues: FinalValues;
  /** Whether kustomize itself may copy the text of a field. */
  readonly copiesText: boolean;
  /** The values that lie over the config of the call with this index. */
  overlayValues(index: number, config: LayerConfig): readonly Mapping[];
  planOf(config: LayerConfig, overlayValues: readonly Mapping[]): Plan;
  /** The config for which this one's result may wait. */
  nextInChain(use: Use): Use | undefined;
  knownOf(sightings: readonly Sighting[], tracked: readonly Tracked[], config: LayerConfig): Known[];
}

/** What one config did at its layer. */
export interface Call {
  readonly config: LayerConfig;
  readonly folder: string;
  /** Undefined if it could not be loaded. */
  readonly plan: Plan | undefined;
  readonly overlayValues: readonly Mapping[] | undefined;
  /** In the order in which it got them, and then those that it made. */
  readonly resources: readonly Tracked[];
  /** With the ids that it gave them. */
  readonly renamed: ReadonlyMap<Tracked, Id>;
  /** kustomize puts what it does not know by id at the end of its list. */
  readonly movesResources: boolean;
  readonly reads: Reads;
  readonly known: readonly Known[];
}

/** kustomize hashes all of any other kind, so a serial would change its name. */
function takesSerial({ id, bookkeeping }: Resource): boolean {
  return textOf(bookkeeping[NEEDS_HASH]) !== 'enabled' || id.kind === 'ConfigMap' || id.kind === 'Secret';
}

function sightingOf(resource: Resource): Sighting {
  const { id, bookkeeping } = resource;
  return { resource, serial: textOf(bookkeeping[SERIAL]), ids: [...kustomizeIds(bookkeeping, id), id] };
}

export class Pass {
  readonly calls: Call[] = [];
  readonly serials = new Serials();
  /** The keys of the reads whose field a config wrote afterwards. */
  readonly overwritten = new Set<string>();
  /** By the kustomization whose resources they are. */
  private readonly waiting = new Map<Kustomization | undefined, { readonly next: Use; readonly text: string }>();
  private readonly readsOf = new Map<Tracked, FieldRead[]>();

  /** A pass with an `original` only repeats that one without serials, for the exact text. */
  constructor(
    private readonly setting: PassSetting,
    readonly report: Report,
    private readonly original?: Pick<Pass, 'calls'>,
  ) {}

  /** The resources that the plugin is to print. */
  answer(call: PluginCall): string {
    const config = this.setting.configs.at(this.calls.length, call);
    const { use } = config;
    const waited = this.waiting.get(use?.lister.owner);
    this.waiting.delete(use?.lister.owner);
    if (waited && (waited.next.lister !== use!.lister || waited.next.plugin !== use!.plugin)) throw outOfOrder();
    const input = [waited?.text, call.input].filter(Boolean).join(SEPARATOR);
    const text = this.run(config, { ...call, input }, waited !== undefined);
    const next = use && this.setting.nextInChain(use);
    if (!next) return text;
    this.waiting.set(use.lister.owner, { next, text });
    return '';
  }

  /** For a run that kustomize has finished. */
  checkNoneIsWaiting(): void {
    if (this.waiting.size > 0) throw outOfOrder();
  }

  private run(config: LayerConfig, call: PluginCall, hasWaited: boolean): string {
    const index = this.calls.length;
    const document = readInput(call.input);
    const input = document.resources;
    if (hasWaited) checkIdsDiffer(input, config);
    const sightings = input.map(sightingOf);
    const recognised = this.original ? [] : this.serials.recognise(sightings, false);
    const tracked = input.map(({ id }, position) => recognised[position] ?? this.serials.add(id));
    const known = this.original?.calls[index]?.known ?? this.setting.knownOf(sightings, tracked, config);
    input.forEach((resource, position) => setKnown(resource, known[position]));
    const byOrigin = new Map<Origin, Tracked>(input.map(({ origin }, position) => [origin, tracked[position]!]));

    let plan: Plan | undefined;
    let overlayValues: readonly Mapping[] | undefined;
    const { output, renamed, reads } = runAtLayer(
      {
        name: config.name,
        input,
        previousIds: sightings.map(({ ids }) => ids.slice(0, -1)),
        plan: () => {
          plan = this.setting.planOf(config, (overlayValues = this.setting.overlayValues(index, config)));
          return { ...plan, steps: plan.steps.filter((step) => !runsAtEnd(step)) };
        },
        newReads: () => new Reads(index, this.setting.finalValues, ({ origin }) => byOrigin.get(origin)),
      },
      this.report,
    );

    for (const { origin, id } of output) if (!byOrigin.has(origin)) byOrigin.set(origin, this.serials.add(id));
    const resources = [...byOrigin.values()];
    for (const resource of output) noteId(byOrigin.get(resource.origin)!, resources, resource.asRead.id, resource.id);
    this.noteWrites(reads, output, byOrigin);
    const newIds = new Map(
      output.flatMap(({ origin, id }) => (renamed.has(origin) ? [[byOrigin.get(origin)!, id] as const] : [])),
    );
    this.calls.push({
      config,
      folder: call.folder,
      plan,
      overlayValues,
      resources,
      renamed: newIds,
      movesResources: hasWaited || renamed.size > 0,
      reads,
      known,
    });

    const given = new Map(input.map(({ origin, bookkeeping }) => [origin, bookkeeping]));
    const spelled = this.setting.copiesText ? output.map(withSpellingOfFile) : output;
    const stored = spelled.map((resource) =>
      withSerial(resource, given.get(resource.origin), this.original ? undefined : byOrigin.get(resource.origin)),
    );
    return new Output(stored, 'kustomize').stream([document]).join('');
  }

  private noteWrites({ fields }: Reads, output: readonly Resource[], byOrigin: ReadonlyMap<Origin, Tracked>): void {
    for (const read of fields) {
      const tracked = read.holder?.tracked;
      if (tracked) (this.readsOf.get(tracked) ?? this.readsOf.set(tracked, []).get(tracked)!).push(read);
    }
    const own = new Set(fields);
    for (const resource of output.filter(({ written }) => written.length > 0)) {
      for (const read of this.readsOf.get(byOrigin.get(resource.origin)!) ?? []) {
        const { object, writes } = read.holder!;
        if (writesTo(resource, read.source, object) > (own.has(read) ? writes : 0)) this.overwritten.add(read.key);
      }
    }
  }
}

/** kustomize checks this as it gathers them, but it has not seen those that waited. */
function checkIdsDiffer(resources: readonly Resource[], { lister }: LayerConfig): void {
  const seen = new Set<string>();
  for (const { id } of resources) {
    const key = `${id.version} ${identityOf(id)}`;
    if (seen.has(key)) throw fail(`${showId(id)} is listed twice in ${lister!.owner.name} and its Components`);
    seen.add(key);
  }
}

function outOfOrder(): Error {
  return fail('kustomize did not run the configs in the order in which its kustomizations list them');
}

function noteId(tracked: Tracked, company: readonly Tracked[], ...ids: Id[]): void {
  tracked.company = company;
  for (const id of ids) if (!sameId(id, tracked.ids.at(-1)!)) tracked.ids.push(id);
}

/** With the bookkeeping that it came with, some of which the run did not get. */
function withSerial(resource: Resource, given: Mapping | undefined, tracked: Tracked | undefined): Resource {
  const bookkeeping = given ?? resource.bookkeeping;
  const restored = resource.with({ bookkeeping });
  if (!tracked || bookkeeping[SERIAL] === tracked.serial || !takesSerial(restored)) return restored;
  return resource.with({ content: resource.object, bookkeeping: { ...bookkeeping, [SERIAL]: tracked.serial } });
}
