// Only what the user's own files say may read their variables and files.
import type { ConfigEnvironment } from '../../io/config-environment.js';
import { fail } from '../../report/report.js';
import { SyntaxMistake } from '../../resource/text/regex.js';

const REFUSAL = 'a config that comes from a remote base, a URL or a chart may read no variable and no file';

export function refuseAccess(): never {
  throw fail(REFUSAL);
}

function refuseFile(): never {
  throw new SyntaxMistake(REFUSAL);
}

export const NO_ACCESS: ConfigEnvironment = {
  env: new Proxy({}, { get: refuseAccess, getOwnPropertyDescriptor: refuseAccess, ownKeys: refuseAccess }),
  readFile: refuseFile,
  findFiles: refuseFile,
};
