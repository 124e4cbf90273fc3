/* The pinned scene, on the very object files that the page's core is linked from. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { writeWasm } from '../../web/tools/wasm';

const MODULE = 'build/wasm/pin.wasm';
const WORLD = 'build/wasm/medley.frayworld';
const SOURCES = ['pin/wasm.c', 'pin/scene.c', 'support/stir.c'];

interface Scene {
  memory: WebAssembly.Memory;
  allocate(size: number): number;
  play(compiledWorld: number, size: number): bigint;
}

test('WebAssembly plays the scene to its pinned hash', async () => {
  const sources = SOURCES.map((source) => `tests/${source}`);
  await writeWasm(MODULE, sources);
  /* Checking definitions uses snprintf, which brings these along but never calls them. */
  const unused = () => assert.fail('the core used a file');
  const imports = { fd_close: unused, fd_seek: unused, fd_write: unused };
  const { instance } = await WebAssembly.instantiate(readFileSync(MODULE), {
    wasi_snapshot_preview1: imports,
  });
  const scene = instance.exports as unknown as Scene;
  execFileSync('build/bin/fray', ['compile', 'tests/support/medley', WORLD]);
  const world = readFileSync(WORLD);
  const address = scene.allocate(world.length);
  new Uint8Array(scene.memory.buffer).set(world, address);
  const hash = scene.play(address, world.length);
  const played = BigInt.asUintN(64, hash).toString(16).padStart(16, '0');
  assert.equal(played, readFileSync('tests/pin/pinned.txt', 'utf8').trim().slice(-16));
});
