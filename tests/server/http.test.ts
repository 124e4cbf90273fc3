/* The web port: the page, operators' pages, art, origins and TLS. */
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import tls from 'node:tls';
import { inflateSync } from 'node:zlib';
import { makeCertificate } from './support/certificate';
import { Mud } from './support/mud';
import { Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

/** Sends bytes that fetch would tidy up, and gives the answer. */
async function raw(server: Server, request: string): Promise<string> {
  const client = new Mud(net.connect(Number(new URL(server.url).port), '127.0.0.1'));
  client.socket.write(`${request}\r\nHost: x\r\nConnection: close\r\n\r\n`);
  await until(() => client.isClosed);
  return client.bytes.toString();
}

test('the page is served, and nothing beside it', async (t) => {
  const server = await Server.start(t);
  writeFileSync(path.join(server.page, 'core.wasm'), 'wasm');
  writeFileSync(path.join(server.folder, 'secret.txt'), 'hidden');
  const page = await server.get('/');
  assert.equal(page.text, '<title>Test</title>');
  assert.match(page.headers.get('content-security-policy') ?? '', /default-src 'self'/);
  assert.equal((await server.get('/core.wasm')).headers.get('content-type'), 'application/wasm');
  for (const missing of ['/absent.js', '/art/absent.png', '/metrics/more', '/ws']) {
    assert.equal((await server.get(missing)).status, 404, missing);
  }
  for (const escape of ['/../secret.txt', '/%2e%2e/secret.txt', '/art/../../secret.txt']) {
    assert.doesNotMatch(await raw(server, `GET ${escape} HTTP/1.1`), /hidden/);
  }
  assert.match(await raw(server, 'HEAD /healthz HTTP/1.1'), /^HTTP\/1.1 200[^]*\r\n\r\n$/);
  assert.doesNotMatch(await raw(server, 'POST /metrics HTTP/1.1\r\nContent-Length: 0'), /fray_/);
  assert.equal((await server.get('/healthz')).text, 'ok\n');
});

test('any file of a client is served, under its own media type if that is known', async (t) => {
  const server = await Server.start(t);
  const types = {
    'theme.ogg': 'audio/ogg',
    'hero.GLB': 'model/gltf-binary',
    'main.mjs': 'text/javascript',
    'game.pck': 'application/octet-stream',
    'game.data': 'application/octet-stream',
    LICENSE: 'application/octet-stream',
  };
  for (const [name, type] of Object.entries(types)) {
    writeFileSync(path.join(server.page, name), name);
    const file = await server.get(`/${name}`);
    assert.deepEqual([file.text, file.headers.get('content-type')], [name, type]);
  }
});

test('cookies and an offer of HTTP/2 are passed over', async (t) => {
  const server = await Server.start(t);
  const cookie = `a=${'x'.repeat(30_000)}`;
  const offer = {
    connection: 'Upgrade, HTTP2-Settings',
    upgrade: 'h2c',
    'http2-settings': 'AAMAAABk',
  };
  const textOf = (page: string, headers: http.OutgoingHttpHeaders) =>
    new Promise((resolve, reject) =>
      http
        .get(server.url + page, { headers }, (answer) => resolve(text(answer)))
        .on('error', reject),
    );
  for (const headers of [{ cookie }, offer]) {
    assert.equal(await textOf('healthz', headers), 'ok\n');
    assert.equal(await textOf('', headers), '<title>Test</title>');
  }
  await (await Player.connect(server, { headers: { cookie } })).play('Ana');
});

test('CONNECT does not open a telnet session on the web port', async (t) => {
  const server = await Server.start(t);
  assert.doesNotMatch(await raw(server, `CONNECT ${new URL(server.url).host} HTTP/1.1`), /Welcome/);
});

test('/metrics has the time of each phase of the tick', async (t) => {
  const server = await Server.start(t);
  await (await Player.guest(server)).ticks(3);
  for (const line of (await server.get('/metrics')).text.trimEnd().split('\n')) {
    assert.match(line, /^(# (HELP|TYPE) fray_\w+ .+|fray_\w+(\{(\w+="[^"]*",?)+\})? [\d.]+)$/);
  }
  for (const phase of ['orders', 'minds', 'movement', 'damage', 'snapshots', 'saves']) {
    const series = `fray_tick_phase_seconds_total{zone="field",phase="${phase}"}`;
    assert.ok((await server.metric(series)) > 0, phase);
  }
  assert.ok((await server.metric('fray_tick_seconds_bucket{zone="field",le="+Inf"}')) >= 3);
  const p99 = await server.metric('fray_tick_p99_seconds{zone="field"}');
  assert.ok(p99 > 0 && p99 <= (await server.metric('fray_tick_seconds_sum{zone="field"}')));
  assert.equal(await server.metric('fray_players{zone="field"}'), 1);
  assert.equal(await server.metric('fray_players{zone="cave"}'), 0);
});

test("/metrics escapes a zone's id", async (t) => {
  const server = new Server(t);
  server.editWorld('[zone.cave]', `[zone.'a"b"\\c']\nsize = [4, 4]\n[zone.cave]`);
  await server.start();
  assert.equal(await server.metric(String.raw`fray_players{zone="a\"b\"\\c"}`), 0);
});

test('a zone comes with its tiles, its layers and the images that exist', async (t) => {
  const server = new Server(t);
  mkdirSync(path.join(server.world, 'art'));
  writeFileSync(path.join(server.world, 'art/grass.png'), 'a picture');
  const tileset = (first: number, image: string) =>
    `<tileset firstgid="${first}" name="${image}" tilewidth="8" tileheight="8" tilecount="4" columns="2">
     <image source="${image}" width="16" height="16"/></tileset>`;
  const layer = (name: string, cells: string) =>
    `<layer name="${name}" width="3" height="1"><data encoding="csv">${cells}</data></layer>`;
  writeFileSync(
    path.join(server.world, 'yard.tmx'),
    `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
     ${tileset(1, 'art/grass.png')}${tileset(5, 'lost.png')}${tileset(9, 'world.toml')}
     ${layer('Ground', '1,2,6')}${layer('Collision', '0,0,1')}</map>`,
  );
  server.editWorld('start_zone = "field"', 'start_zone = "yard"');
  server.editWorld('[zone.cave]', '[zone.yard]\nmap = "yard.tmx"\n[zone.cave]');
  const { zone } = await Player.guest(await server.start());
  assert.deepEqual([...inflateSync(zone?.tiles ?? '')], [0, 0, 1]);
  const layers = zone?.art?.layers.map((each) => [
    each.name,
    inflateSync(each.gids).readUInt32LE(8),
  ]);
  assert.deepEqual(layers, [['Ground', 6]]);
  const [grass, ...others] = zone?.art?.tilesets.map((each) => each.imageUrl) ?? [];
  assert.deepEqual(others, ['', '']);
  assert.equal((await server.get(grass ?? '')).text, 'a picture');
});

test('only this site’s pages, and those that are listed, may connect', async (t) => {
  const server = await Server.start(t, '--origin', 'https://friend.example');
  const own = new URL(server.url).origin;
  await Player.connect(server, { origin: own });
  await Player.connect(server, { origin: 'https://friend.example' });
  /* A proxy may leave the port out of the Host header. */
  const behindProxy = (origin: string, host: string) => ({ origin, headers: { host } });
  await Player.connect(server, behindProxy('https://game.example:8443', 'game.example'));
  await Player.connect(server, behindProxy('https://[::1]:8443', '[::1]'));
  for (const origin of ['https://game.example.foe.example', 'https://game.example:1.foe.example']) {
    await assert.rejects(Player.open(server, behindProxy(origin, 'game.example')), /403/);
  }
  for (const origin of ['https://foe.example', 'null', `${own}.foe.example`, 'http://127.0.0.1']) {
    await assert.rejects(Player.open(server, { origin }), /403/);
  }
});

test('TLS covers both ports', async (t) => {
  const server = new Server(t);
  const { certificate, key } = makeCertificate(server.folder);
  const swapped = fray(...server.command('--tls-cert', key, '--tls-key', certificate));
  assert.equal(swapped.status, 1);
  assert.match(swapped.stderr, /certificate and its key/);

  // A catalog that takes many writes.
  server.editWorld('long and pink', 'long '.repeat(400_000));
  await server.start('--tls-cert', certificate, '--tls-key', key, '--telnet-tls');
  const ca = readFileSync(certificate);
  assert.match(server.url, /^https:/);
  await (await (await Player.connect(server, { ca })).play('Ana')).cast('ward');
  const mud = new Mud(tls.connect({ host: '127.0.0.1', port: server.telnetPort, ca }));
  await mud.type('guest\r\n1', /Welcome to[^]*Ana, here/);
  await assert.rejects(fetch(server.url.replace('https', 'http')));
});

test('a port in use is named', async (t) => {
  const { url } = await Server.start(t);
  const result = fray(...new Server(t).command('--port', new URL(url).port));
  assert.equal(result.status, 1);
  assert.match(result.stderr, /cannot listen on 127.0.0.1 port \d+: Address already in use/);
});
