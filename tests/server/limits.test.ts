/* What a client may not do, and that trying it harms nobody else. */
import assert from 'node:assert/strict';
import net from 'node:net';
import { test } from 'node:test';
import { FailureCode } from '#proto/session_pb';
import { EventType, OrderType, Refusal } from '#proto/snapshot_pb';
import { Mud } from './support/mud';
import { PASSWORD, Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

const HOST_ORDER_DAMAGE = 101 as OrderType;

function input(player: Player, sequence: number, moveX = 1): void {
  player.send({ case: 'input', value: { sequence, moveX } });
}

test('a broken packet closes only its own connection', async (t) => {
  const server = await Server.start(t);
  const bystander = await Player.guest(server);
  const stop = { type: OrderType.STOP };
  const cases: [(player: Player) => void, RegExp][] = [
    [(player) => player.socket.send(Buffer.from([0x32, 0x7f, 0xff])), /not a ClientMessage/],
    [(player) => player.socket.send('hello'), /binary/],
    [(player) => player.socket.send(Buffer.alloc(4097)), /limit is 4096 bytes/],
    [(player) => player.send({ case: 'hello', value: { version: 1 } }), /only once/],
    [(player) => input(player, 1, NaN), /not finite/],
    [(player) => player.order({ type: OrderType.WALK_TO, point: { x: Infinity } }), /not finite/],
    [(player) => player.order({ type: HOST_ORDER_DAMAGE }), /unknown type/],
    [
      (player) => player.send({ case: 'input', value: { orders: [{ type: HOST_ORDER_DAMAGE }] } }),
      /unknown type/,
    ],
    [
      (player) => player.send({ case: 'input', value: { orders: [stop, stop, stop, stop, stop] } }),
      /more than 4/,
    ],
  ];
  for (const [misbehave, reason] of cases) {
    const player = await Player.guest(server);
    misbehave(player);
    assert.match((await player.failure()).text, reason);
    await until(() => player.isClosed);
  }
  const early = await Player.open(server);
  assert.match((await early.failure({ case: 'play', value: {} })).text, /Hello comes first/);
  const future = await Player.open(server);
  const refusal = await future.failure({ case: 'hello', value: { version: 2 } });
  assert.equal(refusal.code, FailureCode.VERSION);
  await bystander.cast('ward');
});

test('a message may come in fragments, and one from a later protocol is passed over', async (t) => {
  const ana = await Player.guest(await Server.start(t));
  const who = Buffer.from([0x52, 5, 0x0a, 3, ...Buffer.from('who')]);
  ana.socket.send(Buffer.from([0xfa, 0x07, 0]));
  ana.socket.send(who.subarray(0, 3), { fin: false });
  ana.socket.send(who.subarray(3));
  await ana.hear(/1 playing/);
});

test('sending inputs faster or in bursts gains nothing', async (t) => {
  const server = await Server.start(t);
  const [steady, hasty, bursty] = [
    await Player.guest(server, 'Steady'),
    await Player.guest(server, 'Hasty'),
    await Player.guest(server, 'Bursty'),
  ];
  const [total, start] = [40, steady.view.tick];
  for (let sent = 1; sent <= total; sent++) {
    input(steady, sent);
    for (let i = 0; i < 20 && !hasty.isClosed; i++) {
      input(hasty, sent * 20 + i);
    }
    for (let i = 4; i >= 0 && sent % 5 === 0; i--) {
      input(bursty, sent - i);
    }
    await until(() => steady.view.lastInput === sent);
    for (const { x } of steady.view.slots.values()) {
      assert.ok(x / 64 <= Math.max(14, 10.5 + (steady.view.tick - start) * 0.5));
    }
  }
  await until(() => bursty.view.lastInput === total);
  assert.equal(steady.view.own?.x, 10.5 + total * 0.5);
  assert.equal(bursty.view.own?.x, steady.view.own.x);
  assert.ok(!bursty.isClosed && bursty.view.queuedInputs === 0);
});

test('a flood of messages or lines is refused by name', async (t) => {
  const server = await Server.start(t);
  const web = await Player.guest(server);
  const mud = await Mud.guest(server, 'Bo');
  for (let i = 0; i < 2000; i++) {
    input(web, i);
  }
  assert.match((await web.failure()).text, /limit is 100 messages a second/);
  await mud.type('x'.repeat(4097), /limit is 4096 bytes to a line/);
  await mud.type('score', /HP 100 of 100/);
  await mud.type('\r\n'.repeat(1000), /limit is 100 messages a second/);
  await until(() => web.isClosed && mud.isClosed);
  const endless = Mud.connect(server);
  const pour = setInterval(() => endless.socket.write('x'.repeat(100_000)), 10);
  t.after(() => clearInterval(pour));
  await until(() => endless.isClosed);
  assert.equal(await server.metric('fray_dropped_total{reason="flooding"}'), 3);
});

test('an order rides on its input, and never overtakes the moves before it', async (t) => {
  const ana = await Player.guest(await Server.start(t));
  const jab = {
    type: OrderType.CAST,
    def: ana.number('abilities', 'jab'),
    target: (await ana.see('rat')).entry.entity,
  };
  const rat = await ana.see('rat');
  const [dx, dy] = [(rat.x - ana.self.x) / 64, (rat.y - ana.self.y) / 64];
  const share = (Math.hypot(dx, dy) - 0.8) / Math.hypot(dx, dy) / 3;
  for (let sequence = 1; sequence <= 6; sequence++) {
    ana.send({ case: 'input', value: { sequence, moveX: dx * share, moveY: dy * share } });
  }
  ana.send({ case: 'input', value: { sequence: 7, orders: [jab] } });
  await ana.event(EventType.DAMAGE);
});

test('a client sees and names only what is in its view, and uses only what is its own', async (t) => {
  const server = await Server.start(t);
  const spy = await Player.member(server, 'Spy');
  const ana = await Player.guest(server);
  fray('role', '--db', server.database, 'Spy', 'builder');
  await spy.hear(/builder/);
  await spy.command('teleport hermit', /You teleport/);
  const target = (await spy.see('hermit')).entry.entity;
  await spy.cast('ward');
  const refusal = async (order: Parameters<Player['order']>[0]) => {
    ana.view.events.length = 0;
    ana.order({ ...order, id: 41 });
    return Number((await ana.event(EventType.REFUSED, (event) => event.order === 41)).value);
  };

  await until(() => !ana.view.named('Spy'));
  assert.ok(!ana.view.named('hermit') && ana.view.events.every((e) => e.type !== EventType.CAST));
  ana.send({ case: 'select', value: { entity: target } });
  for (const type of [OrderType.ATTACK, OrderType.TALK, OrderType.LOOT, OrderType.PET_ATTACK]) {
    assert.equal(await refusal({ type, target }), Refusal.STALE_TARGET);
  }
  assert.equal(ana.view.selection?.entity, 0n);
  await ana.command('look hermit', /You see no/);
  const [sip, gem] = [ana.number('abilities', 'sip'), ana.number('items', 'gem')];
  assert.equal(await refusal({ type: OrderType.CAST, def: sip }), Refusal.UNKNOWN);
  assert.equal(await refusal({ type: OrderType.CAST, def: 9999 }), Refusal.UNKNOWN);
  assert.equal(await refusal({ type: OrderType.USE, def: gem }), Refusal.NO_ITEM);
});

test('loot is shown and given only to those who earned it', async (t) => {
  const server = await Server.start(t);
  const [ana, thief] = [await Player.guest(server), await Player.guest(server)];
  const entity = (await ana.see('rat')).entry.entity;
  await ana.orderOn(OrderType.ATTACK, 'rat');
  await thief.event(EventType.DEATH);
  for (const player of [ana, thief]) {
    player.send({ case: 'select', value: { entity } });
    await until(() => player.view.selection?.entity === entity);
  }
  assert.deepEqual([ana.view.selection?.loot.length, thief.view.selection?.loot.length], [1, 0]);
  await thief.orderOn(OrderType.LOOT, 'rat');
  assert.equal(Number((await thief.event(EventType.REFUSED)).value), Refusal.NOT_YOURS);
  await ana.orderOn(OrderType.LOOT, 'rat');
  await until(() => ana.count('tail') === 1);
  await thief.ticks(2);
  assert.ok(!thief.view.events.some((event) => event.type === EventType.ITEM));
});

test('the limits on connections name themselves, and free up again', async (t) => {
  const server = await Server.start(t, '--max-per-address', '2', '--max-connections', '3');
  const [first] = [await Player.connect(server), await Player.connect(server)];
  assert.match(
    (await (await Player.open(server)).failure()).text,
    /2 connections from one address/,
  );
  await until(async () => (await server.metric('fray_connections')) === 2);
  await Player.connect(server, { localAddress: '127.0.0.2' });
  await Mud.connect(server).expect(/full: its limit is 3 connections/);
  first.socket.close();
  await until(async () => (await server.metric('fray_connections')) === 2);
  await Player.connect(server);
});

test('an address cannot hoard sockets by never finishing a request', async (t) => {
  const server = await Server.start(t, '--max-per-address', '1');
  const place = {
    port: Number(new URL(server.url).port),
    host: '127.0.0.1',
    localAddress: '127.0.0.2',
  };
  const idlers = Array.from({ length: 70 }, () => new Mud(net.connect(place)));
  await until(async () => (await server.metric('fray_refused_connections_total')) === 5);
  await Player.guest(server);
  for (const idler of idlers) {
    idler.socket.destroy();
  }
  await until(() =>
    Player.connect(server, { localAddress: '127.0.0.2' }).catch(() => false as const),
  );
});

test('failed logins and new accounts are limited for each address', async (t) => {
  const server = await Server.start(t, '--max-failed-logins', '2', '--max-new-accounts', '1');
  await Player.member(server, 'Ana');
  await assert.rejects(Player.member(server, 'Bo'), /limit is 1 new accounts an hour/);
  for (let i = 0; i < 3; i++) {
    await Player.member(server, 'Ana', 'again');
  }
  for (let i = 0; i < 2; i++) {
    await assert.rejects(Player.member(server, 'Nobody', 'again'), /is wrong/);
  }
  await assert.rejects(Player.member(server, 'Ana', 'again'), /limit is 2 failed logins/);
  const elsewhere = await Player.connect(server, { localAddress: '127.0.0.2' });
  elsewhere.send({ case: 'signIn', value: { name: 'Ana', password: PASSWORD } });
  await until(() => elsewhere.account);
});

/** A world whose snapshots soon fill a socket that nobody reads. */
async function crowded(server: Server, ...options: string[]): Promise<Server> {
  server.editWorld(
    '{ mob = "rat"',
    '{ mob = "bee", count = 300, region = [2, 8, 30, 19] }, { mob = "rat"',
  );
  server.editWorld(
    '[mob.hermit]',
    `[mob.hermit]
     [mob.bee]
     behavior = "wander"
     auras = ["buzz"]
     [aura.buzz]
     triggers = [{ on = "timer", interval = 0.1, action = "say('${'z'.repeat(200)}')" }]`,
  );
  return server.start(...options);
}

test('a client that falls behind gets merged snapshots, and is then right again', async (t) => {
  const server = await crowded(new Server(t), '--slow-timeout', '600');
  const [slow, quick] = [await Player.guest(server), await Player.guest(server)];
  const places = (player: Player) =>
    JSON.stringify(
      [...player.view.slots.values()].map((c) => `${c.entry.entity} ${c.x} ${c.y}`).sort(),
    );
  slow.socket.pause();
  await until(async () => (await server.metric('fray_connections_behind')) > 0);
  await quick.ticks(10);
  slow.socket.resume();
  const end = quick.view.tick;
  await until(() => slow.view.tick > end && slow.view.tick === quick.view.tick);
  assert.equal(places(slow), places(quick));
  assert.ok(slow.snapshots < quick.snapshots - 5);
});

test('a client that stays behind is dropped', async (t) => {
  const server = await crowded(new Server(t), '--slow-timeout', '1');
  (await Player.guest(server)).socket.pause();
  await until(async () => (await server.metric('fray_dropped_total{reason="slow"}')) === 1);
  await until(async () => (await server.metric('fray_connections')) === 0);
});
