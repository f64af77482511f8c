// The command's pipeline without its process, for tests that run it thousands of times.
import { loadConfigText } from '../../config/load.js';
import { configEnvironment } from '../../io/config-environment.js';
import { runJob } from '../../hosts/job.js';
import { Output } from '../../hosts/output.js';
import type { Plan } from '../../pipeline/plan.js';
import { readDocument } from '../../io/parse.js';
import { Report } from '../../report/report.js';
import type { HistoryMode } from '../../history/storage.js';
import { kustomizeHost } from '../../hosts/kustomize/plugin-host.js';
import { chainHost, plainHost } from '../../hosts/plain.js';

export interface Ran {
  /** Undefined if the run failed. */
  readonly text: string | undefined;
  /** Each as `severity: message`. */
  readonly messages: readonly string[];
}

export interface RunSetting {
  readonly folder?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** The configs in order, as a Kptfile would list them. */
  readonly pipeline?: readonly object[];
}

export function runText(
  config: object | string,
  text: string,
  history: HistoryMode = 'strip',
  { folder = '.', env = {}, pipeline = [] }: RunSetting = {},
): Ran {
  const report = new Report(true);
  let output: string | undefined;
  try {
    const document = readDocument({ text });
    const load = (each: object | string): Plan =>
      loadConfigText({ text: typeof each === 'string' ? each : JSON.stringify(each) }, configEnvironment(folder, env));
    const plan = load(config);
    const resources = runJob(
      document.resources,
      {
        plan,
        host:
          history === 'kustomize'
            ? kustomizeHost()
            : pipeline.length > 0
              ? chainHost(history === 'keep', pipeline.map(load))
              : plainHost(history === 'keep'),
      },
      report,
    );
    if (report.count('error') === 0) output = new Output(resources, history).stream([document]).join('');
  } catch (error) {
    report.absorb(error);
  }
  return { text: output, messages: report.results.map(({ severity, message }) => `${severity}: ${message}`) };
}

/** The text after each config has been run on it in place, in turn. */
export function inPlace(text: string, ...configs: readonly object[]): string {
  return configs.reduce((input: string, config) => {
    const { text: output, messages } = runText(config, input, 'keep');
    if (output === undefined) throw new Error(messages.join('\n'));
    return output;
  }, text);
}
