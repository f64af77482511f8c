// The entry point of the standalone executable, as bin/krm-replace.cjs is that of the npm package.
import { main } from './main.js';

// Node puts the command's own path here, which plugins are linked to. Bun puts a path inside the executable.
process.argv[1] = process.execPath;
const relay = process.env.KRM_REPLACE_RELAY;
// Where there is no shell, -k has kustomize start this program as its plugin, by a link in that folder.
if (relay && process.argv0.startsWith(relay)) {
  const { relayCall } =
    require('../hosts/kustomize/layers/relay.js') as typeof import('../hosts/kustomize/layers/relay.js');
  relayCall(relay, process.argv.slice(2));
} else void main(process.argv.slice(2)).then(process.exit);
