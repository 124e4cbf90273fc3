/* One character, from a new account to a restart of the server. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import type { Server } from '../../server/support/server';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

const RAT = '<b>rat</b>';

async function talk(player: Player): Promise<void> {
  await player.page.locator('.plate').getByText('<3').waitFor();
  await player.clickCreature('hermit');
  await player.reads('Dialogue', '<img src=x onerror=alert(1)> Who goes there?');
  await player.page.keyboard.press('1');
  await player.reads('Log', 'You get 3 x acorn.');
  await player.press(/Farewell/);
  await player.panel('Dialogue').waitFor({ state: 'hidden' });
  await player.reads('Log', 'Hermit: Then take these.');
}

/* Counts the tones that the page has played, and finds the context that they were played in. */
function listen({ page }: Player) {
  return page.evaluateHandle(() => {
    const heard = { tones: 0, context: undefined as BaseAudioContext | undefined };
    window.OscillatorNode = class extends OscillatorNode {
      constructor(context: BaseAudioContext, options?: OscillatorOptions) {
        super(context, options);
        heard.tones += Number(options?.type === 'sawtooth');
        heard.context = context;
      }
    };
    return heard;
  });
}

async function fightToMusic(player: Player): Promise<void> {
  const heard = await listen(player);
  await fight(player);
  assert.ok(await heard.evaluate(({ tones }) => tones > 3), 'the bass line was played');
  await player.page.keyboard.press('m');
  await player.page.waitForFunction(({ context }) => context?.state === 'suspended', heard);
}

async function fight(player: Player): Promise<void> {
  const hex = player.panel('Actions').getByLabel('hex');
  await hex.hover();
  const tooltip = await player.page.getByRole('tooltip').innerText();
  assert.match(
    tooltip,
    /20 MP · range 20 · 600s cooldown\s+Applies hexed for 600s: 25% slower.\s+<b>Nasty/,
  );

  await player.clickCreature(RAT, 'right');
  await player.page.keyboard.press('2');
  await hex.getByText('10m').waitFor();
  await player.panel('Target').getByLabel('hexed').getByText('10m').waitFor();
  await player.reads('Player', '[COMBAT]');
  await player.reads('Player', /^HP: [1-7]\d\/80$/);
  await player.glimpses('[role=alert]', /ready|cooldown/i, () => player.page.keyboard.press('2'));

  await player.glimpses('[aria-label=Player] .indicator', /^\[\.\.\.\] \d\.\ds$/, () =>
    player.glimpses('.number .dealt', /^\d+$/, () => player.page.keyboard.press('f')),
  );
  await player.reads('Log', `You hit ${RAT} with strike for`);
  await player.reads('Target', '[DEAD]');
}

async function loot(player: Player): Promise<void> {
  await player.reads('Loot', 'Cap');
  await player.press(/Take all/);
  await player.reads('Log', 'You get cap.');
  await player.panel('Target').waitFor({ state: 'hidden' });
  await player.page.keyboard.press('i');
  await player.press(/Cap.*Equip/);
  await player.reads('Equipment', 'Cap');
  await player.page.keyboard.press('Escape');
}

async function chat(player: Player): Promise<void> {
  const line = '<script>alert(2)</script> wasd';
  await player.say(line);
  await player.reads('Log', `Mab: ${line}`);
  assert.equal(await player.page.locator('body').locator('i, img, script, b b').count(), 0);
}

async function die(player: Player): Promise<void> {
  await player.panel('Player').getByText(/^\[/).waitFor({ state: 'hidden' });
  await player.glimpses('.death:not([hidden]) p', /^Respawning in \ds$/, () =>
    player.page.keyboard.press('4'),
  );
  await player.panel('Defeat').waitFor({ state: 'hidden' });
  await player.reads('Player', 'HP: 80/80');
}

async function checkBelongings(player: Player): Promise<void> {
  await player.reads('Player', /^EP: [1-9]/);
  await player.page.keyboard.press('i');
  await player.reads('Equipment', 'Cap');
  await player.reads('Inventory', '×3');
  await player.page.keyboard.press('Escape');
}

async function reconnect(player: Player, server: Server): Promise<void> {
  const banner = player.page.getByText('Reconnecting…');
  assert.equal(await server.stop(), 0);
  await banner.waitFor();
  await server.start('--port', new URL(server.url).port);
  await banner.waitFor({ state: 'hidden' });
  await checkBelongings(player);

  const { x } = await player.sees('Mab');
  await player.page.keyboard.down('a');
  await player.sees('Mab', (seen) => seen.x < x - 1);
  await player.page.keyboard.up('a');
  await player.page.reload();
  await checkBelongings(player);
}

async function signInAgain(player: Player): Promise<void> {
  await player.page.keyboard.press('h');
  await player.press('Sign out');
  await player.press('Account');
  await player.signIn('mab', 'wrong horse');
  await player.reads('Lobby', /wrong/i);
  await player.signIn('mab', 'correct horse');
  await player.press('Play Mab');
  await player.panel('Lobby').waitFor({ state: 'hidden' });
  await checkBelongings(player);
}

export async function liveALife(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/browser/worlds/glade').start();
  const player = await Player.open(test, browser, server.url);
  await player.reads('Lobby', '<i>Glade</i>');
  await player.signUp('mab', 'Mab', 'Witch');
  await player.reads('Player', 'HP: 80/80');
  await player.panel('Player').getByTitle('Experience: 5/20').waitFor();
  await talk(player);
  await fightToMusic(player);
  await loot(player);
  await chat(player);
  await die(player);
  await reconnect(player, server);
  await signInAgain(player);
}
