// The files that every build reads because the command line names them.
import { dirname } from 'node:path';
import { loadConfigText } from '../config/load.js';
import { inputsOfConfig, targetOf, type Input } from '../hosts/kustomize/repository/inputs.js';
import { readText } from '../io/read.js';
import type { Arguments } from './arguments.js';

/** `locate` makes a path absolute. */
export function inputsOfArguments({ first, valuesFiles }: Arguments, locate: (path: string) => string): Input[] {
  const configs = first === undefined || first === '-' ? [] : [locate(first)];
  return [
    ...[...configs, ...valuesFiles.map((file) => locate(file))].map((path): Input => ({ type: 'entry', path })),
    // A pipe cannot be read again.
    ...configs
      .filter(targetOf)
      .flatMap((file) =>
        inputsOfConfig(dirname(file), (environment) => loadConfigText({ file, text: readText(file) }, environment)),
      ),
  ];
}
