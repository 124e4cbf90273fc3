/* Nodes and services that fail. Most of each test is a wait for a lease, so all run at once. */
import assert from 'node:assert/strict';
import { after, before, describe, test, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { OrderType } from '#proto/snapshot_pb';
import { Player } from '../server/support/player';
import { Relay } from '../server/support/relay';
import { Services } from '../server/support/services';
import { until } from '../server/support/until';
import { Cluster, useStone, warp, type ClusterNode } from './support/cluster';
import { DRAGON_HP, JAB, jab, readFight, startFight } from './support/fight';

const LEASE_MS = 8000;
const MAX_LOST_MOMENTS = 50;

const services = new Services();

/** Ana is in the north, on `victim`, and is connected to `spare`, which is a host too. */
async function playOn(cluster: Cluster, victim: ClusterNode) {
  await cluster.launch(victim);
  const spare = await cluster.start('spare', 'both');
  const ana = await Player.member(spare, 'Ana');
  assert.equal(await cluster.hostOf('north'), victim.name);
  return { spare, ana };
}

/** She must be back in the north, on the same connection, with most of her play. */
async function assertPutBack(cluster: Cluster, ana: Player, fail: () => unknown): Promise<void> {
  await until(() => ana.count('moment') > MAX_LOST_MOMENTS + 10);
  const formerZone = ana.zone;
  let played = 0;
  await fail();
  const kept = await new Promise<number>((resolve, reject) => {
    played = ana.count('moment');
    ana.socket.on('message', () => {
      if (ana.zone === formerZone) {
        played = ana.count('moment');
      } else if (ana.isInZone) {
        resolve(ana.count('moment'));
      }
    });
    until(() => ana.zone !== formerZone && ana.isInZone, 'Ana to be put back').catch(reject);
  });
  assert.ok(played - kept <= MAX_LOST_MOMENTS, `${played} moments played, and ${kept} kept`);
  assert.deepEqual([ana.zone?.id, ana.count('coin'), ana.failures], ['north', 1000, []]);
  assert.equal(await cluster.hostOf('north'), 'spare');
}

async function assertJoinsAgain(node: ClusterNode): Promise<void> {
  await node.logs(/joined the cluster again/);
  await node.reports(/^ok/);
  assert.equal(await node.metric('fray_zones'), 0);
}

async function assertNobodyWasReplaced(cluster: Cluster): Promise<void> {
  for (const node of cluster.nodes) {
    await node.reports(/^ok/);
    assert.doesNotMatch(node.log, /evicting|joined the cluster again/);
  }
}

/** Ana fights on host2, and the north is on host1. The services are this cluster's own. */
async function fightAcrossHosts(t: TestContext) {
  const cluster = await Cluster.create(t);
  await cluster.start('host1', 'zones');
  const [host2, gateway] = await Promise.all([
    cluster.start('host2', 'zones'),
    cluster.start('gateway', 'gateway'),
  ]);
  const ana = await Player.member(gateway, 'Ana');
  const fight = await startFight(ana);
  assert.equal(await cluster.hostOf('lair'), 'host2');
  return { cluster, host2, gateway, ana, fight };
}

describe('failover', { concurrency: true }, () => {
  before(() => services.run('start'));
  after(() => services.close());

  test("a killed host's zones start elsewhere, and its players are put back", async (t) => {
    const cluster = await Cluster.create(t, services);
    const victim = cluster.add('victim', 'zones');
    const { spare, ana } = await playOn(cluster, victim);
    await assertPutBack(cluster, ana, () => victim.stop('SIGKILL'));
    assert.match(spare.log, /\(victim\) has not renewed its lease/);
    await warp(ana, 'east');
  });

  test("none of a frozen host's writes is accepted when it wakes", async (t) => {
    const cluster = await Cluster.create(t, services);
    const victim = cluster.add('victim', 'zones');
    const { spare, ana } = await playOn(cluster, victim);
    await assertPutBack(cluster, ana, () => victim.freeze());

    /* Nobody owns her once she has left, so nothing would cover up a stale save. */
    await warp(ana, 'east');
    ana.send({ case: 'leave', value: {} });
    await until(async () => (await cluster.query('SELECT owner FROM characters')) === '0');
    const readRows = () => cluster.query('TABLE characters; SELECT zone, host, epoch FROM zones');
    const rows = await readRows();
    victim.thaw();
    await assertJoinsAgain(victim);
    assert.match(victim.log, /has lost its lease/);
    assert.equal(await readRows(), rows);
    assert.equal((await Player.member(spare, 'Ana', 'again')).zone?.id, 'east');
  });

  for (const service of ['database', 'nats'] as const) {
    test(`a host that is cut off from its ${service} is replaced, and comes back`, async (t) => {
      const cluster = await Cluster.create(t, services);
      const victim = cluster.add('victim', 'zones');
      const relay = await Relay.start(t, { url: victim[service] });
      victim[service] = relay.url;
      const { ana } = await playOn(cluster, victim);
      await assertPutBack(cluster, ana, () => relay.goSilent());
      assert.match(victim.log, /play is paused/);
      relay.cut();
      relay.restore();
      await assertJoinsAgain(victim);
    });
  }

  test("a killed gateway's client resumes through another, in the same fight", async (t) => {
    const cluster = await Cluster.create(t, services);
    const [doomed, other] = await Promise.all([
      cluster.start('doomed', 'gateway'),
      cluster.start('other', 'gateway'),
      cluster.start('host', 'zones'),
    ]);
    const former = await Player.member(doomed, 'Ana');
    const fight = await startFight(former);
    await doomed.stop('SIGKILL');
    const ana = await Player.resume(other, former);
    assert.equal(ana.zone?.ownEntity, former.zone?.ownEntity);
    assert.deepEqual(await readFight(ana), fight);

    await other.logs(/\(doomed\) has left the cluster/);
    await jab(ana);
    assert.equal(ana.view.named('dragon')?.hp, DRAGON_HP - 2 * JAB);
  });

  test('while NATS restarts play pauses, nobody is dropped, and no order runs twice', async (t) => {
    const { cluster, host2, gateway, ana, fight } = await fightAcrossHosts(t);
    await cluster.services.run('kill', 'nats');
    await gateway.reports(/NATS cannot be reached/);
    await host2.logs(/play is paused: NATS cannot be reached/);
    await host2.logs(/cannot connect to NATS at 127\.0\.0\.1:\d+: nothing accepts connections/);
    await sleep(LEASE_MS);
    await cluster.services.run('start', 'nats');
    await ana.ticks(40); // more than were on their way when it stopped
    assert.deepEqual(await readFight(ana), fight);

    /* This order is published, lost unacknowledged, and sent again. */
    await cluster.services.run('freeze', 'nats');
    const def = ana.number('items', 'potion');
    ana.order({ type: OrderType.USE, def });
    await gateway.reports(/NATS cannot be reached/);
    await cluster.services.run('kill', 'nats');
    await cluster.services.run('start', 'nats');
    await until(() => ana.count('potion') < 10);
    await ana.ticks(20);
    assert.equal(ana.count('potion'), 9);
    assert.ok((await gateway.metric('fray_bus_resends_total')) > 0);
    await assertNobodyWasReplaced(cluster);
  });

  test('while PostgreSQL restarts play goes on, and nobody is replaced', async (t) => {
    const { cluster, host2, gateway, ana } = await fightAcrossHosts(t);
    await cluster.services.run('kill', 'postgresql');
    const outage = sleep(LEASE_MS + 1000);
    await host2.reports(/saves cannot be written/);
    await jab(ana);
    assert.equal((await readFight(ana)).hp, DRAGON_HP - 2 * JAB);
    await assert.rejects(Player.member(gateway, 'Bo'), /try again/i);
    useStone(ana, 'north');
    await outage;
    await cluster.services.run('start', 'postgresql');
    await assertNobodyWasReplaced(cluster);
    assert.match(host2.log, /cannot save, and will keep trying: .+[^]*saving works again/);

    /* The warp has either waited or been refused. */
    await ana.ticks(10);
    await warp(ana, 'north');
    await (await Player.member(gateway, 'Bo')).see('Ana');
    assert.deepEqual([ana.count('coin'), ana.failures], [1000, []]);
  });
});
