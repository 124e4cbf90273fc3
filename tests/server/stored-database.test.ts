/* The database of every release still opens whole. With FRAY_RENEW, that release's is made anew. */
import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, rmSync } from 'node:fs';
import { test, type TestContext } from 'node:test';
import { Role } from '#proto/session_pb';
import { OrderType } from '#proto/snapshot_pb';
import { PASSWORD, Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

const RELEASES = 'tests/compat/releases';
const NAME = 'Åsa';

async function store(t: TestContext, release: string): Promise<void> {
  const server = await new Server(t, `${release}/content`).start();
  const player = await Player.connect(server);
  player.send({ case: 'signIn', value: { name: NAME, password: PASSWORD, create: true } });
  await until(() => player.account);
  await player.play(NAME, 'knight');
  await player.cast('ward');
  player.order({ type: OrderType.EQUIP, def: player.number('items', 'helm') });
  await player.orderOn(OrderType.TALK, 'sage');
  await until(() => player.view.dialogue?.choices.length);
  player.order({ type: OrderType.REPLY, value: 1 });
  await until(() => player.count('coin') === 33);
  player.send({ case: 'leave', value: {} });
  await until(() => player.isClosed);
  assert.equal(await server.stop(), 0);
  assert.equal(fray('role', '--db', server.database, NAME, 'builder').status, 0);
  rmSync(`${release}/fray.db`, { force: true });
  assert.equal(fray('backup', '--db', server.database, `${release}/fray.db`).status, 0);
}

const renewed = process.env.FRAY_RENEW;
if (renewed) {
  test(`store the database of ${renewed}`, (t) => store(t, renewed));
}

for (const version of readdirSync(RELEASES)) {
  test(`the database of ${version} has its account, role and character`, async (t) => {
    const server = new Server(t, `${RELEASES}/${version}/content`);
    copyFileSync(`${RELEASES}/${version}/fray.db`, server.database);
    /* As if it had just been stored: its buff and its cooldown would have run out since. */
    server.query('UPDATE characters SET played_at = unixepoch()');
    const player = await Player.member(await server.start(), NAME, 'again');
    assert.equal(player.account?.role, Role.BUILDER);
    assert.deepEqual(
      player.account.characters.map(({ name, classId }) => [name, classId]),
      [[NAME, 'knight']],
    );

    const sheet = await until(() => player.view.sheet);
    const stat = (name: string) => sheet.stats.find((it) => it.name === name)?.current;
    assert.deepEqual(
      sheet.inventory.map(({ id, count, slot }) => `${count} ${id} ${slot}`.trim()),
      ['33 coin', '1 helm head'],
    );
    assert.deepEqual(
      sheet.flags.map(({ name, value }) => [name, value]),
      [['taught', 3n]],
    );
    assert.deepEqual([stat('power'), stat('armor')], [14, 30]);
    assert.equal(player.cooldown('mend'), 0);
    assert.ok((player.cooldown('ward') ?? 0) > 8000);
  });
}
