/* A node's connections to PostgreSQL and NATS: securing them, failing to make them, and junk. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { after, before, describe, test, type TestContext } from 'node:test';
import { Player } from '../server/support/player';
import { Relay } from '../server/support/relay';
import { Services } from '../server/support/services';
import { until } from '../server/support/until';
import { Cluster, warp, type ClusterNode } from './support/cluster';

const plain = new Services();
const secured = new Services(true);
const TRUST = ['--nats-ca', path.join(secured.folder, 'certificate.pem')];

function withPassword(address: string, password: string): string {
  return Object.assign(new URL(address), { password }).href;
}

/** The address of a service that hangs up on everyone. */
async function brokenWayTo(t: TestContext, url: string): Promise<string> {
  const relay = await Relay.start(t, { url });
  relay.cut();
  return relay.url;
}

async function subjectOf(cluster: Cluster, node: ClusterNode): Promise<string> {
  return `fray.${await cluster.query('SELECT id FROM cluster')}.${await node.metric('fray_node_id')}`;
}

/** Publishes each text to that subject, in NATS's own protocol. */
async function publish(nats: string, subject: string, payloads: string[]): Promise<void> {
  const socket = net.connect(Number(new URL(nats).port), '127.0.0.1').resume();
  const commands = payloads.map((text) => `PUB ${subject} ${text.length}\r\n${text}\r\n`);
  socket.end(`CONNECT {"verbose":false}\r\n${commands.join('')}`, 'latin1');
  await once(socket, 'close');
}

describe('connections', { concurrency: true }, () => {
  before(() => Promise.all([plain.run('start'), secured.run('start')]));
  after(() => Promise.all([plain.close(), secured.close()]));

  test('both use TLS, with passwords from the environment or the URL, never logged', async (t) => {
    const cluster = await Cluster.create(t, secured);
    const { password, username } = new URL(cluster.nats);
    const gateway = cluster.add('gateway', 'gateway');
    gateway.database = withPassword(cluster.database, '');
    gateway.nats = `tls://${new URL(cluster.nats).host}`;
    const secrets = { PGPASSWORD: password, NATS_USER: username, NATS_PASSWORD: password };
    gateway.env = { ...process.env, ...secrets };
    assert.ok(!gateway.command().join().includes(password));
    const host = cluster.add('host', 'zones');
    await Promise.all([cluster.launch(gateway, ...TRUST), cluster.launch(host, ...TRUST)]);

    await warp(await Player.member(gateway, 'Ana'), 'east');
    const sessions = `SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                      WHERE application_name = 'fray' AND datname = current_database()`;
    assert.equal(await cluster.query(sessions), 't\nt');
    for (const node of cluster.nodes) {
      const { text } = await node.get('/metrics');
      assert.equal(await node.stop(), 0);
      assert.ok(!(node.log + text).includes(password), node.log);
    }
  });

  test('a node that cannot use a service says which, and why', async (t) => {
    const cluster = await Cluster.create(t, secured);
    const { database, nats } = cluster;
    const assertRefused = async (change: Partial<ClusterNode>, why: RegExp, options = TRUST) => {
      const node = Object.assign(cluster.add('node', 'both'), change);
      await assert.rejects(node.start(...options), why);
      assert.ok(!node.log.includes(new URL(nats).password), node.log);
      assert.doesNotMatch(node.log, /hunter2|Sanitizer/);
    };
    await assertRefused(
      { database: withPassword(database, 'hunter2') },
      /cannot use postgresql:\/\/fray@127.*password authentication failed/,
    );
    await assertRefused(
      { database: database.replace(/\?.*/, '?sslmode=disable') },
      /cannot use postgresql:.*no encryption/,
    );
    await assertRefused(
      { database: await brokenWayTo(t, database) },
      /cannot use postgresql:.*connection to server at "127\.0\.0\.1", port \d+ failed/,
    );
    await assertRefused(
      { nats: withPassword(nats, 'hunter2') },
      /cannot connect to NATS at 127\.0\.0\.1:\d+: .*authorization violation/i,
    );
    await assertRefused({}, /cannot connect to NATS at .*certificate/, []);
    await assertRefused({ nats: await brokenWayTo(t, nats) }, /connect to NATS at .*: it hung up/);
    assert.equal(await cluster.query('SELECT count(*) FROM nodes'), '0');
  });

  test('a malformed message from the bus is logged and dropped', async (t) => {
    const cluster = await Cluster.create(t, plain);
    const [gateway, host] = await Promise.all([
      cluster.start('gateway', 'gateway'),
      cluster.start('host', 'zones'),
    ]);
    const ana = await Player.member(gateway, 'Ana');
    const junk = ['', 'hello', '\0\0\0\x02\xff\xff', '\0\0\0\x02\x08\x63'];
    for (const node of [gateway, host]) {
      await publish(cluster.nats, await subjectOf(cluster, node), junk);
      await until(async () => (await node.metric('fray_bus_malformed_total')) === junk.length);
      await node.logs(/dropped a malformed message from NATS: it is not a frame/);
      await node.logs(/dropped a malformed message from NATS: it is of another version/);
    }
    await warp(ana, 'east');
  });

  test('a node stops cleanly while messages are still arriving', async (t) => {
    const cluster = await Cluster.create(t, plain);
    const node = await cluster.start('node', 'both');
    const subject = await subjectOf(cluster, node);
    const flood = publish(cluster.nats, subject, Array<string>(200_000).fill('junk'));
    await node.logs(/malformed/);
    assert.equal(await node.stop(), 0, node.log);
    await flood;
  });
});
