/* Shops, banks, trades, quests and doors, as a client of the protocol meets them. */
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { fromBinary } from '@bufbuild/protobuf';
import { ServerMessageSchema } from '#proto/session_pb';
import { EventType, OrderType, QuestStatus, Refusal, TradeStep } from '#proto/snapshot_pb';
import { Player } from './support/player';
import { Server } from './support/server';
import { until } from './support/until';
import { deal, filled, MARKET, offer, openTrade, refusal, reply } from './support/market';

async function start(t: TestContext): Promise<Server> {
  return new Server(t, MARKET).start();
}

test('the catalog describes gear, shops, levels, quests and doors', async (t) => {
  const ana = await Player.guest(await start(t), 'Ana');
  const { items, mobs, priceLists, levels, quests } = await until(() => ana.catalog);
  const number = (id: string): number => ana.number('items', id);
  const [ring, knife] = [items[number('ring') - 1], items[number('iron_knife') - 1]];
  assert.deepEqual([ring?.price, ring?.places, ring?.plural], [3, 2, 'rings']);
  assert.deepEqual([ring?.stats[0]?.stat, ring?.stats[0]?.add], ['strength', 2]);
  assert.deepEqual(
    [knife?.plural, knife?.places, knife?.attack, knife?.condition],
    ['iron knives', 1, ana.number('abilities', 'strike'), 'level >= 2'],
  );
  assert.equal(items[number('keepsake') - 1]?.bound, true);

  const shop = mobs.find(({ id }) => id === 'smith')?.shop;
  assert.equal(shop?.currency, number('coin'));
  assert.deepEqual(shop.sells, ['key', 'ring', 'iron_knife'].map(number));
  assert.equal(priceLists[shop.priceList - 1]?.prices[number('pelt') - 1], 2n);
  assert.equal(mobs.find(({ bank }) => bank)?.id, 'banker');
  assert.equal(mobs.find(({ id }) => id === 'wolf')?.level, 2);
  assert.deepEqual(levels, [0n, 50n, 150n]);
  assert.deepEqual(
    quests[0]?.objectives.map(({ text, count, item }) => [text, count, item]),
    [
      ['wolf', 1, 0],
      ['pelt', 2, number('pelt')],
    ],
  );
  assert.deepEqual(
    ana.zone?.doors.map(({ name, xMin, yMax }) => [name, xMin, yMax]),
    [['gate', 9, 6]],
  );
});

test('a player buys, wears, sells and banks, and is told what is lacking', async (t) => {
  const ana = await Player.guest(await start(t), 'Ana');
  await ana.orderOn(OrderType.TALK, 'smith');
  await ana.event(EventType.SHOP);
  assert.equal(filled(ana, 'It leaves you'), 'It leaves you 6 coins.');
  await deal(ana, OrderType.BUY, 'smith', 'iron_knife', 1);
  assert.equal((await refusal(ana)).text, 'You need 25 coins and have 10.');

  await deal(ana, OrderType.BUY, 'smith', 'ring', 2);
  await until(() => ana.count('ring') === 2);
  assert.equal(filled(ana, 'You have'), 'You have 4 of these.');
  ana.order({ type: OrderType.EQUIP, def: ana.number('items', 'ring') });
  ana.order({ type: OrderType.EQUIP, def: ana.number('items', 'ring') });
  await until(() => ana.view.sheet?.inventory.some(({ worn }) => worn === 2));

  await deal(ana, OrderType.SELL, 'smith', 'pelt', 3);
  await until(() => ana.count('coin') === 10 && ana.count('pelt') === 0);
  await deal(ana, OrderType.DEPOSIT, 'banker', 'coin', 7);
  await until(() => ana.view.bank?.items[0]?.count === 7n && ana.count('coin') === 3);
  await deal(ana, OrderType.WITHDRAW, 'banker', 'coin', 7);
  await until(() => ana.view.bank?.items.length === 0 && ana.count('coin') === 10);
});

test('a quest has marks, a log and a level at its end, and its flags are not shown', async (t) => {
  const ana = await Player.guest(await start(t), 'Ana');
  const hunter = (await ana.see('hunter')).entry.entity;
  assert.deepEqual(ana.view.questMarks?.offers, [hunter]);
  await reply(ana, 1);
  await until(() => ana.view.quests?.quests[0]?.status === QuestStatus.ACTIVE);
  assert.deepEqual(ana.view.quests?.quests[0]?.progress, [0, 2]);
  assert.deepEqual(ana.view.questMarks.offers, []);
  assert.equal(filled(ana, 'Help the'), 'Help the hunter, Ana.');

  await ana.orderOn(OrderType.ATTACK, 'wolf');
  assert.equal((await ana.event(EventType.OBJECTIVE)).quest, 1);
  await until(() => ana.view.questMarks?.rewards[0] === hunter);
  await reply(ana, 2);
  assert.equal((await ana.event(EventType.LEVEL)).value, 2n);
  assert.equal((await ana.event(EventType.TELL)).text, 'Well done.');
  assert.equal(ana.view.quests.quests[0].status, QuestStatus.DONE);
  const { level, experience, levelExperience, nextLevelExperience } = ana.view.progress ?? {};
  assert.deepEqual([level, experience, levelExperience, nextLevelExperience], [2, 60n, 50n, 150n]);
  const flags = [
    ...(ana.view.sheet?.flags.map(({ name }) => name) ?? []),
    ...ana.view.events.filter(({ type }) => type === EventType.FLAG).map(({ text }) => text),
  ];
  assert.deepEqual([...new Set(flags)].sort(), ['experience', 'level']);
});

