/* What the server promises about saved characters, tried on the real process. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test, type TestContext } from 'node:test';
import { EventType, OrderType } from '#proto/snapshot_pb';
import { Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

/** Swaps one coin for one gem. */
async function buyGem(player: Player): Promise<void> {
  const gems = player.count('gem');
  if (player.view.dialogue?.choices.length !== 2) {
    await player.orderOn(OrderType.TALK, 'trader');
    await until(() => player.view.dialogue?.choices.length === 2);
  }
  player.order({ type: OrderType.REPLY, value: 1 });
  await until(() => player.count('gem') > gems);
}

async function health(server: Server, status: number): Promise<void> {
  await until(async () => (await server.get('/healthz')).status === status);
}

test('kill -9 at any moment loses at most 5 s, and damages and doubles nothing', async (t) => {
  const server = await Server.start(t);
  let ana = await Player.member(server, 'Ana');
  let revision = 0;
  for (const ticks of [3, 27, 64]) {
    const history = [{ tick: -Infinity, gems: ana.count('gem') }];
    for (const end = ana.view.tick + ticks; ana.view.tick < end;) {
      await buyGem(ana);
      history.push({ tick: ana.view.tick, gems: ana.count('gem') });
    }
    await server.stop('SIGKILL');
    const promised = history.filter(({ tick }) => tick <= ana.view.tick - 50).pop()?.gems ?? NaN;
    const most = ana.count('gem');

    assert.equal(server.query('PRAGMA integrity_check'), 'ok');
    assert.ok(Number(server.query('SELECT revision FROM characters')) >= revision);
    revision = Number(server.query('SELECT revision FROM characters'));
    ana = await Player.member(await server.start(), 'Ana', 'again');
    const gems = ana.count('gem');
    assert.ok(gems >= promised && gems <= most, `${promised} <= ${gems} <= ${most}`);
    assert.equal(gems + ana.count('coin'), 1000);
  }
  assert.ok(revision > 1);
});

test('SIGTERM loses nothing, in any zone', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  const bo = await Player.member(server, 'Bo');
  bo.order({ type: OrderType.WALK_TO, point: { x: 10.5, y: 6 } });
  await bo.enter('cave');
  await buyGem(ana);
  await buyGem(ana);
  assert.equal(await server.stop(), 0);
  assert.equal((await Player.member(await server.start(), 'Ana', 'again')).count('gem'), 2);
  assert.equal((await Player.member(server, 'Bo', 'again')).zone?.id, 'cave');
});

test('a character opens under edited content, and keeps what that no longer has', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  await ana.cast('ward');
  await buyGem(ana);
  await server.stop();

  server.editWorld('[world]', '[ability.aaa]\n[aura.aaa]\n[item.aaa]\n[world]\ntick_rate = 30');
  server.editWorld(/\[item\.gem\]([^]*)give\('gem'\)/, "[item.opal]$1give('opal')");
  const edited = await Player.member(await server.start(), 'Ana', 'again');
  assert.equal(edited.zone?.tickRate, 30);
  assert.ok(Number(edited.cooldown('ward')) > 400 && Number(edited.cooldown('ward')) < 600);
  assert.equal(edited.self.auras[0]?.aura, edited.number('auras', 'warded'));
  assert.equal(edited.number('items', 'gem'), 0);
  await server.stop();

  server.editWorld('[item.opal]', '[item.opal]\n[item.gem]');
  const restored = await Player.member(await server.start(), 'Ana', 'again');
  const gem = restored.view.sheet?.inventory.find((held) => held.id === 'gem');
  assert.deepEqual([gem?.item, gem?.count], [restored.number('items', 'gem'), 1n]);
});

