// The values that lie over a config at its layer. The configs above it run later, so they are read from their files.
import { fail } from '../../../report/report.js';
import { equal, type Mapping } from '../../../yaml/value.js';
import { CONFIG_API_VERSION, type Kustomization } from '../kustomization.js';
import { valuesAbove, valuesIn, type ValuesOf } from '../overlay-values.js';
import type { LayerConfig } from './configs.js';
import type { Declared } from './declared.js';
import type { Call } from './pass.js';

/** Whether it has anything that could read a value. */
function mayReadValues({ object }: LayerConfig): boolean {
  return /"(?:values|substitute|setters)"|\$\{/.test(JSON.stringify(object));
}

export class LayerValues {
  /** Of the configs under `resources` as kustomize left them, by the route of their kustomization. */
  private atEnd: ReadonlyMap<string, readonly Mapping[]> | undefined;
  /** Of the remote configs above a call, by its index. */
  private remote: readonly (readonly Mapping[])[] = [];

  constructor(
    private readonly root: Kustomization,
    private readonly declared: ReadonlyMap<string, Declared>,
  ) {}

  /** Of the configs under a kustomization's `transformers`. */
  readonly inTransformers: ValuesOf = ({ target }) =>
    valuesIn((this.declared.get(target)?.plugins ?? []).filter(hasOurApiVersion).map(({ object }) => object));

  over(index: number, config: LayerConfig): readonly Mapping[] {
    if (!mayReadValues(config)) return [];
    const listers = config.lister ? [config.lister] : this.root.all.filter(({ file }) => !file);
    const [local = [], ...others] = listers.map((lister) => valuesAbove(lister, this.inKustomization));
    if (others.some((each) => !equal(each, local))) {
      throw fail('cannot tell which remote base has this config, and their overlays give different values; use --set');
    }
    return [...(this.remote[index] ?? []), ...local];
  }

  /** Takes in what only a finished pass shows. */
  learn(calls: readonly Call[], atEnd: ReadonlyMap<string, readonly Mapping[]>): void {
    this.atEnd = atEnd;
    const remote = calls.filter(({ config }) => !config.use && config.object.values !== undefined);
    this.remote = calls.map((call, index) =>
      valuesIn(
        remote.filter((each) => calls.indexOf(each) > index && liesOver(each, call)).map(({ config }) => config.object),
      ),
    );
  }

  private readonly inKustomization: ValuesOf = (kustomization) => {
    const listed = (): Mapping[] =>
      valuesIn(
        kustomization.files
          .flatMap((file) => (file.mayHoldConfig ? file.resources : []))
          .filter(hasOurApiVersion)
          .map(({ object }) => object),
      );
    return [
      ...this.inTransformers(kustomization),
      ...(this.atEnd ? (this.atEnd.get(kustomization.route) ?? []) : listed()),
    ];
  };
}

function hasOurApiVersion({ object }: { readonly object: Mapping }): boolean {
  return object.apiVersion === CONFIG_API_VERSION;
}

/** For a later config whose kustomization is not at hand. */
function liesOver(later: Call, earlier: Call): boolean {
  const standBeside = later.folder === earlier.folder || (later.config.isInComponent && earlier.config.isInComponent);
  return !standBeside && earlier.resources.some((tracked) => later.resources.includes(tracked));
}
