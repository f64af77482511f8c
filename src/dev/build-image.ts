// npm run build:image -- [--base=ARCHIVE [--system=NAME]] [--as=FUNCTION] [--tag=NAME:TAG] [--output=FILE]
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { STAND_INS } from '../kubernetes/kpt.js';
import { writeChecksums } from './packaging/checksums.js';
import { systemNamed, thisSystem, type System } from './packaging/compiler.js';
import { buildExecutable } from './packaging/executable.js';
import { emptyImage, readImage, withLayer, writeImage, type Image } from './packaging/image.js';
import { givenPath, VERSION } from './project.js';

const COMMAND = '/usr/local/bin/krm-replace';
const NOBODY = 65534;

const { values } = parseArgs({
  options: {
    base: { type: 'string' },
    as: { type: 'string' },
    system: { type: 'string' },
    tag: { type: 'string' },
    output: { type: 'string' },
    bytecode: { type: 'boolean' },
  },
});

const name = values.as === undefined ? 'krm-replace' : `krm-replace-${values.as}`;
const { tag = `localhost/${name}:${VERSION}` } = values;

const work = mkdtempSync(join(tmpdir(), 'krm-replace-image-'));
process.on('exit', () => rmSync(work, { recursive: true, force: true }));
// The image's user must be able to read what we make.
process.umask(0o022);

function made(folder: string): string {
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** The least that runs the executable: this machine's C library, and the user that kpt asks for by name. */
async function ownBase(executable: string, architecture: string): Promise<Image> {
  const root = made(join(work, 'runtime'));
  const { stdout } = await execa('ldd', [executable]);
  for (const [library] of stdout.matchAll(/\/\S+(?= \(0x)/g)) {
    cpSync(library, join(root, library), { dereference: true });
  }
  const etc = made(join(root, 'etc'));
  writeFileSync(join(etc, 'passwd'), `nobody:x:${NOBODY}:${NOBODY}:nobody:/:/sbin/nologin\n`);
  writeFileSync(join(etc, 'group'), `nogroup:x:${NOBODY}:\n`);
  return withLayer(emptyImage(architecture), root, 'the C library, and the user nobody');
}

function architectureOf(system: System): string {
  return system.split('-')[1]!;
}

function checkFit(base: Image | undefined, system: System): void {
  if (!system.startsWith('linux') || (!base && system !== thisSystem())) {
    throw new Error(`an image for ${system} cannot be made here; name a Linux --system and a --base for it`);
  }
  if (base && (base.config.os !== 'linux' || base.config.architecture !== architectureOf(system))) {
    throw new Error(`the base is for ${base.config.os}-${base.config.architecture}, and --system is ${system}`);
  }
}

function runningCommand({ config, layers }: Image): Image {
  const { Env = [], ...settings } = config.config ?? {};
  const path = Env.some((variable) => variable.startsWith('PATH=')) ? [] : ['PATH=/usr/local/bin:/usr/bin:/bin'];
  // kpt gives a container no arguments, so the flag is part of the image.
  const Entrypoint = values.as === undefined ? [COMMAND] : [COMMAND, '--as', values.as];
  // A base's own Cmd would become our arguments.
  const own = { Env: [...Env, ...path], Entrypoint, Cmd: undefined, User: `${NOBODY}:${NOBODY}` };
  return { config: { ...config, config: { ...settings, ...own } }, layers };
}

if (values.as !== undefined && !STAND_INS.some((each) => each === values.as)) {
  throw new Error(`--as takes one of ${STAND_INS.join(', ')}`);
}
if (!/:[\w][\w.-]*$/.test(tag)) throw new Error(`--tag must be NAME:TAG, as in ${tag}:${VERSION}`);
const base = values.base === undefined ? undefined : readImage(givenPath(values.base), made(join(work, 'base')));
const system = systemNamed(values.system ?? (base ? `${base.config.os}-${base.config.architecture}` : thisSystem()));
checkFit(base, system);

const root = join(work, 'command');
const executable = join(root, COMMAND);
made(dirname(executable));
const licences = await buildExecutable(executable, system, values.bytecode);
writeFileSync(join(made(join(root, 'usr/share/doc/krm-replace')), 'THIRD-PARTY-LICENSES'), licences);
const image = withLayer(base ?? (await ownBase(executable, architectureOf(system))), root, `krm-replace ${VERSION}`);

const archive = values.output === undefined ? resolve(`release/${name}-image.tar`) : givenPath(values.output);
made(dirname(archive));
writeImage(runningCommand(image), tag, archive, made(join(work, 'archive')));
if (values.output === undefined) writeChecksums('release');
console.log(archive);
