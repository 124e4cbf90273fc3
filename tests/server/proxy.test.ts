/* Behind a reverse proxy: the manual's nginx example, and whose address a client has. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import https from 'node:https';
import net from 'node:net';
import path from 'node:path';
import { test, type TestContext } from 'node:test';
import { makeCertificate } from './support/certificate';
import { Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

const NGINX = '/usr/sbin/nginx';

async function freePort(): Promise<number> {
  const listener = net.createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address() as net.AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** Runs the manual's example, with only its ports and its certificate's files changed. */
async function startNginx(t: TestContext, server: Server): Promise<{ url: string; ca: Buffer }> {
  const port = await freePort();
  const { certificate, key } = makeCertificate(server.folder);
  const example = /```nginx\n([^]*?)```/.exec(readFileSync('docs/operating.md', 'utf8'))?.[1] ?? '';
  const site = example
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('127.0.0.1:8080', new URL(server.url).host)
    .replace(/ssl_certificate .*/, `ssl_certificate ${certificate};`)
    .replace(/ssl_certificate_key .*/, `ssl_certificate_key ${key};`);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  writeFileSync(
    path.join(server.folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${scratch.map((name) => `${name}_temp_path tmp;`).join(' ')} ${site} }`,
  );
  const nginx = spawn(NGINX, ['-p', server.folder, '-c', 'nginx.conf', '-e', 'stderr']);
  let errors = '';
  nginx.stderr.on('data', (text) => (errors += String(text)));
  t.after(() => nginx.kill());
  await until(() => existsSync(path.join(server.folder, 'nginx.pid')) || nginx.exitCode !== null);
  assert.equal(nginx.exitCode, null, errors);
  return { url: `https://127.0.0.1:${port}/`, ca: readFileSync(certificate) };
}

test(
  "the manual's nginx example serves the page and the game, and passes on addresses",
  { skip: !existsSync(NGINX) && 'nginx is not installed' },
  async (t) => {
    const server = await Server.start(t, '--trusted-proxy', '127.0.0.1', '--max-per-address', '1');
    const { url, ca } = await startNginx(t, server);
    const statusOf = (page: string) =>
      new Promise((resolve) =>
        https.get(url + page, { ca }, (answer) => resolve(answer.resume().statusCode)),
      );
    assert.deepEqual([await statusOf(''), await statusOf('metrics')], [200, 403]);

    const from = (localAddress: string, headers = {}) => ({
      ...{ ca, localAddress, headers },
      origin: new URL(url).origin,
    });
    await (await Player.connect({ url }, from('127.0.0.2'))).play('Ana');
    await (await Player.connect({ url }, from('127.0.0.3'))).play('Bo');
    assert.match(server.log, /Ana joined from 127.0.0.2\n[^]*Bo joined from 127.0.0.3\n/);
    const liar = await Player.open({ url }, from('127.0.0.2', { 'x-forwarded-for': '192.0.2.1' }));
    assert.match((await liar.failure()).text, /1 connections from one address/);
    await assert.rejects(Player.open({ url }, { ca, origin: 'https://foe.example' }), /403/);
  },
);

test('only trusted proxies are believed, as far back as they go', async (t) => {
  const proxies = ['127.0.0.1', '10.0.0.0/9', '2001:db8:ff::/48'];
  const server = await Server.start(t, ...proxies.flatMap((one) => ['--trusted-proxy', one]));
  const cases = [
    ['127.0.0.1', '192.0.2.1', '192.0.2.1'],
    ['127.0.0.2', '192.0.2.1', '127.0.0.2'],
    ['127.0.0.1', '192.0.2.9, 192.0.2.1,10.127.0.1 , 2001:db8:ff::1', '192.0.2.1'],
    ['127.0.0.1', '192.0.2.1, 10.128.0.1', '10.128.0.1'],
    ['127.0.0.1', `${'192.0.2.9, '.repeat(500)}192.0.2.1`, '192.0.2.1'],
    ['127.0.0.1', '2001:db8:0:1::7', '2001:db8:0:1::/64'],
    ['127.0.0.1', '192.0.2.1:5123', '192.0.2.1'],
    ['127.0.0.1', '[2001:db8::7]:5123', '2001:db8::/64'],
    ['127.0.0.1', '192.0.2.1, unknown', '127.0.0.1'],
  ] as const;
  for (const [i, [localAddress, header, expected]] of cases.entries()) {
    const options = { localAddress, headers: { 'x-forwarded-for': header } };
    await (await Player.connect(server, options)).play(`Case${i}`);
    const logged = await until(() => new RegExp(`Case${i} joined from (.*)\n`).exec(server.log));
    assert.equal(logged[1], expected);
  }
  for (const wrong of ['example.com', '10.0.0.0/33', '10.0.0.0/', '10.0.0.0/-1']) {
    assert.match(fray(...server.command('--trusted-proxy', wrong)).stderr, /like 10.0.0.0\/8/);
  }
});

test('a trusted proxy may hold more sockets than any one client', async (t) => {
  const server = await Server.start(t, '--trusted-proxy', '127.0.0.1', '--max-per-address', '1');
  for (let i = 1; i <= 70; i++) {
    await Player.connect(server, { headers: { 'x-forwarded-for': `192.0.2.${i}` } });
  }
  assert.equal(await server.metric('fray_connections'), 70);
});
