/* What an operator does with a healthy cluster: drains, reloads, records and watches it. */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { Player } from '../server/support/player';
import { Services } from '../server/support/services';
import { until } from '../server/support/until';
import { Cluster, fray, warp, type ClusterNode } from './support/cluster';
import { DRAGON_HP, JAB, jab, readFight, startFight } from './support/fight';

const services = new Services();

const STRONGER_JAB = ['amount = 10 }]', 'amount = 77 }]\n[ability.aaa]'] as const;

function recordingsOf(node: ClusterNode): string {
  return path.join(node.folder, 'recordings');
}

async function replayLair(node: ClusterNode): Promise<string> {
  const names = readdirSync(recordingsOf(node)).filter((name) => name.startsWith('lair'));
  assert.equal(names.length, 1);
  return fray('replay', path.join(recordingsOf(node), names.join()));
}

describe('operating', { concurrency: true }, () => {
  before(() => services.run('start'));
  after(() => services.close());

  test("a drain keeps the boss's health, threat and cast, and both hosts record it", async (t) => {
    const cluster = await Cluster.create(t, services);
    const [old, next] = [cluster.add('old', 'zones'), cluster.add('next', 'zones')];
    const [gateway] = await Promise.all([
      cluster.start('gateway', 'gateway'),
      cluster.launch(old, '--record', recordingsOf(old)),
    ]);
    const ana = await Player.member(gateway, 'Ana');
    const fight = await startFight(ana);
    await cluster.launch(next, '--record', recordingsOf(next));
    const formerZone = ana.zone;

    assert.match(
      await cluster.operate('drain', 'old'),
      /^Node \d+ has no zones, and can be stopped/,
    );
    assert.equal(await cluster.hostOf('lair'), 'next');
    await old.reports(/this node is being drained/);
    await until(async () => (await old.metric('fray_zones_moved_live_total')) === 2);
    assert.equal(await old.stop(), 0);
    await ana.ticks(5);
    assert.equal(ana.zone?.ownEntity, formerZone?.ownEntity);
    assert.deepEqual(await readFight(ana), fight);
    await jab(ana);
    assert.equal(ana.view.named('dragon')?.hp, DRAGON_HP - 2 * JAB);

    assert.equal(await next.stop(), 0);
    for (const replay of await Promise.all([old, next].map(replayLair))) {
      assert.match(replay, /Every hash matches/);
      assert.doesNotMatch(replay, /cut off/);
    }
  });

  test('nodes with different content say so, and a drain starts the zone afresh', async (t) => {
    const cluster = await Cluster.create(t, services);
    const [gateway, old] = await Promise.all([
      cluster.start('gateway', 'gateway'),
      cluster.start('old', 'zones'),
    ]);
    const ana = await Player.member(gateway, 'Ana');
    await startFight(ana);
    const next = cluster.add('next', 'zones');
    next.editWorld(...STRONGER_JAB);
    await cluster.launch(next);
    await old.logs(/\(next\) has other content/);
    await next.logs(/\(old\) has other content/);
    assert.equal(await old.metric('fray_nodes_unlike'), 1);
    assert.match(await cluster.operate('status'), /The nodes have different content/);

    assert.match(await cluster.operate('drain', 'old'), /so its zones start afresh/);
    assert.match(old.log, /zone lair starts afresh on another host: none has its content/);
    assert.equal(await old.metric('fray_zones_moved_live_total'), 0);
    await until(() => ana.isInZone && ana.view.named('dragon')?.hp === DRAGON_HP);
    await jab(ana); // by the numbers of the new host's catalog
    assert.equal(ana.view.named('dragon')?.hp, DRAGON_HP - 77);
  });

  test("a builder's reload reaches every node, and each reports", async (t) => {
    const cluster = await Cluster.create(t, services);
    const { gateway1, host1 } = await cluster.startFour();
    const ana = await Player.member(gateway1, 'Ana');
    await Promise.all([cluster.makeBuilder(ana), startFight(ana)]);
    cluster.nodes.forEach((node) => node.editWorld(...STRONGER_JAB));
    await ana.command('reload', /was reloaded/);
    for (const node of cluster.nodes) {
      await ana.hear(new RegExp(`On ${node.name}:`));
      assert.equal(await node.metric('fray_reloads_total'), 1);
    }
    await until(() => ana.isInZone && ana.number('abilities', 'aaa') > 0);
    await jab(ana);
    assert.equal(ana.view.named('dragon')?.hp, DRAGON_HP - JAB - 77);
    await until(async () => !(await cluster.operate('status')).includes('different content'));

    host1.editWorld('hp_regen', 'hp_reign');
    await ana.command('reload', /the old stays/);
    await ana.hear(/hp_reign/);
    assert.equal(await host1.metric('fray_failed_reloads_total'), 1);
  });

  test('each node has its own /metrics and /healthz', async (t) => {
    const cluster = await Cluster.create(t, services);
    const gateway = await cluster.start('gateway', 'gateway');
    await gateway.reports(/^the cluster has no zone host\n$/);
    assert.equal((await gateway.get('/healthz')).status, 503);
    const host1 = await cluster.start('host1', 'zones');
    const host2 = await cluster.start('host2', 'zones');
    for (const node of cluster.nodes) {
      await until(async () => (await node.metric('fray_nodes')) === 3);
      assert.equal((await node.get('/healthz')).status, 200);
    }

    await warp(await Player.member(gateway, 'Ana'), 'east');
    await until(async () => (await host2.metric('fray_players{zone="east"}')) === 1);
    await until(async () => (await host1.metric('fray_players{zone="north"}')) === 0);
    assert.ok((await host1.metric('fray_handovers_total')) >= 1);
    assert.ok((await gateway.metric('fray_bus_received_bytes_total')) > 0);
    assert.deepEqual(
      await Promise.all(cluster.nodes.map((node) => node.metric('fray_zones'))),
      [0, 1, 1],
    );
    assert.equal(await gateway.metric('fray_connections'), 1);
    assert.match((await (await Player.open(host1)).failure()).text, /Connect to a gateway/);
  });
});
