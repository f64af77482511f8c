// The entry point of the standalone executable, as bin/krm-replace.cjs is that of the npm package.
import { main } from './main.js';

// Node puts the command's own path here, which plugins are linked to. Bun puts a path inside the executable.
process.argv[1] = process.execPath;
void main(process.argv.slice(2)).then(process.exit);
