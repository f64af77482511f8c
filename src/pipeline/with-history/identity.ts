// What a config is known by in a history, and which configs it meets there.
import type { ConfigHistory, Entry } from '../../history/annotation.js';
import { BY_FILE, BY_TEXT, ConfigOrder } from '../../history/order.js';
import type { Recorded } from '../../history/read.js';
import { fail } from '../../report/report.js';
import type { Resource } from '../../resource/resource.js';
import { COMPACT_JSON, renderFlow } from '../../yaml/render.js';
import { isMapping, mappingOf, textOf } from '../../yaml/value.js';
import type { Job } from '../pass.js';
import type { Plan } from '../plan.js';

/** What versions 1 and 2 kept of a config with neither a name nor a file is read under such names. */
const UNNAMED = 'unnamed:';

/** A digest stands for a whole text, which may be long, and may hold secrets. */
export function nameOf({ name, fileName, documents: [config = null] }: Plan): string {
  if (name !== undefined) return name;
  if (fileName !== undefined) return BY_FILE + fileName;
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  // kpt hands over the keys of an inline config in a random order.
  const keys = Object.keys(mappingOf(config)).filter((key) => key !== 'metadata' && key !== 'edits');
  const settings = isMapping(config) ? Object.fromEntries(keys.toSorted().map((key) => [key, config[key]!])) : config;
  return BY_TEXT + createHash('sha256').update(renderFlow(settings, COMPACT_JSON)).digest('hex').slice(0, 12);
}

/** Those of `present` that an earlier release gave this config. */
export function formerNamesOf(plan: () => Plan | undefined, present: ReadonlySet<string>): string[] {
  if (![...present].some((name) => name.startsWith(UNNAMED))) return [];
  const { formerNames } =
    require('../../history/earlier-versions/index.js') as typeof import('../../history/earlier-versions/index.js');
  return formerNames(plan()?.documents ?? []).filter((name) => present.has(name));
}

/** Also gives each config the package that runs it now, as a file may have moved between packages. */
export function orderOf(read: readonly Recorded[], { plan, host }: Job): { order: ConfigOrder; input: Recorded[] } {
  const present = new Set(read.flatMap(({ configs }) => configs.map(({ name }) => name)));
  const pipeline = host.pipelineOf(plan, present);
  const stored = new Map<string, Set<string>>();
  const input = read.map(({ resource, configs }) => ({
    resource,
    configs: configs.map((config) => {
      const { name, up = 0, after = [] } = config;
      const height = pipeline.heightOf?.(resource, config) ?? up;
      if (height === resource.placement.level) {
        if (!stored.has(name)) stored.set(name, new Set());
        for (const each of after) stored.get(name)!.add(each);
      }
      return height === up ? config : { ...config, up: height || undefined };
    }),
  }));
  const { fileName, after = [], replaces = [] } = plan;
  const name = pipeline.name ?? nameOf(plan);
  for (const other of name.startsWith(BY_TEXT) ? overwritersOf(name, input) : []) stored.get(other)?.delete(name);
  const former = formerNamesOf(() => plan, present).filter((each) => !after.includes(each));
  const order = new ConfigOrder({ name, fileName, after, replaces: [...replaces, ...former] }, pipeline, stored);
  // A config that ran after this one, and now runs before it, must not go on saying otherwise.
  const corrected = (config: ConfigHistory, resource: Resource): ConfigHistory => {
    if (
      !config.after?.includes(name) ||
      config.up !== (resource.placement.level || undefined) ||
      order.relationOf(config, resource) !== 'earlier'
    ) {
      return config;
    }
    return { ...config, after: config.after.length > 1 ? config.after.filter((each) => each !== name) : undefined };
  };
  return {
    order,
    input: input.map(({ resource, configs }) => ({
      resource,
      configs: configs.map((each) => corrected(each, resource)),
    })),
  };
}

/** A config that is known by its text keeps its place among others of its kind, unless one has wiped out what it wrote. */
function overwritersOf(name: string, input: readonly Recorded[]): string[] {
  return input.flatMap(({ configs }) => {
    const position = configs.findIndex((config) => config.name === name);
    const paths = new Set(configs[position]?.fields.map(({ path }) => path));
    const wipesOut = ({ path, of, was, now }: Entry): boolean =>
      !of && paths.has(path) && !textOf(now).includes(textOf(was));
    return configs
      .slice(position + 1)
      .flatMap((other) => (other.name.startsWith(BY_TEXT) && other.fields.some(wipesOut) ? other.name : []));
  });
}

export function showConfig({ name }: Pick<ConfigHistory, 'name'>): string {
  return `the config ${JSON.stringify(name.startsWith(BY_FILE) ? name.slice(BY_FILE.length) : name)}`;
}

export function refuseUnordered(input: readonly Recorded[], order: ConfigOrder): void {
  for (const { resource, configs } of input) {
    const other = configs.find((config) => order.relationOf(config, resource) === 'unordered');
    if (!other) continue;
    const name = JSON.stringify(other.name);
    throw fail(
      `${showConfig(other)} has changed this, and nothing says whether it runs before or after this config. If this one runs after it, add "after: [${name}]" here; if before, add "after" to that one and run it. If it is this config under an old name, or is no longer used, add "replaces: [${name}]" to undo its changes`,
      { resource },
    );
  }
}

/** `resource` has entries under the name of this config's file. */
export function anotherJob(name: string, resource: Resource): Error {
  const quoted = JSON.stringify(name);
  return fail(
    `this has changes from a config in a file of the same name, and this config changes none of those fields, so it is probably another job. To keep them, give this config a metadata.name and "after: [${quoted}]". To undo them, add "replaces: [${quoted}]"`,
    { resource },
  );
}
