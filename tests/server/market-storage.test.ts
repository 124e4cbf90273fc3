/* What the server itself adds to the game's rules: storing, the calendar, and having no host. */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { EventType, OrderType, TradeStep } from '#proto/snapshot_pb';
import { deal, filled, MARKET, offer, openTrade, refusal, reply } from './support/market';
import { Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

const CALENDAR_EPOCH = Date.UTC(2024, 0, 1) / 1000;

/** The zone's flags `bells` and `echoes`, and `now`. */
function readBell(player: Player): number[] {
  return (filled(player, 'The bell')?.match(/\d+/g) ?? []).map(Number);
}

async function reload(server: Server, player: Player): Promise<void> {
  const zone = player.zone;
  process.kill(server.pid, 'SIGHUP');
  await until(() => player.zone !== zone);
  await player.ticks(2);
}

test('a trade and a deposit are there for both after the server is killed', async (t) => {
  const server = await new Server(t, MARKET).start();
  const [ana, ben] = [await Player.member(server, 'Ana'), await Player.member(server, 'Ben')];
  await deal(ana, OrderType.DEPOSIT, 'banker', 'pelt', 1);
  await openTrade(ana, ben);
  await offer(ana, 'pelt', 2, ben);
  await offer(ben, 'coin', 7, ana);
  for (const player of [ana, ben]) {
    player.order({ type: OrderType.ACCEPT_TRADE, value: player.view.trade?.revision });
  }
  await until(() => ana.count('coin') === 17);
  /* Ana's leaving saves her at once, which must not be without Ben. */
  ana.send({ case: 'leave', value: {} });
  await until(() => server.log.includes('Ana left'));
  await until(
    () =>
      server.query(
        "SELECT token_hash ISNULL FROM logins JOIN characters ON id = character WHERE name = 'Ana'",
      ) === '1',
  );
  await server.stop('SIGKILL');

  await server.start();
  const [ana2, ben2] = [
    await Player.member(server, 'Ana', 'again'),
    await Player.member(server, 'Ben', 'again'),
  ];
  assert.deepEqual([ana2.count('coin'), ana2.count('pelt')], [17, 0]);
  assert.deepEqual([ben2.count('coin'), ben2.count('pelt')], [3, 5]);
  assert.equal(ana2.view.bank?.items[0]?.id, 'pelt');
});

test('a disconnect cancels a trade that its player had accepted', async (t) => {
  const server = await new Server(t, MARKET).start();
  const [ana, ben] = [await Player.guest(server, 'Ana'), await Player.guest(server, 'Ben')];
  await openTrade(ana, ben);
  await offer(ana, 'pelt', 3, ben);
  const value = ana.view.trade?.revision;
  ana.order({ type: OrderType.ACCEPT_TRADE, value });
  await until(() => ben.view.trade?.theirs?.accepted);
  ana.socket.terminate();
  await ben.event(EventType.TRADE, (event) => event.value === BigInt(TradeStep.CANCELLED));
  ben.order({ type: OrderType.ACCEPT_TRADE, value });
  assert.equal((await refusal(ben)).text, 'You are not trading with anyone.');
  assert.equal((await Player.resume(server, ana)).count('pelt'), 3);
});

test('saved zone flags outlast a restart, and the calendar is the real one', async (t) => {
  const server = await new Server(t, MARKET).start();
  const before = Date.now() / 1000 - CALENDAR_EPOCH;
  const ana = await Player.guest(server, 'Ana');
  const now = readBell(ana)[2] ?? NaN;
  assert.ok(now >= before - 2 && now <= Date.now() / 1000 - CALENDAR_EPOCH + 1, `now is ${now}`);
  await ana.cast('ring_bell');
  await until(() => server.query('SELECT * FROM zone_flags') === 'town|bells|1');
  await server.stop('SIGKILL');

  const ben = await Player.guest(await server.start(), 'Ben');
  assert.deepEqual(readBell(ben).slice(0, 2), [1, 0]);
  await ben.cast('ring_bell');
  await ben.event(EventType.AURA_END);
  server.editWorld('saved = ["bells"]', 'saved = ["echoes"]');
  await reload(server, ben);
  assert.equal(await server.stop(), 0);

  /* A flag that is no longer listed is kept, and comes back when it is listed again. */
  const cyd = await Player.guest(await server.start(), 'Cyd');
  assert.deepEqual(readBell(cyd).slice(0, 2), [0, 1]);
  server.editWorld('saved = ["echoes"]', 'saved = ["echoes", "Bells"]');
  await reload(server, cyd);
  await until(() => readBell(cyd)[0] === 2);
});

test('the dead come back in another zone', async (t) => {
  const ana = await Player.guest(await new Server(t, MARKET).start(), 'Ana');
  await ana.cast('perish');
  await ana.enter('temple');
  assert.deepEqual([ana.self.x / 64, ana.self.y / 64, ana.self.hp], [3.5, 2.5, 100]);
});

test('a host action is refused and costs nothing, and the recording still verifies', async (t) => {
  const server = new Server(t, MARKET);
  const folder = path.join(server.folder, 'recordings');
  await server.start('--record', folder);
  await until(() => server.log.includes('the host action `lower_bridge` is always refused'));
  const ana = await Player.guest(server, 'Ana');
  await reply(ana, 3);
  await refusal(ana);
  assert.equal(ana.count('coin'), 10);
  await deal(ana, OrderType.BUY, 'smith', 'key', 1);
  await until(() => ana.count('key') === 1);
  ana.order({ type: OrderType.OPEN_DOOR, value: 1 });
  await ana.event(EventType.DOOR);
  assert.equal(await server.stop(), 0);

  const file = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((name) =>
    /town.*\.fray/.test(name),
  );
  const replay = fray('replay', path.join(folder, file ?? ''));
  assert.equal(replay.status, 0, replay.stdout + replay.stderr);
});
