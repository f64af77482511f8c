// Runs each uvu file in a process of its own: `*.host.test.ts` with --hosts, the others without. Other arguments filter
// by path.
import { readdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { BUNDLE } from './project.js';
import { runTestFile } from './testing/test-file.js';

/** Libraries are loaded on first use with `require`, which an ES module has to make for itself. */
const REQUIRE_IN_ESM =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const hosts = process.argv.includes('--hosts');
const filters = process.argv.slice(2).filter((argument) => argument !== '--hosts');
const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.test.ts') && file.endsWith('.host.test.ts') === hosts)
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

const total = { passed: 0, failed: 0 };
const queue = files.values();
async function work(): Promise<void> {
  for (const file of queue) {
    const { passed, failed, output } = await runTestFile(
      join(outdir, file.replace(/\.ts$/, '.mjs')),
      hosts ? 900_000 : 300_000,
    );
    total.passed += passed;
    total.failed += failed;
    console.log(failed > 0 ? `FAIL ${file}\n${output}` : `ok   ${file} (${passed})`);
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, work));
rmSync(outdir, { recursive: true, force: true });
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
