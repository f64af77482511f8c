// Runs each uvu file in a process of its own. --hosts and --executable choose the suite; other arguments filter by path.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { BUNDLE } from './project.js';
import { linkProgramsButNode } from './testing/path-without-node.js';
import { runTestFile } from './testing/test-file.js';

/** Libraries are loaded on first use with `require`, which an ES module has to make for itself. */
const REQUIRE_IN_ESM =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const { values: suite, positionals: filters } = parseArgs({
  options: { hosts: { type: 'boolean' }, executable: { type: 'boolean' } },
  allowPositionals: true,
});

const STARTS_COMMAND = /^import [^;]*\b(?:krmReplace|filter|program|runExamples|buildTop)\b/m;

/** `*.node.*` files are about the npm package, and `*.executable.*` files about the executable. */
function isInSuite(file: string): boolean {
  if (!suite.executable) return !file.includes('.executable.') && file.includes('.host.') === Boolean(suite.hosts);
  const isOfLibrary = file.startsWith('library');
  return STARTS_COMMAND.test(readFileSync(join('src', file), 'utf8')) && !isOfLibrary && !file.includes('.node.');
}

const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.test.ts') && isInSuite(file))
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .toSorted();

const outdir = join('node_modules', '.cache', `tests-${process.pid}`);
await build({
  ...BUNDLE,
  entryPoints: files.map((file) => join('src', file)),
  outbase: 'src',
  outdir,
  outExtension: { '.js': '.mjs' },
  format: 'esm',
  sourcemap: 'inline',
  banner: { js: REQUIRE_IN_ESM },
});

if (suite.executable) {
  const programs = resolve(outdir, 'programs');
  mkdirSync(programs, { recursive: true });
  linkProgramsButNode(programs);
  const { PATH } = process.env;
  Object.assign(process.env, { TEST_EXECUTABLE: resolve('release/krm-replace'), PATH: programs, PATH_WITH_NODE: PATH });
}

const total = { passed: 0, failed: 0 };
const queue = files.values();
async function work(): Promise<void> {
  for (const file of queue) {
    const start = performance.now();
    const { passed, failed, output } = await runTestFile(
      join(outdir, file.replace(/\.ts$/, '.mjs')),
      (suite.hosts || suite.executable ? 900_000 : 300_000) * Number(process.env.ROUNDS ?? 1),
    );
    total.passed += passed;
    total.failed += failed;
    const seconds = ((performance.now() - start) / 1000).toFixed(0);
    console.log(failed > 0 ? `FAIL ${file}\n${output}` : `ok   ${file} (${passed} in ${seconds} s)`);
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, work));
rmSync(outdir, { recursive: true, force: true });
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
