// A build that fails prints no Secret, but kustomize's message may quote one from the build's files.
import { resolve } from 'node:path';
import type { Secrets } from '../../../secrets/secrets.js';
import { reachedFrom, type KustomizationFolder } from './folders.js';
import { textOfFile } from './inputs.js';
import { filesOfGenerators, textsAt, valuesAt } from './keys.js';

export function addSecretsOfSources(root: KustomizationFolder, secrets: Secrets): void {
  for (const { folder, fields, builtIns, inputs } of reachedFrom([root], ({ used }) => used)) {
    const generators = [
      ...valuesAt(fields, 'secretGenerator'),
      ...builtIns.filter(({ kind }) => kind === 'SecretGenerator'),
    ];
    const data = [
      ...textsAt(generators, 'literals').map((literal) => literal.slice(literal.indexOf('=') + 1)),
      ...filesOfGenerators(generators).map((file) => textOfFile(resolve(folder, file))),
    ];
    secrets.addNested([{ kind: 'Secret', data }, fields, inputs.map(({ path }) => textOfFile(path))]);
  }
}
