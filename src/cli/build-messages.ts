// The messages of many builds. One that several share, as all the users of a base do, is said once.
import type { BuildOutput } from '../hosts/kustomize/repository/run-builds.js';
import { KrmReplaceError, type Report, type Result } from '../report/report.js';
import { listSome } from '../report/wording.js';
import { print, STDERR } from './streams.js';

export function passOnMessages(outputs: readonly BuildOutput[], report: Report): void {
  const lines = new Set(outputs.flatMap(({ messages }) => messages.split('\n').filter(Boolean)));
  print(
    STDERR,
    [...lines].map((line) => `${line}\n`),
  );
  const shared = new Map<string, { result: Result; names: string[] }>();
  for (const { name, report: own } of outputs) {
    report.nameConfig(name);
    for (const path of own.valuesRead) report.valuesRead.add(path);
    for (const { depth, tone, text } of report.explain ? own.explanation : []) report.explain!(depth, tone, text);
    for (const each of own.results) {
      // An error may quote kustomize, which hides nothing.
      const result = each.severity === 'error' ? { ...each, message: own.secrets.hide(each.message) } : each;
      const key = `${result.severity} ${result.message}`;
      (shared.get(key) ?? shared.set(key, { result, names: [] }).get(key)!).names.push(name);
    }
  }
  for (const { result, names } of shared.values()) {
    // Each build that fails is named.
    report.nameConfig(result.severity === 'error' ? names.join(', ') : listSome(names, String, 3));
    report.absorb(new KrmReplaceError([result]));
  }
  report.nameConfig(undefined);
}
