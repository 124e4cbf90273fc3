/* Chat and a party, over a network that keeps breaking. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { Channel } from '#proto/session_pb';
import { Player as Client } from '../../server/support/player';
import { Relay } from '../../server/support/relay';
import { until } from '../../server/support/until';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

async function cutOff(player: Player, relay: Relay, meanwhile: () => Promise<unknown>) {
  const banner = player.page.getByText('Reconnecting…');
  relay.cut();
  await banner.waitFor();
  await meanwhile();
  relay.restore();
  await banner.waitFor({ state: 'hidden' });
}

async function whisper(player: Player, bo: Client): Promise<void> {
  await player.say('/r anyone?');
  await player.reads('Log', 'Nobody has whispered to you.');
  await player.say('/w bo psst');
  assert.equal((await bo.hear(/psst/)).channel, Channel.TELL);
  await bo.command('tell Ana yes?', /yes/);
  await player.say('/r 1 more thing');
  assert.equal((await bo.hear(/^1 more thing$/)).channel, Channel.TELL);
}

async function typeThroughACut(player: Player, bo: Client, relay: Relay): Promise<void> {
  relay.goSilent('down');
  await player.say('arrived');
  await bo.hear(/arrived/);
  relay.goSilent();
  await player.say('lost');
  bo.send({ case: 'command', value: { line: 'tell Ana are you there?' } });
  await bo.hear(/Ana is not answering/);
  assert.ok(!bo.chat.some(({ text }) => text === 'are you there?'));
  await cutOff(player, relay, async () => {
    await player.say('offline');
    await player.reads('Log', 'Waiting to send: offline');
  });
  await player.reads('Log', 'Bo to Ana: are you there?');
  await bo.hear(/are you there/);
  await bo.hear(/offline/);
  const said = bo.chat.filter(({ channel }) => channel === Channel.SAY).map(({ text }) => text);
  assert.deepEqual(said, ['arrived', 'lost', 'offline']);
  await player.page.getByText('Waiting to send').first().waitFor({ state: 'hidden' });
}

async function party(player: Player, bo: Client, relay: Relay): Promise<void> {
  await bo.command('invite Ana', /You invite/);
  await player.reads('Party', 'Bo invites you');
  await player.page.reload();
  await player.press('Accept');
  await until(() => bo.party?.members.length === 2);
  await player.reads('Log', 'Ana joins the party.');
  await cutOff(player, relay, () => bo.command('leave', /You leave/));
  await player.reads('Log', 'Your party ended while you were away.');
}

export async function chatThroughCuts(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/server/world').start();
  const relay = await Relay.start(test, server);
  const player = await Player.open(test, browser, relay.url);
  const bo = await Client.guest(server, 'Bo');
  await player.playAsGuest('Ana');
  await whisper(player, bo);
  await typeThroughACut(player, bo, relay);
  await party(player, bo, relay);
}
