/* What the owner of an account, and an operator, can do with it. */
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { FailureCode, PlayMode } from '#proto/session_pb';
import { Mud } from './support/mud';
import { PASSWORD, Player } from './support/player';
import { fray, PROGRAM, Server } from './support/server';
import { until } from './support/until';

const NEW_PASSWORD = 'battery staple';

async function isSignedOut(player: Player): Promise<void> {
  const { code, closing } = await player.failure();
  assert.deepEqual([code, closing], [FailureCode.TOKEN, true]);
}

test('a player switches character without the password, and cannot create one twice', async (t) => {
  const server = await Server.start(t);
  const first = await Player.member(server, 'Ana');
  await first.cast('ward');
  const ana = await Player.resume(server, first);
  assert.deepEqual(await ana.manage({ case: 'switchCharacter', value: {} }), ['Ana']);
  await assert.rejects(Player.resume(server, first), /has ended/);

  const play = (name: string, mode: PlayMode) =>
    ana.failure({ case: 'play', value: { name, classId: 'mage', mode } });
  assert.match((await play('ANA', PlayMode.CREATE)).text, /have a character of that name/);
  assert.match((await play('Bea', PlayMode.EXISTING)).text, /have no character of that name/);
  await ana.play('Bea', 'mage');
  await until(() => !ana.view.named('Ana'));
  assert.deepEqual(await ana.manage({ case: 'switchCharacter', value: {} }), ['Ana', 'Bea']);
  assert.equal((await ana.play('Ana')).view.own?.mp, 30);

  const guest = await Player.guest(server);
  assert.match((await guest.failure({ case: 'switchCharacter', value: {} })).text, /guest/);
  await guest.cast('ward');
});

test('signing out ends every token and connection of the account, even while saves fail', async (t) => {
  const server = await Server.start(t, '--grace', '0');
  const ana = await Player.member(server, 'Ana');
  const other = await Player.member(server, 'Other');
  const away = await (await Player.signIn(server, 'Ana')).play('Away');
  const playing = await (await Player.signIn(server, 'Ana')).play('Playing');
  const choosing = await Player.signIn(server, 'Ana');
  away.socket.terminate();
  await until(async () => (await server.metric('fray_sessions')) === 3);

  const lock = spawn('sqlite3', ['-cmd', '.timeout 20000', server.database]);
  lock.stdin.write('BEGIN IMMEDIATE;\n');
  await until(async () => (await server.metric('fray_storage_failing')) === 1);
  ana.send({ case: 'signOut', value: {} });
  await Promise.all([ana, playing, choosing].map(isSignedOut));
  const allHaveEnded = () =>
    Promise.all([ana, away, playing].map((p) => assert.rejects(Player.resume(server, p), /ended/)));
  await allHaveEnded();
  lock.stdin.end();
  await once(lock, 'close');
  await server.stop();
  await server.start();
  await allHaveEnded();
  await Player.resume(server, other);
});

test('changing the password takes the old one, and signs out everywhere else', async (t) => {
  const server = await Server.start(t, '--max-failed-logins', '3');
  const thief = await Player.member(server, 'Ana');
  const ana = await Player.signIn(server, 'Ana');
  const change = (password: string, newPassword: string) =>
    ({ case: 'changePassword', value: { password, newPassword } }) as const;
  assert.equal((await ana.failure(change('a guess', NEW_PASSWORD))).code, FailureCode.CREDENTIALS);
  assert.equal((await ana.failure(change(PASSWORD, 'short'))).code, FailureCode.INVALID);
  await ana.manage(change(PASSWORD, NEW_PASSWORD));
  await isSignedOut(thief);
  await assert.rejects(Player.resume(server, thief), /has ended/);
  await assert.rejects(Player.signIn(server, 'Ana'), /is wrong/);
  await Player.resume(server, await ana.play('Ana'));

  const again = await Player.signIn(server, 'Ana', NEW_PASSWORD);
  await again.failure(change('a guess', PASSWORD));
  assert.match((await again.failure(change('a guess', PASSWORD))).text, /3 failed logins/);
  const stranger = await Player.connect(server);
  assert.match((await stranger.failure(change(PASSWORD, NEW_PASSWORD))).text, /Sign in first/);
});

