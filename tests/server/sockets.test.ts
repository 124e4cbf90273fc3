/* How connections end: on time, with a reason, and with a Close frame. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { FailureCode } from '#proto/session_pb';
import { Player } from './support/player';
import { Server } from './support/server';

const [NORMAL, GOING_AWAY] = [1000, 1001];

async function closeCode(player: Player): Promise<unknown> {
  return (await once(player.socket, 'close'))[0];
}

test('a client that does not answer pings is told, logged and closed', async (t) => {
  const server = await Server.start(t, '--idle-timeout', '4');
  const quiet = await Player.connect(server);
  const deaf = await Player.connect(server, { autoPong: false });
  assert.equal(await closeCode(deaf), NORMAL);
  assert.match((await deaf.failure()).text, /limit is 4 s of silence/);
  assert.match(server.log, /closed 127.0.0.1: Pings went unanswered/);
  await quiet.play('Ana');
});

test('a server that stops says so, and sends a Close frame', async (t) => {
  const server = await Server.start(t);
  const [ana, stalled] = [await Player.guest(server), await Player.guest(server)];
  stalled.socket.pause();
  const inputs = setInterval(() => ana.send({ case: 'input', value: {} }), 50);
  t.after(() => clearInterval(inputs));
  const code = closeCode(ana);
  assert.equal(await server.stop(), 0);
  assert.equal(await code, GOING_AWAY);
  assert.equal((await ana.failure()).code, FailureCode.SHUTDOWN);
  stalled.socket.terminate();
});
