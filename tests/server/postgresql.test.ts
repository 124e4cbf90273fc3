/* One server on PostgreSQL, and the commands that operators run against that. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { Role } from '#proto/session_pb';
import { OrderType } from '#proto/snapshot_pb';
import { PASSWORD, Player } from './support/player';
import { fray, PROGRAM, Server } from './support/server';
import { psql, Services } from './support/services';
import { until } from './support/until';

const FIRST_RELEASE = 'tests/compat/releases/0.1.0';

const services = new Services();
before(() => services.run('start', 'postgresql'));
after(() => services.close());

function assertFails(parameters: string[], reason: RegExp, url: string): void {
  const { status, stdout, stderr } = fray(...parameters);
  assert.notEqual(status, 0);
  assert.match(stderr, reason);
  assert.ok(!(stdout + stderr).includes(new URL(url).password), stderr);
}

test("the first release's game is migrated, played, backed up and restored", async (t) => {
  const server = new Server(t, `${FIRST_RELEASE}/content`);
  const file = server.database;
  const url = (server.database = await services.newDatabase());
  copyFileSync(`${FIRST_RELEASE}/fray.db`, file);
  const migrate = ['migrate', '--from', file, '--to', url];
  assert.match(
    fray(...migrate).stdout,
    /^Copied 1 account and 1 character to postgresql:\/\/fray@127[\d.:]+\/game_\d\n$/,
  );
  assert.deepEqual(readFileSync(file), readFileSync(`${FIRST_RELEASE}/fray.db`));
  assertFails(migrate, /cannot write .* not empty/, url);

  let asa = await Player.member(await server.start(), 'Åsa', 'again');
  assert.deepEqual([asa.account?.role, asa.count('coin')], [Role.BUILDER, 33]);
  assertFails(server.command(), /another server is using it/, url);
  assert.equal(fray('role', '--db', url, 'åsa', 'admin').stdout, 'Åsa\tadmin\n');
  await asa.hear(/role is now admin/);

  const isHelmWorn = () => asa.view.sheet?.inventory.some(({ slot }) => slot === 'head');
  assert.ok(isHelmWorn());
  asa.order({ type: OrderType.UNEQUIP, def: asa.number('items', 'helm') });
  await until(() => !isHelmWorn());
  /* Only the save of her leaving clears the owner. An earlier one may still have the helm on. */
  const isOwned = () => psql(url, 'SELECT owner FROM characters') !== '0';
  await until(isOwned);
  asa.send({ case: 'leave', value: {} });
  await until(() => asa.isClosed && !isOwned());

  await server.stop('SIGKILL');
  const bo = await Player.connect(await server.start());
  bo.send({ case: 'signIn', value: { name: 'Bo', password: PASSWORD, create: true } });
  await until(() => bo.account);
  const backup = path.join(server.folder, 'monday.db');
  assert.equal(fray('backup', '--db', url, backup).status, 0);
  const password = fray('password', '--db', url, 'bo').stdout.trim().split('\t')[1];
  assert.equal((await Player.signIn(server, 'Bo', password)).account?.name, 'Bo');
  assert.equal(await server.stop(), 0);
  assert.ok(!server.log.includes(new URL(url).password));

  server.database = await services.newDatabase();
  assert.match(fray('migrate', '--from', backup, '--to', server.database).stdout, /2 accounts/);
  asa = await Player.member(await server.start(), 'Åsa', 'again');
  assert.deepEqual([asa.account?.role, asa.count('coin'), isHelmWorn()], [Role.ADMIN, 33, false]);
});

test('play goes on while PostgreSQL is down, and is saved when it is back', async (t) => {
  const server = new Server(t);
  const url = (server.database = await services.newDatabase());
  const ana = await Player.member(await server.start(), 'Ana');
  await services.run('stop', 'postgresql');
  try {
    assertFails(server.command(), /cannot use postgresql:.*Connection refused/, url);
    await until(async () => (await server.get('/healthz')).status === 503);
    await ana.orderOn(OrderType.TALK, 'trader');
    await until(() => ana.view.dialogue?.choices.length === 2);
    ana.order({ type: OrderType.REPLY, value: 1 });
    await until(() => ana.count('gem') === 1);
  } finally {
    await services.run('start', 'postgresql');
  }
  await until(async () => (await server.get('/healthz')).status === 200);
  assert.equal(await server.stop(), 0);
  assert.equal((await Player.member(await server.start(), 'Ana', 'again')).count('gem'), 1);
});

test('a URL in the wrong place is not echoed with its password', () => {
  const url = 'postgresql://fray:hunter2@127.0.0.1/game';
  assertFails(['migrate', url], /too many/, url);
  assertFails(['role', `--bd=${url}`], /no option/, url);
  assertFails(['role', 'ana', 'postgresql:///game?password=hunter2'], /a role is/, url);
  assertFails(['backup', url], /the copy is a file/, url);
});

/* The nodes are only rows here, so that each can be put in any state. */
test('fray cluster shows the nodes, and drains one only if another can take over', async (t) => {
  const server = new Server(t);
  const url = (server.database = await services.newDatabase());
  await (await server.start()).stop();
  const cluster = (...words: string[]) => ['cluster', '--db', url, ...words];
  psql(url, 'DELETE FROM nodes');
  assert.equal(fray(...cluster('status')).stdout, 'No node is running.\n');

  psql(
    url,
    `INSERT INTO nodes (id, name, roles, content, simulation, is_on_bus, is_alone, connections,
                        renewed_at, clock_origin)
     VALUES (11, 'door', 1, 255, 7, 1, 0, 40, unixepoch() + 999, 0),
            (12, 'east', 2, 255, 7, 1, 0, 0, unixepoch() + 999, 0),
            (13, 'door', 3, 254, 7, 1, 0, 0, unixepoch() - 100, 0);
     INSERT INTO zones VALUES ('town', 0, 12, 1, 30), ('cave', 0, 12, 1, 10)`,
  );
  const status = fray(...cluster('status')).stdout;
  assert.match(status, /^ +11 +gateway +up +\S+ +40 +0 +0 +0+ff +7 +door$/m);
  assert.match(status, /^ +12 +zones +up +\S+ +0 +2 +40 +0+ff +7 +east$/m);
  assert.match(status, /^ +13 +both +silent +1\d\ds /m);
  assert.match(status, /different content/);
  assert.doesNotMatch(status, /different simulation/);

  assertFails(cluster('drain', 'west'), /no node `west`/, url);
  assertFails(cluster('drain', 'door'), /2 nodes are called `door`/, url);
  assertFails(cluster('drain', '11'), /is a gateway/, url);
  assertFails(cluster('drain', 'east'), /no other zone host/, url);
  const draining = () => psql(url, 'SELECT id FROM nodes WHERE is_draining = 1');
  assert.equal(draining(), '');

  psql(url, 'UPDATE nodes SET renewed_at = unixepoch() + 999');
  assertFails(cluster('drain', 'east', '--timeout', '0'), /zones left: 2/, url);
  assert.equal(draining(), '12');
  assert.equal(fray(...cluster('undrain', '12')).status, 0);
  assert.equal(draining(), '');

  const drain = promisify(execFile)(PROGRAM, cluster('drain', 'east'));
  await until(() => draining() === '12');
  await until(() => {
    psql(url, 'UPDATE zones SET host = 13; UPDATE nodes SET renewals = renewals + 1');
    return drain.child.exitCode !== null;
  });
  assert.match(
    (await drain).stdout,
    /start afresh\.\nNode 12 has no zones, and can be stopped\.\n$/,
  );
  assert.match(fray(...cluster('status')).stdout, /12 +zones +drained/);
});
