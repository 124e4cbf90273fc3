/* A builder, who can see why an NPC acts and can jump between zones. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { fray, type Server } from '../../server/support/server';
import { until } from '../../server/support/until';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

async function provokeBoxer(player: Player): Promise<void> {
  await player.page.keyboard.press('o');
  await player.page.keyboard.press('Tab');
  await player.reads('Target', 'boxer');
  await player.reads('Mind', /^Emotioncalm$/);
  await player.page.keyboard.press('f');
  await player.reads('Mind', /^Combatin combat$/);
  await player.reads('Mind', /^Plan: \w+/);
  await player.reads('Mind', /^Ida\d+$/);
  await player.reads('Target', /^Threat of Ida: \d+$/);
  await player.reads('Target', /^haymaker/);
  await player.reads('Incoming attack', 'Boxer: winds up');
  await player.reads('Incoming attack', '5duck');
}

/* Which of red, green and blue are strong at a point: "rb" is magenta. */
async function hueAt(player: Player, x: number): Promise<string> {
  const color = await player.colorAt({ x, y: 2.5 });
  return ['r', 'g', 'b'].filter((_, i) => (color[i] ?? 0) > 190).join('');
}

async function visitMosaic(player: Player): Promise<void> {
  await player.say('/teleport 1.5 0.5 mosaic');
  await player.reads('Map', 'mosaic');
  await until(async () => (await hueAt(player, 0.25)) === 'rb', 'the tileset to be drawn');
  assert.equal(await hueAt(player, 0.75), 'gb');
  assert.equal(await hueAt(player, 1.25), 'gb');
  const bare = await player.colorAt({ x: 2.3, y: 2.1 });
  assert.ok(Math.max(...bare) < 40, 'where there is no tile, no terrain is generated');
}

async function markTheGround(player: Player): Promise<void> {
  const blue = async () => (await player.colorAt({ x: 2.3, y: 2.1 }))[2] ?? NaN;
  const before = await blue();
  /* While disengaging, the cast would be refused. */
  await player.panel('Player').getByText(/^\[/).waitFor({ state: 'hidden' });
  await player.page.keyboard.press('6');
  await player.page.locator('.bar.cast.own', { hasText: 'quake' }).waitFor();
  await until(async () => (await blue()) > before + 12, "the cast's area to be marked");
}

async function breakTheWorld(player: Player, server: Server): Promise<void> {
  server.editWorld('[item.acorn]', '[item.acorn]\nslot   = 7');
  await player.say('/reload');
  await player.reads('Log', /error: `slot`/);
  const [source = '', caret = ''] = (
    await player.panel('Log').locator('code').first().innerText()
  ).split('\n');
  assert.match(source, /slot {3}= 7$/);
  assert.equal(caret.indexOf('^'), source.indexOf('7', source.indexOf('=')));

  /* Each after the first gets a warning. */
  const disagreeing = Array.from(
    { length: 12 },
    (_, i) => `[mob.pack${i}]\nloot = [{ name = "bone", description = "kind ${i}" }]\n`,
  );
  server.editWorld('slot   = 7', disagreeing.join(''));
  server.editWorld('[zone.mosaic]', '[zone.renamed]');
  await player.say('/reload');
  await player.reads('Log', /error: zone `mosaic` is running/);
}

async function zoomIn({ page }: Player): Promise<void> {
  const before = await page.evaluate(() => window.fray.camera.zoom);
  await page.mouse.move(500, 250);
  await page.mouse.wheel(0, -400);
  await page.waitForFunction((zoom) => window.fray.camera.zoom > 1.2 * zoom, before);
}

export async function buildAWorld(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/browser/worlds/glade').start();
  const player = await Player.open(test, browser, server.url);
  const mindButton = player.page.getByLabel("An NPC's mind");
  await player.signUp('ida', 'Ida', 'Witch');
  assert.equal(await mindButton.isVisible(), false);
  assert.equal(fray('role', 'ida', 'builder', '--db', server.database).status, 0);
  await player.reads('Log', /builder/);
  await mindButton.waitFor();
  await player.reads('Player', /^EP: [1-9]/);
  await provokeBoxer(player);
  await visitMosaic(player);
  await markTheGround(player);
  await zoomIn(player);
  await breakTheWorld(player, server);
}
