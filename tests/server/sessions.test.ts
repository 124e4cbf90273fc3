/* Accounts, roles, and characters that outlast their connections. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FailureCode, Role } from '#proto/session_pb';
import { CombatState, EventType, OrderType } from '#proto/snapshot_pb';
import { Mud } from './support/mud';
import { PASSWORD, Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

test('an account is its owner’s alone, and its secrets are neither stored nor logged', async (t) => {
  const server = await Server.start(t);
  const zoe = await Player.member(server, 'Zoë');
  const other = await Player.connect(server);
  const signIn = async (name: string, password: string, create = false) =>
    (await other.failure({ case: 'signIn', value: { name, password, create } })).code;

  assert.equal(await signIn('Zoë', 'wrong password'), FailureCode.CREDENTIALS);
  assert.equal(await signIn("x' OR 1=1 --", PASSWORD), FailureCode.CREDENTIALS);
  assert.equal(await signIn('ZOË', PASSWORD, true), FailureCode.NAME_TAKEN);
  assert.equal(await signIn('Max', 'short', true), FailureCode.INVALID);
  for (const name of ['', 'x', '<b>', 'a b', 'a\x1b[0m', '9lives', 'x'.repeat(21), 'guest']) {
    assert.equal(await signIn(name, PASSWORD, true), FailureCode.INVALID, name);
  }
  await assert.rejects(other.play('zoë'), /taken/);
  other.send({ case: 'signIn', value: { name: 'Max', password: PASSWORD, create: true } });
  await until(() => other.account);
  await assert.rejects(other.play('Zoë'), /taken/);
  await assert.rejects(other.play('Max', 'pirate'), /no such class/);
  await other.play('Max', 'MAGE');
  assert.equal(other.catalog?.classes[other.self.entry.characterClass - 1]?.name, 'Mage');

  assert.equal(await server.stop(), 0);
  const everything = server.query('.dump').toLowerCase() + server.log;
  assert.match(everything, /\$argon2id\$/);
  for (const secret of [PASSWORD, 'wrong password', zoe.joined?.token ?? '']) {
    assert.ok(!everything.includes(secret), secret);
  }
});

test('guests are not stored, and can be turned away', async (t) => {
  const server = await Server.start(t);
  const guest = await Player.guest(server);
  assert.match(guest.joined?.name ?? '', /^Guest\d+$/);
  await assert.rejects(Player.guest(server, guest.joined?.name), /has that name/);
  await server.stop();
  assert.equal(server.query('SELECT count(*) FROM characters'), '0');
  await assert.rejects(Player.guest(await server.start('--no-guests')), /no guests/);
});

test('only builders build, and a role follows the command line at once', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  const grant = (role: string) => fray('role', '--db', server.database, 'ana', role);
  const explain = async () => {
    ana.send({
      case: 'select',
      value: { entity: (await ana.see('rat')).entry.entity, explain: true },
    });
    await until(() => ana.view.selection?.entity !== 0n);
  };
  for (const line of ['spawn hound', 'despawn rat', 'teleport 3 3', 'inspect rat', 'reload']) {
    await ana.command(line, /Only builders may/);
  }
  assert.doesNotMatch(await ana.command('help', /Looking/), /spawn/);
  await explain();
  assert.equal(ana.view.selection?.explanation, undefined);

  assert.equal(grant('builder').stdout, 'Ana\tbuilder\n');
  await ana.hear(/role is now builder/);
  assert.equal(ana.roleChange?.role, Role.BUILDER);
  await ana.command('kick Ana', /Only admins may/);
  await ana.command('spawn huond', /Did you mean "hound"/);
  await ana.command('spawn hound', /You create the hound/);
  await ana.see('hound');
  await ana.command('inspect hound', /calm, \w+, out_of_combat/);
  await ana.command('despawn hound', /You remove/);
  await until(() => !ana.view.named('hound'));
  await explain();
  await until(() => ana.view.selection?.explanation);
  await ana.command('teleport hermit', /You teleport/);
  await ana.see('hermit');
  ana.send({ case: 'command', value: { line: 'teleport 5 1 cave' } });
  await ana.enter('cave');
  assert.deepEqual([ana.view.own?.x, ana.view.own?.y], [5.5, 1.5]);

  grant('player');
  await ana.hear(/role is now player/);
  await ana.command('spawn hound', /Only builders may/);
  assert.equal(grant('wizard').status, 2);
  assert.match(fray('role', '--db', server.database, 'nobody', 'admin').stderr, /no account/);
});

test('a builder is told where a teleport ended, and nothing lands on top of anyone', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  fray('role', '--db', server.database, 'ana', 'builder');
  await ana.hear(/role is now builder/);
  const tilesTo = async (name: string) => {
    const other = await ana.see(name);
    return Math.hypot(other.x - ana.self.x, other.y - ana.self.y) / 64;
  };
  await ana.command('teleport 999 999', /outside The Field, which runs from 0, 0 to 199, 19/);
  await ana.command('teleport 20 2 cave', /outside The Cave/);
  await ana.command('teleport hermit', /You teleport/);
  assert.ok((await tilesTo('hermit')) >= 1);

  ana.send({ case: 'command', value: { line: 'teleport cave' } });
  await ana.enter('cave');
  await ana.command('teleport 7 0', /^You teleport to 6, 1.$/); // from inside a wall
  assert.deepEqual([Math.floor(ana.self.x / 64), Math.floor(ana.self.y / 64)], [6, 1]);
  await ana.command('spawn hound', /You create/);
  assert.ok((await tilesTo('hound')) >= 1);
});

test('an admin can announce and kick', async (t) => {
  const server = await Server.start(t);
  await Player.member(server, 'Ana');
  fray('role', '--db', server.database, 'Ana', 'admin');
  const ana = await Player.member(server, 'Ana', 'again');
  const pest = await Player.guest(server, 'Pest');
  assert.equal(ana.joined?.role, Role.ADMIN);
  await ana.command('announce Back in five', /Back in five/);
  await pest.hear(/Back in five/);
  await ana.command('kick pest', /You kick Pest/);
  assert.equal((await pest.failure()).code, FailureCode.KICKED);
  await assert.rejects(Player.resume(server, pest), /has ended/);
});

test('a second socket takes over from a silent first, whose late close changes nothing', async (t) => {
  const server = await Server.start(t, '--grace', '0');
  const first = await Player.guest(server, 'Ana');
  first.socket.pause();
  const second = await Player.resume(server, first);
  assert.equal(second.zone?.ownEntity, first.zone?.ownEntity);

  first.order({ type: OrderType.WALK_TO, point: { x: 20, y: 10 } });
  first.socket.terminate();
  await until(async () => (await server.metric('fray_connections')) === 1);
  await second.ticks(12);
  assert.equal(second.view.own?.x, 10.5);
  await second.cast('ward');

  await Player.resume(server, second);
  assert.equal((await second.failure()).code, FailureCode.REPLACED);
});

test('one who disconnects in combat stays in the fight, past the grace period', async (t) => {
  const server = await Server.start(t, '--grace', '0');
  const ana = await Player.guest(server, 'Ana');
  const watcher = await Player.guest(server);
  await ana.cast('venom');
  await ana.orderOn(OrderType.ATTACK, 'dummy');
  await ana.event(EventType.DAMAGE);
  const [tick, cooldown, hp] = [ana.view.tick, Number(ana.cooldown('venom')), ana.self.hp];
  ana.socket.terminate();
  await watcher.ticks(50);

  const back = await Player.resume(server, ana);
  const away = (back.view.tick - tick) / 10;
  assert.equal(back.zone?.ownEntity, ana.zone?.ownEntity);
  assert.equal(back.self.state?.combatState, CombatState.COMBAT_IN);
  assert.ok(Math.abs(hp - back.self.hp - away) < 1, `${hp - back.self.hp} pulses in ${away} s`);
  assert.ok(Math.abs(cooldown - away - Number(back.cooldown('venom'))) < 0.01);
});

test('out of combat, a lost character waits out its grace period and leaves', async (t) => {
  const server = await Server.start(t, '--grace', '1');
  const watcher = await Player.guest(server);
  const guest = await Player.guest(server, 'Gus');
  const ana = await Player.member(server, 'Ana');
  await ana.cast('ward');
  await watcher.see('Ana');
  const tick = watcher.view.tick;
  guest.socket.terminate();
  ana.socket.terminate();
  await until(() => !watcher.view.named('Ana') && !watcher.view.named('Gus'));
  assert.ok(watcher.view.tick > tick + 1);
  await assert.rejects(Player.resume(server, guest), /has ended/);
  assert.equal((await Player.resume(server, ana)).view.own?.mp, 30);
});

test('an account’s token outlasts a restart, but not leaving or a new login', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  await server.stop();
  assert.equal((await ana.failure()).code, FailureCode.SHUTDOWN);
  await Player.resume(await server.start(), ana);

  const fresh = await Player.member(server, 'Ana', 'again');
  await assert.rejects(Player.resume(server, ana), /has ended/);
  fresh.send({ case: 'leave', value: {} });
  await until(() => fresh.isClosed);
  await assert.rejects(Player.resume(server, fresh), /has ended/);
});

test('a character passes from a browser to a terminal, and disconnecting ends its talk', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  await ana.orderOn(OrderType.TALK, 'trader');
  await until(() => ana.view.dialogue?.choices.length === 2);
  const mud = await Mud.member(server, 'Ana', 'again');
  assert.equal((await ana.failure()).code, FailureCode.REPLACED);
  await mud.type('reply 1', /You are not talking/);
  assert.equal(await server.metric('fray_sessions'), 1);
});
