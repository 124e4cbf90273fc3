/* `fray serve --record`, tried on the real process. */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { EventType, OrderType } from '#proto/snapshot_pb';
import { PASSWORD, Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

function folderOf(server: Server): string {
  return path.join(server.folder, 'recordings');
}

function recordings(server: Server, zone = ''): string[] {
  const names = readdirSync(folderOf(server)).filter((name) => name.startsWith(zone));
  return names.map((name) => path.join(folderOf(server), name));
}

function replay(file = ''): string {
  const { status, stdout, stderr } = fray('replay', file);
  assert.equal(status, 0, stderr);
  return stdout;
}

test('after kill -9, each zone plays up to the cut and holds no secret', async (t) => {
  const server = new Server(t);
  await server.start('--watch', '--record', folderOf(server));
  const ana = await Player.member(server, 'Ana');
  const bo = await Player.member(server, 'Bo');
  fray('role', '--db', server.database, 'Ana', 'builder');
  await ana.hear(/role is now builder/);
  await ana.orderOn(OrderType.ATTACK, 'dummy');
  server.editWorld('amount = 10 }]', 'amount = 77 }]\n[ability.aaa]');
  await ana.event(EventType.DAMAGE, (event) => event.amount === 77);
  await ana.command('spawn dummy', /You create/);
  await ana.command('despawn dummy', /You remove/);
  bo.order({ type: OrderType.WALK_TO, point: { x: 10.5, y: 6 } });
  await bo.enter('cave');
  const [home] = recordings(server, ana.zone?.id);
  const seen = ana.view.tick;
  await until(() => Number(/up to tick (\d+)/.exec(replay(home))?.[1]) > seen);
  await until(() =>
    fray('replay', recordings(server, 'cave')[0] ?? '').stdout.includes(' 1 arrival,'),
  );
  await server.stop('SIGKILL');
  rmSync(server.world, { recursive: true });

  assert.match(replay(home), /Every hash matches[^]* 3 arrivals, .* 1 reload,[^]*cut off/);
  assert.match(replay(recordings(server, 'cave')[0]), /Every hash matches[^]* 1 arrival,/);
  const inflated = spawnSync('zstd', ['-dcf', home ?? '']).stdout;
  assert.ok(inflated.includes('Ana'));
  for (const secret of [PASSWORD, ana.joined?.token ?? '', '$argon2']) {
    assert.ok(!inflated.includes(secret), secret);
  }
});

test('a clean stop ends each recording, and a restart replaces none', async (t) => {
  const server = new Server(t);
  for (let run = 0; run < 2; run++) {
    await server.start('--record', folderOf(server));
    await (await Player.guest(server)).ticks(2);
    assert.equal(await server.stop(), 0);
  }
  assert.equal(recordings(server, 'field').length, 2);
  assert.deepEqual(recordings(server, 'cave'), [], 'nobody went there');
  recordings(server).forEach((file) => assert.doesNotMatch(replay(file), /cut off/));
});

test('a recording that cannot be written is logged, and play goes on', async (t) => {
  const server = new Server(t);
  await server.start('--record', folderOf(server));
  const ana = await Player.guest(server);
  execFileSync('prlimit', ['--pid', String(server.pid), '--fsize=1:']);
  await until(() => /stopped recording to .*: File too large/.test(server.log));
  await ana.cast('ward');
});

test('a folder that cannot be made stops the start', (t) => {
  const server = new Server(t);
  writeFileSync(folderOf(server), '');
  const { status, stderr } = fray(...server.command('--record', `${folderOf(server)}/today`));
  assert.equal(status, 1);
  assert.match(stderr, /cannot make the folder .*today: Not a directory/);
});

function sizeOf(files: string[]): number {
  return files.reduce(
    (sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
}

test('the oldest recordings go when they pass a size, and each of the rest stands alone', async (t) => {
  const server = new Server(t);
  const [old, kept] = ['field-20200101-000000.frayrec', 'my-bug.frayrec'];
  mkdirSync(folderOf(server));
  writeFileSync(path.join(folderOf(server), old), Buffer.alloc(30_000));
  writeFileSync(path.join(folderOf(server), kept), Buffer.alloc(100_000));
  await server.start('--record', folderOf(server), '--record-max-size', '0.03');
  const ana = await Player.guest(server);
  await ana.orderOn(OrderType.ATTACK, 'dummy');
  await until(() => recordings(server, old).length === 0 && recordings(server, 'field').length > 1);
  await ana.ticks(2);
  await until(() => sizeOf(recordings(server, 'field')) <= 0.03 * 2 ** 20);
  assert.equal(await server.stop(), 0);
  assert.equal(recordings(server, kept).length, 1, 'the server did not name that one');
  for (const file of recordings(server, 'field')) {
    assert.doesNotMatch(replay(file), /cut off|missing|left out/);
  }
  assert.match(recordings(server, 'field').map(replay).join(), /Every hash matches/);
});

test('recordings go when they pass an age, and one deleted in use is followed by another', async (t) => {
  const server = new Server(t);
  const [stale, fresh] = ['cave-20200101-000000.frayrec', 'cave-20200101-000000-2.frayrec'];
  mkdirSync(folderOf(server));
  for (const [name, hours] of [
    [stale, 25],
    [fresh, 23],
  ] as const) {
    const file = path.join(folderOf(server), name);
    const then = Date.now() / 1000 - hours * 3600;
    writeFileSync(file, '');
    utimesSync(file, then, then);
  }
  await server.start('--record', folderOf(server), '--record-max-age', '24');
  const ana = await Player.guest(server);
  await until(() => recordings(server, stale).length === 0);
  assert.equal(recordings(server, fresh).length, 1);

  rmSync(await until(() => recordings(server, 'field')[0]));
  await until(() => recordings(server, 'field').length === 1);
  await ana.ticks(2);
  assert.equal(await server.stop(), 0);
  assert.match(replay(recordings(server, 'field')[0]), /Every hash matches/);
  assert.doesNotMatch(server.log, /error/);
});