test('a character is deleted only by its owner, with the password, once it has left the world', async (t) => {
  const server = await Server.start(t);
  await Player.member(server, 'Bo');
  const ana = await Player.member(server, 'Ana');
  const remove = (name: string, password = PASSWORD) =>
    ({ case: 'deleteCharacter', value: { name, password } }) as const;
  await ana.cast('ward');
  const chooser = await Player.signIn(server, 'Ana');
  assert.match((await chooser.failure(remove('Ana'))).text, /still in the world/);
  await ana.manage({ case: 'switchCharacter', value: {} });
  await until(async () => (await server.metric('fray_sessions')) === 1);

  assert.equal((await ana.failure(remove('Ana', 'a guess'))).code, FailureCode.CREDENTIALS);
  assert.match((await ana.failure(remove('Bo'))).text, /no character of that name/);
  assert.deepEqual(await ana.manage(remove('ana')), []);
  assert.equal(server.query('SELECT name FROM characters'), 'Bo');
  assert.equal((await ana.play('Ana')).view.own?.mp, 50);
});

test('an operator resets a password, and a running server signs the account out', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.member(server, 'Ana');
  const choosing = await Player.signIn(server, 'Ana');
  const reset = fray('password', '--db', server.database, 'ana');
  const [, password = ''] = /^Ana\t(\S{16,})\n$/.exec(reset.stdout) ?? [];
  const owner = await (await Player.signIn(server, 'Ana', password)).play('Bea');
  await Promise.all([ana, choosing].map(isSignedOut));
  await assert.rejects(Player.resume(server, ana), /has ended/);
  await assert.rejects(Player.signIn(server, 'Ana'), /is wrong/);
  await owner.cast('ward');

  await server.stop();
  const choose = (input: string) =>
    spawnSync(PROGRAM, ['password', '--db', server.database, 'Ana', '--stdin'], { input });
  assert.match(choose('short\n').stderr.toString(), /8 to 256 bytes/);
  assert.equal(choose(`${NEW_PASSWORD}\r\n`).status, 0);
  await assert.rejects(Player.resume(await server.start(), owner), /has ended/);
  await Player.signIn(server, 'Ana', NEW_PASSWORD);
  assert.match(fray('password', '--db', server.database, 'nobody').stderr, /no account/);
});

test('a MUD player has the same care of an account', async (t) => {
  const server = await Server.start(t);
  const mud = await Mud.member(server, 'Ana');
  await mud.type('characters', /1\. Ana fighter[^]*Character to play/);
  await until(async () => (await server.metric('fray_sessions')) === 0);
  await mud.type('/delete Ana', /deletes Ana for good.\nPassword: /);
  await mud.type('a guess', /is wrong[^]*1\. Ana[^]*Character to play/);
  assert.doesNotMatch(await mud.type(`/delete 1\r\n${PASSWORD}`, /deleted[^]*to play/), /1\. Ana/);
  await mud.type(`/password\r\n${PASSWORD}\r\n${NEW_PASSWORD}\r\n${NEW_PASSWORD}`, /is changed/);
  const browser = await Player.signIn(server, 'Ana', NEW_PASSWORD);
  await mud.type('Bea\r\nmage\r\nsignout', /signed out/);
  await isSignedOut(browser);
  assert.ok(!mud.text.includes(NEW_PASSWORD));
});

test('short of memory, a right password is not called wrong or counted as failed', async (t) => {
  const server = await Server.start(t, '--max-failed-logins', '1');
  await Player.member(server, 'Ana');
  const limitMemory = (bytes: string) =>
    execFileSync('prlimit', [`--pid=${server.pid}`, `--data=${bytes}:`]);
  const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  const used = 1024 * Number(/VmData:\s*(\d+)/.exec(status)?.[1]);
  limitMemory(String(used + (32 << 20))); // a hash takes 64 MiB
  for (let i = 0; i < 2; i++) {
    await assert.rejects(Player.signIn(server, 'Ana'), /Try again shortly/);
  }
  limitMemory('unlimited');
  await Player.signIn(server, 'Ana');
  assert.match(server.log, /cannot hash a password: Cannot allocate memory/);
  assert.equal(await server.metric('fray_failed_logins_total'), 0);
});
