#!/usr/bin/env node
// Starts the bundle from the code that V8 compiled at build time. Another version of V8 refuses that code and compiles afresh.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = `${__dirname}/../dist/cli.cjs`;

function load(cachedData) {
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  return { script, main: script.runInThisContext()(require).main };
}

function readCache() {
  try {
    return readFileSync(`${filename}.cache`);
  } catch {
    // The cache only saves time, and tools that slim an image or a package delete it.
    return undefined;
  }
}

// To exit at once saves time. But in newer releases of Node that can wait for ever, for a compiler thread that itself
// waits for a garbage collection.
function end(code) {
  process.exitCode = code;
  if (Number.parseInt(process.versions.node, 10) < 24) process.exit();
}

if (require.main === module) {
  const { main } = load(readCache());
  main(process.argv.slice(2)).then(end);
} else {
  // For the build, which makes the cache.
  module.exports = load;
}
