/* A shared computer: managing an account, and leaving nothing for whoever sits down next. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { Player as Client } from '../../server/support/player';
import type { Server } from '../../server/support/server';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 0.5 };

async function fill({ page }: Player, fields: Record<string, string>): Promise<void> {
  for (const [label, text] of Object.entries(fields)) {
    await page.getByLabel(label, { exact: true }).fill(text);
  }
}

async function seesError(player: Player, text: RegExp): Promise<void> {
  const alert = player.panel('Lobby').getByRole('alert').filter({ hasText: text });
  const box = await alert.boundingBox();
  assert.ok(box && box.y >= 0 && box.y + box.height <= SMALL_PHONE.viewport.height);
}

async function signUp(player: Player): Promise<void> {
  await fill(player, { 'Name (optional)': 'x' });
  await player.press('Play as guest');
  await seesError(player, /2 to 20/);
  await player.press('New account');
  await player.panel('Lobby').getByRole('alert').waitFor({ state: 'hidden' });
  await fill(player, { 'Password again': 'correct house' });
  await player.signIn('mab', 'correct horse', 'Create account');
  await player.page.locator('[aria-label="Password again"]:invalid').waitFor();
  await player.signUp('mab', 'Mab', 'Mage');
}

async function switchCharacter(player: Player): Promise<void> {
  await player.page.keyboard.press('h');
  await player.press('Switch character');
  await fill(player, { 'Character name': 'mab' });
  await player.press('Create character');
  await seesError(player, /have a character of that name/);
  await fill(player, { 'Character name': 'Nix' });
  await player.press('Create character');
  await player.reads('Player', 'Nix');
  await player.say('/quit');
}

async function deleteCharacter(player: Player): Promise<void> {
  await player.press('Delete Mab');
  await fill(player, { Password: 'a guess' });
  await player.press('Delete Mab for good');
  await seesError(player, /wrong/);
  await fill(player, { Password: 'correct horse' });
  await player.press('Delete Mab for good');
  await player.reads('Lobby', 'Mab is deleted.');
  assert.deepEqual(await player.page.getByText(/^Play /).allInnerTexts(), ['Play Nix']);
}

async function changePassword(player: Player): Promise<void> {
  await player.press('Change password');
  await fill(player, {
    'Current password': 'correct horse',
    'New password': 'battery staple',
    'New password again': 'battery staple',
  });
  await player.press('Change password');
  await player.reads('Lobby', 'Your password is changed.');
  await player.press('Sign out');
  await player.press('Account');
  await player.signIn('mab', 'battery staple');
  await player.press('Play Nix');
  await player.reads('Player', 'Nix');
}

async function signOut(player: Player, server: Server): Promise<void> {
  const otherTab = await (await Client.signIn(server, 'mab', 'battery staple')).play('Oak');
  await otherTab.command('tell Nix our secret', /our secret/);
  await player.reads('Log', 'our secret');
  otherTab.socket.terminate();
  await player.page.keyboard.press('h');
  await player.press('Sign out');
  await player.press('Guest');
  await assert.rejects(Client.resume(server, otherTab), /has ended/);
  await player.playAsGuest('Gus');
  assert.doesNotMatch(await player.page.content(), /our secret/);
}

async function leaveAsGuest(player: Player): Promise<void> {
  await player.say('/quit');
  await player.reads('Leave', /not saved/);
  await player.press('Stay');
  await player.page.keyboard.press('h');
  await player.press('Leave');
  await player.press('Leave for good');
  await player.reads('Lobby', 'Play as guest');
}

async function outlastARestart(player: Player, server: Server): Promise<void> {
  await server.stop();
  await seesError(player, /stopping/);
  await server.start('--port', new URL(server.url).port);
  await player.reads('Lobby', 'Play as guest');
  assert.equal(await player.panel('Lobby').getByRole('alert').count(), 0);
}

export async function manageAnAccount(test: TestContext, browser: Browser): Promise<void> {
  const server = serverFor(test, 'tests/server/world');
  /* So many classes that the form's button is far below the top of the screen. */
  const classes = ['a', 'b', 'c', 'd', 'e', 'f'].map((id) => `[class.${id}]\n`).join('');
  server.editWorld('[ability.jab]', `${classes}[ability.jab]`);
  const player = await Player.open(test, browser, (await server.start()).url, SMALL_PHONE);
  await signUp(player);
  await switchCharacter(player);
  await deleteCharacter(player);
  await changePassword(player);
  await signOut(player, server);
  await leaveAsGuest(player);
  await outlastARestart(player, server);
}
