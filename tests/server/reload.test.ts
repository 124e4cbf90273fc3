/* Swapping the content under a running world. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EventType, OrderType } from '#proto/snapshot_pb';
import { Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

test('--watch swaps in new content, and live creatures keep their state', async (t) => {
  const server = await Server.start(t, '--watch');
  const ana = await Player.guest(server);
  await ana.cast('ward');
  await ana.orderOn(OrderType.ATTACK, 'dummy');
  await ana.event(EventType.DAMAGE);
  const dummy = await ana.see('dummy');

  server.editWorld('amount = 10 }]', 'amount = 77 }]\n[ability.aaa]\n[aura.aaa]');
  const blow = await ana.event(EventType.DAMAGE, (event) => event.amount === 77);
  assert.ok(ana.number('abilities', 'aaa') > 0);
  assert.equal(blow.ability, ana.number('abilities', 'jab'));
  assert.equal(blow.target, dummy.entry.entity);
  const dealt = ana.view.events.filter((event) => event.type === EventType.DAMAGE);
  assert.equal(
    ana.view.named('dummy')?.hp,
    dealt.reduce((hp, event) => hp - event.amount, 100000),
  );
  assert.equal(ana.view.own?.mp, 30);
  assert.equal(ana.self.auras[0]?.aura, ana.number('auras', 'warded'));
  assert.ok(Number(ana.cooldown('ward')) > 400);
});

test('broken content is reported, the old stays, and mending it is noticed', async (t) => {
  const server = await Server.start(t, '--watch');
  const ana = await Player.guest(server);
  server.editWorld('cooldown = 600', 'cooldwon = 5');
  await until(() => /world\.toml:\d+:1: error: .*cooldwon[^]*the old stays/.test(server.log));
  await ana.cast('ward');
  assert.ok(Number(ana.cooldown('ward')) > 400);
  assert.equal((await server.get('/healthz')).status, 200);

  server.editWorld('cooldwon = 5', 'cooldown = 5');
  await until(() => ana.catalog?.abilities[ana.number('abilities', 'ward') - 1]?.cooldown === 5);
});

test('`reload` tells builders the outcome, adds zones, and will not remove one', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  fray('role', '--db', server.database, 'Ana', 'builder');
  await ana.hear(/role is now builder/);

  server.editWorld('[zone.cave]', '[zone.attic]\nsize = [5, 5]\n[zone.cave]');
  await ana.command('reload', /was reloaded/);
  ana.send({ case: 'command', value: { line: 'teleport attic' } });
  await ana.enter('attic');

  /* Each after the first gets a warning. */
  const disagreeing = Array.from(
    { length: 12 },
    (_, i) => `[mob.pack${i}]\nloot = [{ name = "bone", description = "kind ${i}" }]\n`,
  );
  server.editWorld('[zone.field]', `${disagreeing.join('')}[zone.field]`);
  await ana.command('reload', /`bone` has another.*\n.*\n.*\^\nThe server's log has the rest/);
  server.editWorld('[zone.attic]', '[zone.loft]');
  await ana.command('reload', /^error: zone `attic` is running.*\n.*the old stays/);
  await ana.cast('ward');

  server.editWorld('[zone.loft]', '[zone.attic]\nname = "Upstairs"');
  process.kill(server.pid, 'SIGHUP');
  await until(() => ana.zone?.name === 'Upstairs');
});

test('a server does not start on broken content', (t) => {
  const server = new Server(t);
  server.editWorld('mob = "rat"', 'mob = "bat"');
  const result = fray(...server.command());
  assert.equal(result.status, 1);
  assert.match(result.stderr, /world\.toml:\d+:\d+: error: .*bat/);
});

test('a host zone is refused with the reason, at a reload and at the start', async (t) => {
  const reason = /zone `sky` has `movement = "host"`, so only a game that embeds Fray can run it/;
  const server = await Server.start(t, '--watch');
  server.editWorld('[zone.cave]', '[zone.sky]\nmovement = "host"\n[zone.cave]');
  await until(
    () =>
      server.log.includes(
        'zone `sky` has `movement = "host"`, so only a game that embeds Fray can run it',
      ) && server.log.includes('the old stays'),
  );

  const another = new Server(t);
  another.editWorld('[zone.cave]', '[zone.sky]\nmovement = "host"\n[zone.cave]');
  const result = fray(...another.command());
  assert.equal(result.status, 1);
  assert.match(result.stderr, reason);
});

test('a reload does not replace an NPC that is away in another zone', async (t) => {
  const server = new Server(t);
  server.editWorld('[150, 10, 151, 11]', '[15, 10, 16, 11]');
  server.editWorld(
    '[mob.hermit]',
    '[mob.hermit]\nschedule = [{ hour = 0, state = "idle", location = [5, 4, "cave"] }]',
  );
  const ana = await Player.guest(await server.start());
  const population = () => server.metric('fray_creatures{zone="cave"}');
  await until(async () => (await population()) === 1);
  server.editWorld('The Field', 'The Meadow');
  process.kill(server.pid, 'SIGHUP');
  await until(() => ana.zone?.name === 'The Meadow');
  await ana.ticks(15);
  assert.equal(await population(), 1);
  assert.equal(ana.view.named('hermit'), undefined);
});
