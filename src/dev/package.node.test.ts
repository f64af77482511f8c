// The built package, away from this project's node_modules.
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, krmReplace, program, succeeded } from './testing/command.js';

const DEMO = ['config.yaml', 'app.yaml'].map((file) => resolve('testdata/demo', file));

function installedIn(project) {
  const folder = join(project, 'node_modules/krm-replace');
  for (const name of ['bin', 'dist', 'package.json']) cpSync(name, join(folder, name), { recursive: true });
  return folder;
}

function assertRunsDemo(folder) {
  const { stdout, stderr } = program(process.execPath, [join(folder, 'bin/krm-replace.cjs'), ...DEMO]);
  assert.equal([stdout, stderr], [succeeded(krmReplace(DEMO)).stdout, '']);
}

test('the code cache that the build makes is accepted', () => {
  const script = "require('./bin/krm-replace.cjs')(fs.readFileSync('dist/cli.cjs.cache')).script.cachedDataRejected";
  assert.is(program(process.execPath, ['--print', script], { cwd: process.cwd() }).stdout, 'false\n');
});

test('the command runs with a code cache that is cut short, empty, missing or unreadable', () => {
  const folder = installedIn(folderWith());
  const cache = join(folder, 'dist/cli.cjs.cache');
  for (const damage of [
    () => writeFileSync(cache, readFileSync(cache).subarray(0, 1000)),
    () => writeFileSync(cache, ''),
    () => rmSync(cache),
    () => mkdirSync(cache),
  ]) {
    damage();
    assertRunsDemo(folder);
  }
});

test('a plain run loads no library', () => {
  const folder = installedIn(folderWith());
  rmSync(join(folder, 'dist/libraries'), { recursive: true });
  assertRunsDemo(folder);
});

test('the licences of the bundled libraries are shipped', () => {
  const licences = readFileSync('dist/THIRD-PARTY-LICENSES', 'utf8');
  for (const name of ['js-yaml', 'execa', 'lodash', 'minimatch', 're2js']) {
    assert.match(licences, new RegExp(`^==> ${name} [\\d.]+ \\(.+\\)\\n\\n(?!==>)`, 'm'));
  }
});

/** It loads what the library loads only on first use: files, regexes, globs, tables, and the means to start kubectl. */
const PROGRAM = `
import { KrmReplaceError, Manifest, byKind, type Config } from 'krm-replace';
import { ClusterError, kubectl } from 'krm-replace/cluster';

async function main(): Promise<void> {
  const config: Config = { steps: [{ namePrefix: 'p-', select: { name: 'w[a-e]+', nameGlob: 'w*' } }] };
  const manifest = (await Manifest.read('account.yaml')).run(config).filter(byKind('ServiceAccount'));
  console.log(manifest.resources[0]?.metadata.name);
  try {
    // @ts-expect-error
    manifest.run({ namePrefx: 'p-' });
  } catch (error) {
    console.log(error instanceof KrmReplaceError);
  }
  await kubectl().apply(manifest).catch((error: unknown) => console.log(error instanceof ClusterError));
}
void main();
`;

function assertProgramRuns(file) {
  const cwd = folderWith({ 'account.yaml': { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'web' } } });
  // With nothing on PATH, starting kubectl fails in the library's own way.
  const { stdout, stderr } = program(process.execPath, [file], { cwd, env: { PATH: folderWith() } });
  assert.equal([stdout, stderr], ['p-web\ntrue\ntrue\n', '']);
}

for (const [kind, type, options] of [
  ['an ES module', 'module', { module: 'nodenext' }],
  ['a CommonJS', 'commonjs', { module: 'node16' }],
  ['an older CommonJS', 'commonjs', { module: 'commonjs', moduleResolution: 'node10', ignoreDeprecations: '6.0' }],
]) {
  test(`${kind} TypeScript project checks its types and runs`, () => {
    const compilerOptions = { ...options, strict: true, target: 'es2022', types: ['node'], skipDefaultLibCheck: true };
    const cwd = folderWith({
      'package.json': JSON.stringify({ type }),
      'tsconfig.json': JSON.stringify({ compilerOptions, files: ['main.ts'] }),
      'main.ts': PROGRAM,
    });
    installedIn(cwd);
    mkdirSync(join(cwd, 'node_modules/@types'));
    symlinkSync(resolve('node_modules/@types/node'), join(cwd, 'node_modules/@types/node'));
    succeeded(program(process.execPath, [resolve('node_modules/typescript/bin/tsc')], { cwd }));
    assertProgramRuns(join(cwd, 'main.js'));
  });
}

test('import and require give the same classes', () => {
  const cwd = folderWith();
  installedIn(cwd);
  const script =
    "import('krm-replace').then(({ Manifest }) => console.log(Manifest === require('krm-replace').Manifest))";
  assert.is(program(process.execPath, ['--eval', script], { cwd }).stdout, 'true\n');
});

for (const [format, file] of [
  ['esm', 'bundle.mjs'],
  ['cjs', 'bundle.cjs'],
]) {
  test(`a program that esbuild bundled and minified as ${format} runs alone`, () => {
    const [cwd, outfile] = [folderWith({ 'main.ts': PROGRAM }), join(folderWith(), file)];
    installedIn(cwd);
    const entryPoints = [join(cwd, 'main.ts')];
    const { warnings } = buildSync({ entryPoints, outfile, format, bundle: true, minify: true, platform: 'node' });
    assert.equal(warnings, []);
    assertProgramRuns(outfile);
  });
}

test.run();
