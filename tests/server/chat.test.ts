/* Chat and parties never go quiet: what is lost is sent again, and what ends says so. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Channel } from '#proto/session_pb';
import { Mud } from './support/mud';
import { Player } from './support/player';
import { Server } from './support/server';
import { until } from './support/until';

const RECEIPTS = { sendsReceipts: true };

test('a client learns which of its lines arrived before it was cut off', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.guest(server, 'Ana');
  ana.send({ case: 'chat', value: { channel: Channel.SAY, text: 'one', sequence: 1 } });
  ana.send({ case: 'command', value: { line: 'say two', sequence: 2 } });
  await ana.command('say unnumbered', /unnumbered/);
  assert.equal((await Player.resume(server, ana)).joined?.lastSequence, 2);
});

test('a whisper is shown to its sender only once it has arrived', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.guest(server, 'Ana');
  const bo = await (await Player.connect(server, {}, RECEIPTS)).play('Bo');
  await ana.command('tell bo psst', /Bo is not answering/);
  assert.ok(ana.chat.every(({ channel }) => channel === Channel.SYSTEM));

  const back = await Player.resume(server, bo, RECEIPTS);
  const { receiptId } = await back.hear(/psst/);
  assert.equal(receiptId, (await bo.hear(/psst/)).receiptId);
  back.send({ case: 'receipt', value: { id: receiptId } });
  assert.equal((await ana.hear(/psst/)).to, 'Bo');

  ana.send({ case: 'command', value: { line: 'tell bo too late' } });
  await back.hear(/too late/);
  back.send({ case: 'leave', value: {} });
  await ana.hear(/Bo has left, and may not have got your whisper/);
});

test('a whisper that waits is handed to whichever client takes the character over', async (t) => {
  const server = await Server.start(t);
  const ana = await Player.guest(server, 'Ana');
  const bo = await Player.connect(server, {}, RECEIPTS);
  await bo.manage({
    case: 'signIn',
    value: { name: 'Bo', password: 'correct horse', create: true },
  });
  await bo.play('Bo');
  ana.send({ case: 'command', value: { line: 'tell bo psst' } });
  await bo.hear(/psst/);
  bo.socket.terminate();
  await until(async () => (await server.metric('fray_connections')) === 1);
  await ana.command('tell bo again', /Bo is not connected, so your whisper was not delivered/);
  assert.match((await Mud.member(server, 'Bo', 'again')).text, /Ana tells you, "psst"/);
  await ana.hear(/psst/);
});

test('an invitation outlasts a reconnection, and each way that it ends is told', async (t) => {
  const server = await Server.start(t);
  const [ana, bo] = [await Player.guest(server, 'Ana'), await Player.guest(server, 'Bo')];
  const [cy, di] = [await Player.guest(server, 'Cy'), await Player.guest(server, 'Di')];
  await ana.command('invite Bo', /You invite/);
  const back = await Player.resume(server, bo);
  await until(() => back.party?.invitedBy === 'Ana');

  await cy.command('invite Ana', /You invite/);
  await ana.command('accept', /Ana joins/);
  await back.hear(/Ana's invitation has ended/);
  await until(() => back.party?.invitedBy === '');

  await cy.command('invite Di', /You invite/);
  di.send({ case: 'leave', value: {} });
  await cy.hear(/Di has left, so your invitation has ended/);

  await cy.command('invite Bo', /You invite/);
  await back.command('accept', /Bo joins/);
  await cy.command('leave', /You leave/);
  await back.hear(/Ana now leads the party/);
  await back.command('leave', /You leave/);
  await ana.hear(/The party has ended/);

  await ana.command('invite Cy', /You invite/);
  ana.send({ case: 'leave', value: {} });
  await cy.hear(/Ana's invitation has ended/);
  await until(() => cy.party?.invitedBy === '');
});
