/* A world with resources, formulas and control, as its player sees it. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser, Locator } from 'playwright-core';
import { until } from '../../server/support/until';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

function slot(player: Player, name: string): Locator {
  return player.panel('Actions').getByLabel(name, { exact: true });
}

async function spendResources(player: Player): Promise<void> {
  await slot(player, 'Swing').hover();
  await player.page.getByRole('tooltip').getByText('Deals 24 to 34 true damage').waitFor();
  await slot(player, 'Slam').and(player.page.locator('.unaffordable')).getByText('15').waitFor();
  await slot(player, 'Roar').click();
  await player.reads('Player', 'Rage: 40/100');
  await slot(player, 'Leap').locator('.charges').getByText('3').waitFor();
  await slot(player, 'Leap').click();
  await slot(player, 'Leap').locator('.charges').getByText('2').waitFor();
  await player.reads('Player', 'Focus: 4/5');

  await player.clickCreature('eel', 'right');
  await player.glimpses('.number', /^Dodge$/, () => slot(player, 'Slam').click());
  await player.page.getByText('You miss the eel with Slam (Dodge).').waitFor();
  await player.reads('Player', 'Rage: 25/100');
}

async function reviveAnAlly(player: Player): Promise<void> {
  await player.say('/smite squire');
  await player.sees('squire', ({ hp }) => hp === 0);
  await player.clickCreature('squire', 'right');
  await slot(player, 'Raise').click();
  await player.sees('squire', ({ hp }) => hp === 50);
  /* The right-click has turned the player toward it: up and to the left. */
  assert.ok(
    await player.page.evaluate(() => Math.cos(window.fray.store.self.get()?.facing ?? 0) < 0),
  );
}

async function seeAnArea(player: Player): Promise<void> {
  const spot = { x: 15.5, y: 10.5 };
  const [, , bare = NaN] = await player.colorAt(spot);
  await player.say('/flames 15 10');
  await until(async () => ((await player.colorAt(spot))[2] ?? 0) > bare + 15, 'the area to show');
}

export async function playWithTactics(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/support/tactics').start();
  const player = await Player.open(test, browser, server.url);
  await player.playAsGuest('Ana');
  await spendResources(player);
  await reviveAnAlly(player);
  await seeAnArea(player);
  await slot(player, 'Sneak').click();
  await player.reads('Player', 'hidden');
  await player.screenshot('tactics');
}
