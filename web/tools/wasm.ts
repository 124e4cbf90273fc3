/* Compiles the core and the page's bridge to WebAssembly, and again only what has changed. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { cpus } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

const OBJECTS = 'build/wasm';
const CLANG = process.env.FRAY_WASM_CC ?? 'clang';
/* Elsewhere than on Debian, name a WASI SDK's sysroot. */
const SYSROOT = process.env.FRAY_WASI_SYSROOT;
const TARGET = ['--target=wasm32-wasi', ...(SYSROOT ? [`--sysroot=${SYSROOT}`] : [])];
const HEADERS = SYSROOT ? [] : ['-nostdlibinc', '-isystem', '/usr/include/wasm32-wasi'];
const OPTIONS = [
  '-std=c17',
  '-Os',
  '-DNDEBUG',
  '-ffp-contract=off',
  '-Wall',
  '-Iinclude',
  '-Isrc/core',
  '-Isrc',
  '-Itests',
];

export const NARRATOR_SOURCES = ['src/narrator/sentence.c', 'web/wasm/narrator.c'];

/* The sources that the core's own CMake files list, so that the two builds cannot differ. */
async function coreSources(): Promise<string[]> {
  const sources: string[] = [];
  for (const part of await readdir('src/core')) {
    const list = `src/core/${part}/CMakeLists.txt`;
    const names = existsSync(list) ? (await readFile(list, 'utf8')).match(/\w+\.c\b/g) : [];
    sources.push(...(names ?? []).map((name) => `src/core/${part}/${name}`));
  }
  return sources;
}

async function changedAt(file: string): Promise<number> {
  return existsSync(file) ? (await stat(file)).mtimeMs : Infinity;
}

async function isCurrent(object: string): Promise<boolean> {
  if (!existsSync(object) || !existsSync(`${object}.d`)) {
    return false;
  }
  const inputs = (await readFile(`${object}.d`, 'utf8')).match(/\S+\.(?:c|h|def)\b/g) ?? [];
  const times = await Promise.all([...inputs, 'web/tools/wasm.ts'].map(changedAt));
  return Math.max(...times) < (await changedAt(object));
}

async function compile(source: string): Promise<string> {
  const object = path.join(OBJECTS, source.replaceAll('/', '-').replace(/\.c$/, '.o'));
  if (!(await isCurrent(object))) {
    const output = ['-MMD', '-MF', `${object}.d`, '-c', source, '-o', object];
    const { stderr } = await run(CLANG, [...TARGET, ...HEADERS, ...OPTIONS, ...output]);
    process.stderr.write(stderr);
  }
  return object;
}

/** The core and, unless other sources are given, the page's bridge. */
export async function writeWasm(file: string, sources = ['web/wasm/bridge.c']): Promise<void> {
  const waiting = [...(await coreSources()), ...sources];
  const objects: string[] = [];
  await mkdir(OBJECTS, { recursive: true });
  const work = async () => {
    for (let source = waiting.pop(); source; source = waiting.pop()) {
      objects.push(await compile(source));
    }
  };
  await Promise.all(Array.from({ length: Math.max(1, cpus().length) }, work));
  const link = ['-mexec-model=reactor', '-Wl,--strip-all,--stack-first,-z,stack-size=262144'];
  await run(CLANG, [...TARGET, ...link, ...objects.sort(), '-o', file]);
}