/** Each makes the server's writes fail, and gives back what mends that. */
const faults: Record<string, (server: Server, t: TestContext) => Promise<() => Promise<unknown>>> =
  {
    'a locked database': async (server, t) => {
      const shell = spawn('sqlite3', [server.database]);
      t.after(() => shell.kill());
      shell.stdin.write(".timeout 20000\nBEGIN IMMEDIATE;\nSELECT 'locked';\n");
      await once(shell.stdout, 'data');
      return () => (shell.stdin.end(), once(shell, 'close'));
    },
    // A limit on the size of the process's files fails its writes as a full disk does.
    'a full disk': (server) => {
      const limit = (size: string) =>
        Promise.resolve(execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${size}:`]));
      return limit('0').then(() => () => limit('unlimited'));
    },
  };

for (const [name, breakStorage] of Object.entries(faults)) {
  test(`${name} is retried while play goes on`, async (t) => {
    const server = await Server.start(t);
    const ana = await Player.member(server, 'Ana');
    const mend = await breakStorage(server, t);
    await buyGem(ana);
    await health(server, 503);
    await buyGem(ana);
    await assert.rejects(Player.member(server, 'Bo'), /Try again/);

    // What cannot be written yet is still what a returning player gets.
    ana.send({ case: 'leave', value: {} });
    await until(async () => (await server.metric('fray_sessions')) === 0);
    assert.equal((await Player.member(server, 'Ana', 'again')).count('gem'), 2);

    await mend();
    await health(server, 200);
    assert.match(server.log, /cannot save[^]*saving works again/);
    await server.stop('SIGKILL');
    assert.equal((await Player.member(await server.start(), 'Ana', 'again')).count('gem'), 2);
  });

  test(`${name} makes a shutdown fail`, async (t) => {
    const server = await Server.start(t);
    const ana = await Player.member(server, 'Ana');
    await breakStorage(server, t);
    await buyGem(ana);
    assert.equal(await server.stop(), 1);
    assert.match(server.log, /latest play is lost: 1/);
  });
}

test('a database that is newer, foreign or in use is refused untouched', async (t) => {
  const server = await Server.start(t);
  const refuses = (reason: RegExp) => {
    const before = readFileSync(server.database);
    const result = fray(...server.command());
    assert.equal(result.status, 1);
    assert.match(result.stderr, reason);
    assert.deepEqual(readFileSync(server.database), before);
  };
  refuses(/another server is using it/);
  await server.stop();
  server.query('PRAGMA user_version = 999');
  refuses(/newer version/);
  assert.match(fray('role', '--db', server.database).stderr, /newer version/);
  server.query('PRAGMA user_version = 0; PRAGMA application_id = 0');
  refuses(/not a Fray database/);
  writeFileSync(server.database, 'my shopping list');
  refuses(/not a database/);
});

test('a damaged character is refused and left as it is', async (t) => {
  const server = await Server.start(t);
  await Player.member(server, 'Ana');
  await server.stop();
  server.query('UPDATE characters SET state = substr(state, 1, 30)');
  await assert.rejects(Player.member(await server.start(), 'Ana', 'again'), /cannot enter/);
  await server.stop();
  assert.equal(server.query('SELECT length(state) FROM characters'), '30');
});

test('a backup of a live server can be served, and overwrites nothing', async (t) => {
  const server = await Server.start(t);
  const copy = path.join(server.folder, "ana's copy.db");
  const ana = await Player.member(server, 'Ana');
  await buyGem(ana);
  const saves = await server.metric('fray_saves_total');
  await buyGem(ana);
  await until(async () => {
    await buyGem(ana);
    return (await server.metric('fray_saves_total')) >= saves + 2;
  });
  assert.equal(fray('backup', '--db', server.database, copy).status, 0);
  assert.match(fray('backup', '--db', server.database, copy).stderr, /exists already/);
  assert.match(fray('backup', '--db', `${copy}x`, `${copy}y`).stderr, /No such file/);
  await buyGem(ana);

  await server.stop();
  const restored = await Player.member(await server.start('--db', copy), 'Ana', 'again');
  assert.ok(restored.count('gem') > 0 && restored.count('gem') < ana.count('gem'));
});

test('a pet comes back with its owner, and one saved dead lives again', async (t) => {
  const server = new Server(t);
  server.editWorld('respawn = 1\n', 'respawn = 3\n');
  server.editWorld('amount = 1, period = 1', 'amount = 500, period = 0.1');
  const [ana, bo] = [
    await Player.member(await server.start(), 'Ana'),
    await Player.member(server, 'Bo'),
  ];
  await ana.cast('call_hound');
  await bo.cast('venom');
  await bo.event(EventType.DEATH);
  await server.stop();
  const anaAgain = await Player.member(await server.start(), 'Ana', 'again');
  assert.equal(anaAgain.view.pets?.pets[0]?.name, 'hound');
  const boAgain = await Player.member(server, 'Bo', 'again');
  await until(() => boAgain.self.hp === 100);
  assert.equal(boAgain.count('coin'), 1000);
});
