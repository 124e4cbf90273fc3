/* `fray bots` against the real server. */
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'node:test';
import { fray, PROGRAM, Server } from './support/server';
import { until } from './support/until';

interface Report {
  connected: number;
  failed: number;
  dropped: number;
  fighters: number;
  blows: number;
  kills: number;
  in_view: number;
  inputs_per_second: number;
  received_bytes_per_second: number;
  snapshot_gap_ms: { median: number | null };
  round_trip_ms: { median: number | null };
  input_delay_ms: { median: number | null };
  reasons: { text: string; bots: number }[];
}

/** Starts bots that would play for ten minutes. */
function launch(server: Server, count: number) {
  const options = ['-n', String(count), '--seconds', '600', '--json'];
  const child = spawn(PROGRAM, ['bots', server.url, ...options]);
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  const ended = once(child, 'close').then(() => JSON.parse(output) as Report);
  return { child, ended };
}

/** Bots send about eleven messages a second each, so this waits on their play and not on a clock. */
async function untilReceived(server: Server, messages: number): Promise<void> {
  await until(async () => (await server.metric('fray_messages_received_total')) >= messages);
}

test('bots join, kill a monster, report on it and leave', async (t) => {
  const server = new Server(t);
  server.editWorld(
    /spawners = \[[^]*?\n\]/,
    'spawners = [{ mob = "rat", region = [13, 10, 14, 11], respawn = 0.1 }]',
  );
  server.editWorld(/warps = .*/, '');
  await server.start();
  const { child, ended } = launch(server, 4);
  t.after(() => child.kill());
  await untilReceived(server, 250);
  child.kill('SIGINT');
  const report = await ended;
  assert.equal(child.exitCode, 0);
  assert.deepEqual([report.connected, report.failed, report.dropped], [4, 0, 0]);
  assert.equal(report.fighters, 4);
  assert.ok(report.kills >= 1 && report.blows >= 5 * report.kills, JSON.stringify(report));
  assert.ok(report.in_view > 4);
  assert.ok(report.inputs_per_second > 0 && report.received_bytes_per_second > 0);
  for (const times of [report.snapshot_gap_ms, report.round_trip_ms, report.input_delay_ms]) {
    assert.ok((times.median ?? 0) > 0);
  }
  await until(async () => (await server.metric('fray_sessions')) === 0);
});

test('bots make accounts, are saved, and sign in again', async (t) => {
  const server = await Server.start(t);
  const play = (password: string | undefined, ...more: string[]) =>
    spawnSync(PROGRAM, ['bots', server.url, '-n2', '--seconds=1', '--accounts=bot', ...more], {
      encoding: 'utf8',
      env: { ...process.env, FRAY_BOTS_PASSWORD: password },
    });
  assert.match(play(undefined).stderr, /needs their password in FRAY_BOTS_PASSWORD/);
  assert.match(play('secret enough').stdout, /2 {2}The name or the password is wrong/);
  assert.equal(play('secret enough', '--create').status, 0);
  await until(async () => (await server.metric('fray_saves_total')) >= 2);
  assert.equal(play('secret enough').status, 0);
});

test('bots take several servers in turn', async (t) => {
  const servers = await Promise.all([Server.start(t), Server.start(t)]);
  const child = spawn(PROGRAM, ['bots', ...servers.map(({ url }) => url), '-n5', '--seconds=600']);
  t.after(() => child.kill());
  await until(async () => (await servers[0].metric('fray_sessions')) === 3);
  await until(async () => (await servers[1].metric('fray_sessions')) === 2);
});

test('bots that are refused fail the test, with the reason', async (t) => {
  const server = await Server.start(t, '--max-per-address', '2');
  const result = fray('bots', server.url, '-n', '5', '--seconds', '1');
  assert.equal(result.status, 1);
  assert.match(result.stdout, /joined the game +2\n +could not join +3\n +were dropped +0\n/);
  assert.match(result.stdout, /3 {2}The limit is 2 connections from one address/);
});

test('bots count as dropped when the server goes', async (t) => {
  const server = await Server.start(t);
  const { child, ended } = launch(server, 3);
  t.after(() => child.kill());
  await untilReceived(server, 60);
  await server.stop();
  const report = await ended;
  assert.equal(child.exitCode, 1);
  assert.deepEqual([report.connected, report.failed, report.dropped], [3, 0, 3]);
});

test('bots cannot join at a path that is not the game', async (t) => {
  const server = await Server.start(t);
  const result = fray('bots', `${server.url}elsewhere`, '-n', '2');
  assert.equal(result.status, 1);
  assert.match(result.stdout, /2 {2}No WebSocket could be opened/);
});

test('bots give up on a port where nothing listens', async (t) => {
  const server = await Server.start(t);
  await server.stop();
  for (const url of [server.url, server.url.replace('http', 'https')]) {
    const result = fray('bots', url, '-n', '2');
    assert.equal(result.status, 1);
    assert.match(result.stdout, /2 {2}No WebSocket could be opened/);
  }
});

test('bots use TLS, and check the certificate', async (t) => {
  const server = new Server(t);
  const key = path.join(server.folder, 'key.pem');
  const certificate = path.join(server.folder, 'certificate.pem');
  const request =
    'req -x509 -nodes -newkey ed25519 -subj /CN=x -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  });
  await server.start('--tls-cert', certificate, '--tls-key', key);
  const options = ['bots', server.url, '-n', '2', '--seconds', '1'];
  assert.match(fray(...options).stdout, /could not join +2\n/);
  assert.equal(fray(...options, '--tls-ca', certificate).status, 0);
});

test('bots need a whole URL', async (t) => {
  const { host } = new URL((await Server.start(t)).url);
  assert.equal(fray('bots').status, 2);
  for (const url of [host, `ftp://${host}`, `ws://${host}x`, `ws://[${host}`, `ws://${host}/a b`]) {
    const result = fray('bots', url);
    assert.equal(result.status, 2, url);
    assert.match(result.stderr, /a URL is written like/);
  }
});
