/* `fray serve --record`, tried on the real process. */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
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
  await until(() => replay(recordings(server, 'cave')[0]).includes(' 1 arrival,'));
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
  assert.equal(recordings(server, 'cave').length, 2);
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
