/* Browser and MUD players in one world: fighting, talking, parties and warps. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Channel } from '#proto/session_pb';
import { CombatState, EventType, OrderType } from '#proto/snapshot_pb';
import { Mud } from './support/mud';
import { Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

test('a browser and a MUD player kill a monster together, and are whole after a restart', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  const bo = await Mud.member(server, 'Bo');
  await ana.cast('ward');
  await bo.type('cast ward', /You are affected by warded/);
  await ana.orderOn(OrderType.TALK, 'trader');
  await until(() => ana.view.dialogue?.choices.length === 2);
  ana.order({ type: OrderType.REPLY, value: 2 });
  await ana.event(EventType.LEARN);
  await ana.command('invite bo', /You invite Bo/);
  await bo.type('accept', /Bo joins the party/);

  const rat = await ana.see('rat');
  await ana.orderOn(OrderType.ATTACK, 'rat');
  await ana.event(EventType.DAMAGE);
  await bo.type('attack rat', /You hit the rat with jab for 10[^]*The rat dies/);
  await until(() => rat.state?.combatState === CombatState.COMBAT_DEAD);
  const hitters = ana.view.events.filter((event) => event.type === EventType.DAMAGE);
  assert.equal(new Set(hitters.map((event) => event.source)).size, 2);
  await bo.type('get tail', /You get rat tail/);
  const room = /The Field \(\d+, \d+\)/;
  const place = room.exec(await bo.type('look', room))?.[0];
  const before = ana.view.own;

  assert.equal(await server.stop(), 0);
  await server.start();

  const anaAgain = await Player.member(server, 'Ana', 'again');
  const { own, sheet } = anaAgain.view;
  assert.deepEqual([own?.x, own?.y, own?.hp, own?.mp], [before?.x, before?.y, 100, 30]);
  assert.deepEqual(
    sheet?.flags.map((flag) => [flag.name, flag.value]),
    [['taught', 7n]],
  );
  const armor = sheet.stats.find((stat) => stat.name === 'armor');
  assert.deepEqual([armor?.baseValue, armor?.current], [3, 28]);
  assert.equal(anaAgain.self.auras[0]?.aura, anaAgain.number('auras', 'warded'));
  assert.equal(anaAgain.cooldown('sip'), 0);
  assert.ok(Number(anaAgain.cooldown('ward')) > 400 && Number(anaAgain.cooldown('ward')) < 600);

  const boAgain = await Mud.member(server, 'Bo', 'again');
  await boAgain.type('party', /Your party:\s+Ana, fighter, in The Field\s+Bo, fighter/);
  assert.equal(room.exec(boAgain.text)?.[0], place);
  await boAgain.type('inventory', /coin x1000[^]*rat tail/);
  await boAgain.type('score', /MP 30 of 50[^]*warded, \d+ s left/);
});

test('each channel of chat reaches only its hearers, and stays text', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.guest(server, 'Ana');
  const bo = await Mud.guest(server, 'Bo');
  const far = await Player.guest(server, 'Far');
  far.order({ type: OrderType.WALK_TO, point: { x: 10.5, y: 6 } });
  await far.enter('cave');

  const text = '<b>héllo</b>\x1b[2J\x07\r\n\u009b31m\u202e';
  ana.send({ case: 'chat', value: { channel: Channel.SAY, text, from: 'Admin' } });
  await bo.expect(/Ana says, "<b>héllo<\/b>\[2J 31m"/);
  assert.equal((await ana.hear(/héllo/)).entity, ana.zone?.ownEntity);
  assert.ok(!bo.bytes.includes('\x1b[2J') && !bo.bytes.includes(7));

  await bo.type('tell ANA psst', /You tell Ana, "psst"/);
  assert.equal((await ana.hear(/psst/)).channel, Channel.TELL);
  await bo.type('shout ahoy', /You shout, "ahoy"/);
  await far.hear(/ahoy/);
  assert.deepEqual(
    far.chat.map((line) => [line.from, line.text]),
    [['Bo', 'ahoy']],
  );
  await bo.type('who', /3 playing[^]*Far, fighter, in The Cave \(guest\)/);
  await ana.command(`say ${'x'.repeat(501)}`, /The limit is 500 bytes/);
  await bo.type(Array(30).fill('say spam').join('\r\n'), /The limit is 10 lines of chat/);
  assert.doesNotMatch(server.log, /héllo|psst|ahoy/);
});

test('a party spans zones, and ends when one is left', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.guest(server, 'Ana');
  const bo = await Player.guest(server, 'Bo');
  const cy = await Player.guest(server, 'Cy');
  await cy.command('accept', /You have no invitation/);
  await ana.command('invite Bo', /You invite/);
  await until(() => bo.party?.invitedBy === 'Ana');
  await bo.command('accept', /Bo joins/);
  await bo.command('invite Cy', /Only Ana, the leader/);
  await until(() => ana.party?.members[1]?.entity === bo.zone?.ownEntity);

  await bo.cast('ward');
  bo.order({ type: OrderType.WALK_TO, point: { x: 10.5, y: 6 } });
  const away = await until(() => ana.party?.members.find((one) => one.zoneName === 'The Cave'));
  assert.deepEqual([away.name, away.entity, away.mpCurrent], ['Bo', 0n, 30]);
  await bo.command('party in here', /in here/);
  assert.equal((await ana.hear(/in here/)).channel, Channel.PARTY);

  await ana.command('leave', /You leave/);
  await until(() => bo.party?.members.length === 0);
  assert.ok(!cy.chat.some((line) => line.text === 'in here'));
});

test('a warp carries a character and its pet, and leaves nobody behind', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.guest(server, 'Ana');
  const watcher = await Player.guest(server);
  await ana.cast('ward');
  await ana.cast('call_hound');
  await watcher.see('hound');
  ana.order({ type: OrderType.WALK_TO, point: { x: 10.5, y: 6 } });
  await ana.enter('cave');
  assert.deepEqual([ana.view.own?.x, ana.view.own?.y, ana.view.own?.mp], [3.5, 3.5, 30]);
  assert.equal(ana.self.auras.length, 1);
  assert.equal((await ana.see('hound')).entry.owner, ana.zone?.ownEntity);
  await until(() => !watcher.view.named('Ana') && !watcher.view.named('hound'));
});

test('a scheduled NPC crosses to another zone and back', async (t) => {
  const server = new Server(t);
  server.editWorld('respawn = 1\n', 'start_hour = 0\nhour_length = 0.1\n');
  server.editWorld(
    '[mob.hermit]',
    `[mob.hermit]
     schedule = [{ hour = 0, state = "idle", location = [12, 12, "field"] },
                 { hour = 12, state = "working", location = [5, 4, "cave"] }]`,
  );
  const [field, cave] = [await Player.guest(await server.start()), await Player.guest(server)];
  cave.order({ type: OrderType.WALK_TO, point: { x: 10.5, y: 6 } });
  await cave.enter('cave');
  await until(() => cave.view.named('hermit') && !field.view.named('hermit'));
  await until(() => field.view.named('hermit') && !cave.view.named('hermit'));
  assert.equal(
    [...field.view.slots.values()].filter((one) => one.entry.name === 'hermit').length,
    1,
  );
});

/* A bot fails on any snapshot that does not fit the one before. */
test("a crowd's snapshots are written on several threads, and all fit", async (t) => {
  const server = await Server.start(t, '--threads=4', '--max-per-address=100');
  const result = fray('bots', server.url, '-n', '100', '--seconds', '1');
  assert.equal(result.status, 0, result.stdout);
  assert.equal(await server.stop(), 0);
});
