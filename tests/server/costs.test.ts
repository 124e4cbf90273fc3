/*
 * A world of 100,000 definitions and 2,000 zones. Any cost that went as their product, or as the
 * catalog times the clients, would pass these caps many times over. They count CPU time and
 * resident memory, so a busy machine does not affect them.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { fromBinary } from '@bufbuild/protobuf';
import { ServerMessageSchema } from '#proto/session_pb';
import { Player } from './support/player';
import { PROGRAM, Server } from './support/server';
import { until } from './support/until';

const MOBS = 50_000; // and as many items
const ZONES = 2_000;
const SILENT_CLIENTS = 300;
const MIB = 2 ** 20;
const skip = /build\/(sanitize|threads)\//.test(PROGRAM) && 'a sanitizer has its own allocator';

function addDefinitions(server: Server, mobs: number, zones: number): void {
  const write = (name: string, count: number, table: (i: number) => string): void => {
    const text = Array.from({ length: count }, (_, i) => table(i)).join('\n');
    writeFileSync(path.join(server.world, `${name}.toml`), text);
  };
  write(
    'items',
    mobs,
    (i) => `[item.i${i}]\ndescription = "Trophy ${i} of a long hunt in the hills"`,
  );
  write('mobs', mobs, (i) => `[mob.m${i}]\nloot = ["i${i}"]`);
  write('zones', zones, (i) => `[zone.z${i}]\nsize = [8, 8]\nspawners = [{ mob = "m${i}" }]`);
}

function status(server: Server, field: string): number {
  const text = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(text)?.[1]);
}

function residentMib(server: Server): number {
  return status(server, 'VmRSS') / 1024;
}

function cpuSeconds(server: Server): number {
  const fields = readFileSync(`/proc/${server.pid}/stat`, 'utf8').split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Waits for the outcome, whichever it is. */
async function reload(server: Server): Promise<void> {
  const count = (): number =>
    server.log.split('so the old stays').length + server.log.split('was reloaded').length;
  const before = count();
  process.kill(server.pid, 'SIGHUP');
  await until(() => count() > before);
}

/** Says hello, and gives the bytes of the message that follows the welcome. */
async function fetchCatalog(server: Server, acceptsCompressed: boolean): Promise<Buffer> {
  const { socket } = await Player.open(server);
  const messages: Buffer[] = [];
  socket.removeAllListeners('message').on('message', (bytes: Buffer) => messages.push(bytes));
  socket.send(Player.encode({ case: 'hello', value: { version: 1, acceptsCompressed } }));
  const catalog = await until(() => messages[1]);
  socket.close();
  await once(socket, 'close');
  return catalog;
}

test('a large world costs what it holds', { skip }, async (t) => {
  const server = new Server(t);
  const folder = path.join(server.folder, 'recordings');
  addDefinitions(server, MOBS, ZONES);
  await server.start(
    '--record',
    folder,
    '--threads',
    '2',
    '--slow-timeout',
    '2',
    '--max-per-address',
    '1000',
  );
  const startSeconds = cpuSeconds(server);
  const startMib = residentMib(server);
  t.diagnostic(`starting took ${startSeconds} s and ${startMib.toFixed(0)} MiB`);

  await t.test('recording takes one thread, and nothing for an empty zone', () => {
    assert.ok(status(server, 'Threads') < 12);
    assert.ok(startMib < 1024, `${startMib} MiB`);
    assert.deepEqual(readdirSync(folder), []);
  });

  await t.test('the catalog is offered compressed', async () => {
    const plain = await fetchCatalog(server, false);
    const { body } = fromBinary(ServerMessageSchema, await fetchCatalog(server, true));
    assert.ok(body.case === 'compressed' && body.value.length < plain.length / 4);
    assert.ok(inflateSync(body.value).equals(plain));
    assert.ok(plain.length > 2 * MIB);
    t.diagnostic(`the catalog has ${plain.length} bytes, or ${body.value.length} compressed`);
  });

  await t.test('clients that never read the catalog share it, and are dropped', async () => {
    const silent = await Promise.all(
      Array.from({ length: SILENT_CLIENTS }, () => Player.open(server)),
    );
    const before = residentMib(server);
    let most = before;
    for (const player of silent) {
      player.socket.pause();
      player.send({ case: 'hello', value: { version: 1 } });
    }
    await until(() => {
      most = Math.max(most, residentMib(server));
      return server.log.split('it does not keep up').length > SILENT_CLIENTS;
    });
    silent.forEach((player) => player.socket.terminate());
    assert.ok(most - before < 64, `${most - before} MiB more`);
    t.diagnostic(`${SILENT_CLIENTS} of them took ${(most - before).toFixed(0)} MiB`);
  });

  await t.test('a reload costs about a start, and its memory is given back', async () => {
    const RELOADS = 3;
    const before = cpuSeconds(server);
    for (let i = 0; i < RELOADS; i++) {
      await reload(server);
    }
    await until(
      () => residentMib(server) < 1.4 * startMib,
      () => `${residentMib(server)} MiB to fall toward ${startMib}`,
    );
    const seconds = (cpuSeconds(server) - before) / RELOADS;
    assert.ok(seconds < 5 * startSeconds, `${seconds} s each, against ${startSeconds} s`);
    assert.doesNotMatch(server.log, /error/);
    t.diagnostic(
      `each took ${seconds.toFixed(2)} s, and left ${residentMib(server).toFixed(0)} MiB`,
    );
  });
});

test('a reload that runs out of memory says so, and play goes on', { skip }, async (t) => {
  const server = await Server.start(t);
  const ana = await Player.guest(server);
  await reload(server);
  addDefinitions(server, MOBS, 0);
  const limit = (status(server, 'VmData') + 16 * 1024) * 1024;
  execFileSync('prlimit', ['--pid', String(server.pid), `--data=${limit}:`]);
  await reload(server);
  assert.match(server.log, /error: cannot load the content: .*memory\n.*not enough memory/);
  await ana.cast('ward');
});
