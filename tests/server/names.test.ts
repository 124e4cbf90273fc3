/* Names in every script, names that pass for others, and names that were stored under older rules. */
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { test } from 'node:test';
import { Mud } from './support/mud';
import { PASSWORD, Player } from './support/player';
import { fray, Server } from './support/server';

const FIRST_RELEASE = 'tests/compat/releases/0.1.0';

test('a name is the same however it is encoded, and is shown composed', async (t) => {
  const server = await Server.start(t);
  const zoe = await Player.member(server, 'Zoë'.normalize('NFD'));
  assert.deepEqual([zoe.account?.name, zoe.joined?.name], ['Zoë', 'Zoë']);
  const longest = '민'.repeat(20);
  const mud = await Mud.member(server, longest.normalize('NFD'));
  await mud.type(`tell ${'ZOË'.normalize('NFD')} hello`, /You tell\s+Zoë/);
  assert.equal((await zoe.hear(/hello/)).from, longest);
  for (const name of ['Άννα', '佐々木', 'Ґалина', 'علی', 'অনন্যা', 'ნინო', '𠮷'.repeat(20)]) {
    assert.equal((await Player.guest(server, name)).self.entry.name, name);
  }
  assert.equal((await Player.signIn(server, 'ZOË')).account?.name, 'Zoë');
});

test('nobody takes a name that looks like another', async (t) => {
  const server = await Server.start(t);
  const pope = await Player.member(server, 'Pope');
  await Player.guest(server, 'Bill');
  await pope.manage({ case: 'switchCharacter', value: {} });
  await assert.rejects(Player.member(server, 'Роре'), /looks too much like/);
  await assert.rejects(Player.member(server, 'Pоpe'), /mix alphabets/);
  await assert.rejects(Player.member(server, 'me'), /cannot be a name/);
  for (const name of ['Роре', 'BiII']) {
    await assert.rejects(Player.guest(server, name), /looks too much like/);
    await assert.rejects(pope.play(name), /looks too much like/);
  }
  assert.equal(server.query('SELECT name FROM characters'), 'Pope');
});

test('every name that the first release stored still signs in, as itself', async (t) => {
  /* The name, the key that it was stored under, and another spelling that reached it. */
  const stored = [
    ['Writer', 'writer', 'WRITER'],
    ['Wr\u0456ter', 'wr\u0456ter', 'WR\u0406TER'],
    ['me', 'me', 'Me'],
    ['\u0901\u0902', '\u0901\u0902', '\u0901\u0902'],
    ['\u0958\u0932', '\u0958\u0932', '\u0958\u0932'], // NFC spells it differently
    ['Straße', 'straße', 'STRAßE'], // these two now have one key
    ['Strasse', 'strasse', 'STRASSE'],
  ] as const;
  const server = new Server(t, `${FIRST_RELEASE}/content`);
  copyFileSync(`${FIRST_RELEASE}/fray.db`, server.database);
  for (const [name, key] of [...stored, ['Ơanh', 'Ơanh']]) {
    server.query(`
      INSERT INTO accounts (name, name_key, password_hash)
        SELECT '${name}', '${key}', password_hash FROM accounts LIMIT 1;
      INSERT INTO characters (account, name, name_key, class)
        VALUES (last_insert_rowid(), '${name}', '${key}', 'knight')`);
  }
  assert.equal(fray('role', '--db', server.database, 'straße', 'admin').stdout, 'Straße\tadmin\n');
  await server.start();
  const players = [];
  for (const [name, , spelling] of stored) {
    const player = await (await Player.signIn(server, spelling)).play(spelling, '');
    assert.deepEqual([player.account?.name, player.joined?.name], [name, name]);
    players.push(player);
  }
  for (const [i, [name]] of stored.entries()) {
    await players[0]?.command(`tell ${name} to ${i}`, /to \d/);
    await players[i]?.hear(new RegExp(`to ${i}`));
  }
  assert.match((await Mud.login(server, 'me', PASSWORD, 'me')).text, /You are me/);
  assert.equal((await Player.signIn(server, 'ơanh')).account?.name, 'Ơanh');
  await assert.rejects(Player.member(server, 'ơanh'), /taken/);
});
