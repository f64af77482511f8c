import { fail } from '../../../report/report.js';
import { CONFIG_API_VERSION } from '../kustomization.js';
import type { Printed } from '../output/printout.js';

function isBuiltIn({ text }: Printed): boolean {
  return text.startsWith('apiVersion: builtin\n');
}

/** Under `resources`, nothing runs one of kustomize's own ReplacementTransformers, and it would be printed. */
export function checkForBuiltInConfigs(printed: readonly Printed[]): void {
  const found = printed.find((each) => isBuiltIn(each) && each.text.includes('\nkind: ReplacementTransformer\n'));
  // A folder that holds nothing else is meant to be listed under `transformers`.
  if (found?.role !== 'output' || printed.every(isBuiltIn)) return;
  throw fail(
    `a ReplacementTransformer with apiVersion builtin is listed under resources, where nothing runs it; list it under transformers, and give it apiVersion ${CONFIG_API_VERSION} for krm-replace to run it`,
  );
}
