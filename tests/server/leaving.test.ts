/* What quitting, and time spent logged out, do to a character on the real server. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EventType, OrderType } from '#proto/snapshot_pb';
import { Mud } from './support/mud';
import { Player } from './support/player';
import { Server } from './support/server';
import { until } from './support/until';

test('cooldowns and buffs run on while a character is logged out', async (t) => {
  const server = await Server.start(t);
  const ana = await Mud.member(server, 'Ana');
  await ana.type('ward', /You use ward/);
  await ana.type('quit', /Goodbye/);
  await until(() => server.log.includes('Ana left'));
  assert.equal(await server.stop(), 0);
  server.query('UPDATE characters SET played_at = played_at - 420');
  await server.start();

  const back = await Mud.member(server, 'Ana', 'again');
  const cooldown = Number(
    /ready in (\d+)/.exec(await back.type('abilities', /ready in \d+\D/))?.[1],
  );
  const buff = Number(/warded, (\d+)/.exec(await back.type('score', /warded, \d+ s left/))?.[1]);
  for (const left of [cooldown, buff]) {
    assert.ok(left > 0 && left <= 600 - 418, `${left} s are left of 600`);
  }
});

test('one who quits after warping out of a fight stays until that fight would have ended', async (t) => {
  const server = new Server(t);
  server.editWorld('combat_timeout = 3', 'combat_timeout = 200');
  await server.start();
  const ana = await Player.guest(server, 'Ana');
  await ana.orderOn(OrderType.ATTACK, 'dummy');
  await ana.event(EventType.DAMAGE);
  ana.order({ type: OrderType.WALK_TO, point: { x: 10.5, y: 6 } });
  await ana.enter('cave');
  ana.send({ case: 'leave', value: {} });
  await until(() => ana.isClosed);
  await (await Player.guest(server)).ticks(10);
  assert.doesNotMatch(server.log, /Ana left/);
});

test('one who is knocked out stays until it wakes', async (t) => {
  const server = new Server(t);
  server.editWorld('name = "Fighter"', 'name = "Fighter"\nhp = 1\ndefeat = "knockout"');
  await server.start('--watch');
  const ana = await Player.guest(server, 'Ana');
  await ana.cast('venom');
  await ana.event(EventType.KNOCKOUT);
  ana.send({ case: 'leave', value: {} });
  await until(() => ana.isClosed);
  await (await Player.guest(server)).ticks(10);
  assert.doesNotMatch(server.log, /Ana left/);
  server.editWorld('hp_regen = 0\nmp_regen = 0', 'hp_regen = 5');
  await until(() => server.log.includes('Ana left'));
});