test('a trade is accepted only as it was seen', async (t) => {
  const server = await start(t);
  const [ana, ben] = [await Player.guest(server, 'Ana'), await Player.guest(server, 'Ben')];
  await openTrade(ana, ben);
  assert.equal(ana.view.trade?.partnerName, 'Ben');
  await offer(ben, 'coin', 9, ana);
  const seen = ana.view.trade.revision;
  await offer(ben, 'coin', 1, ana);
  await offer(ana, 'pelt', 2, ben);
  ben.order({ type: OrderType.ACCEPT_TRADE, value: ben.view.trade?.revision });
  await until(() => ana.view.trade?.theirs?.accepted);
  for (const value of [seen, 0]) {
    ana.order({ type: OrderType.ACCEPT_TRADE, value });
    assert.equal((await refusal(ana)).value, BigInt(Refusal.STALE_CHOICE));
  }
  assert.equal(ana.count('pelt'), 3);

  ana.order({ type: OrderType.ACCEPT_TRADE, value: ana.view.trade.revision });
  for (const player of [ana, ben]) {
    await player.event(EventType.TRADE, ({ value }) => value === BigInt(TradeStep.DONE));
    assert.equal(player.view.trade?.partner, 0n);
  }
  assert.deepEqual([ana.count('coin'), ana.count('pelt'), ben.count('pelt')], [11, 1, 5]);
});

test('a door is seen to close by itself, and to be open by one who comes later', async (t) => {
  const server = new Server(t, MARKET);
  const ana = await Player.guest(await server.start(), 'Ana');
  for (const value of [0, 2]) {
    ana.order({ type: OrderType.OPEN_DOOR, value });
    assert.equal((await refusal(ana)).value, BigInt(Refusal.UNKNOWN));
  }
  ana.order({ type: OrderType.OPEN_DOOR, value: 1 });
  assert.equal((await refusal(ana)).text, 'You need 1 key and have none.');
  await deal(ana, OrderType.BUY, 'smith', 'key', 1);
  await until(() => ana.count('key') === 1);
  ana.order({ type: OrderType.OPEN_DOOR, value: 1 });
  assert.equal((await ana.event(EventType.DOOR)).text, 'gate');
  const ben = await Player.guest(server, 'Ben');
  assert.deepEqual(ben.view.openDoors?.doors, [1]);

  ana.order({ type: OrderType.CLOSE_DOOR, value: 1 });
  await until(() => ben.view.openDoors?.doors.length === 0);
  server.editWorld('closes_after = 60', 'closes_after = 0.2');
  process.kill(server.pid, 'SIGHUP');
  const catalog = ana.catalog;
  await until(() => ana.catalog !== catalog);
  ana.order({ type: OrderType.OPEN_DOOR, value: 1 });
  await ben.event(EventType.DOOR, ({ value, source }) => value === 0n && source === 0n);
});

test('an aura or a flag does not send the inventory again', async (t) => {
  const connected = await Player.connect(await start(t), {}, { separateInventory: true });
  const ana = await connected.play('Ana');
  assert.deepEqual([ana.count('coin'), ana.view.sheet?.inventory], [10, []]);
  const sent = { sheets: 0, inventories: 0 };
  ana.socket.on('message', (bytes: Buffer) => {
    const { body } = fromBinary(ServerMessageSchema, bytes);
    sent.sheets += Number(body.case === 'snapshot' && body.value.sheet !== undefined);
    sent.inventories += Number(body.case === 'snapshot' && body.value.inventory !== undefined);
  });
  await ana.cast('brace');
  await until(() => ana.view.sheet?.stats.some((s) => s.name === 'strength' && s.current === 6));
  await ana.cast('ring_bell');
  await ana.event(EventType.AURA_END);
  assert.deepEqual(sent, { sheets: 2, inventories: 0 });
  await deal(ana, OrderType.SELL, 'smith', 'pelt', 1);
  await until(() => ana.count('pelt') === 2);
  assert.deepEqual(sent, { sheets: 2, inventories: 1 });
});
