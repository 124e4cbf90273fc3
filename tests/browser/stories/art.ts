/* Maps with their own art, and creatures with sprites. */
import assert from 'node:assert/strict';
import { appendFileSync, copyFileSync, existsSync } from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import type { Point } from '../../../web/src/geometry';
import { fray, type Server } from '../../server/support/server';
import { until } from '../../server/support/until';
import { serverFor } from '../support/browser';
import { colorBeside, expectPicture, rasterize } from '../support/pictures';
import { Player } from '../support/player';

const WORLD = 'tests/browser/worlds/gallery';
const DATA = process.env.FRAY_TEST_DATA ?? '../shared/data';
const ROOM = path.resolve(DATA, 'tiled/reldens/reldens-house-1.json');
export const hasRealRoom = existsSync(ROOM);

const SMALL_WINDOW = { viewport: { width: 480, height: 300 } };
const HIDE_MARKERS = ['--hide-layer', 'Meta collision'];
const CHEST = { x: 0, y: -1 };
const COLORS = {
  idle: '255,255,0',
  east: '0,255,255',
  walk: '255,0,255',
  attack: '255,128,0',
  stripe: '0,255,0',
};

async function enterAsBuilder(test: TestContext, browser: Browser, server: Server) {
  const player = await Player.open(test, browser, server.url, SMALL_WINDOW);
  await player.signUp('ida', 'Ida', 'Hero');
  assert.equal(fray('role', 'ida', 'builder', '--db', server.database).status, 0);
  await player.reads('Log', /builder/);
  /* The panels would cover most of so small a window. */
  await player.page.addStyleTag({ content: '.hud * { pointer-events: none !important }' });
  return player;
}

async function teleport(player: Player, zone: string, { x, y }: Point): Promise<void> {
  await player.say(`/teleport ${x} ${y} ${zone}`);
  await player.sees('Ida', (seen) => seen.x === x && seen.y === y);
}

async function expectColor(
  { page }: Player,
  name: string,
  at: Point,
  color: string,
): Promise<void> {
  let found: string | undefined;
  await until(
    async () => (found = await colorBeside(page, name, at)) === color,
    () => `${color} at ${at.x}, ${at.y} from ${name}, not ${found}`,
  );
}

/* The character's legs are in the open, and its chest is under a layer named Overhead. */
async function standUnderARoof(player: Player): Promise<void> {
  await teleport(player, 'orthogonal', { x: 14.5, y: 10.5 });
  await expectColor(player, 'Ida', { x: 0, y: -0.2 }, COLORS.idle);
  assert.notEqual(await colorBeside(player.page, 'Ida', CHEST), COLORS.idle);
  await teleport(player, 'orthogonal', { x: 8.5, y: 8.5 });
  await expectColor(player, 'Ida', CHEST, COLORS.idle);
  await expectColor(player, 'Ida', { ...CHEST, x: 0.38 }, COLORS.stripe);
}

async function pickAnImpByItsHead(player: Player): Promise<void> {
  await expectColor(player, 'imp', { x: 0, y: -0.9 }, '255,0,0');
  await expectColor(player, 'imp', { x: 0, y: -0.2 }, '255,255,255');
  const { x, y } = await player.sees('imp');
  await player.clickOn({ x, y: y - 1.1 }, 'right');
  await player.reads('Target', 'imp');
}

/* Its sheet has no view to the west, so that one is the eastern one mirrored. */
async function walkWestAndAttack(player: Player): Promise<void> {
  const { page } = player;
  await until(async () => {
    const { x } = await player.sees('Ida');
    const key = x > 8 ? 'a' : 'd';
    await page.keyboard.down(key);
    const color = await colorBeside(page, 'Ida', CHEST);
    await page.keyboard.up(key);
    return color === COLORS.walk;
  }, 'the walk');
  await page.keyboard.press('a');
  await expectColor(player, 'Ida', { ...CHEST, x: -0.38 }, COLORS.stripe);
  await expectColor(player, 'Ida', CHEST, COLORS.east);
  await page.keyboard.press('f');
  await expectColor(player, 'Ida', CHEST, COLORS.attack);
  await page.keyboard.press('Escape');
}

async function steerOnDiamonds(player: Player): Promise<void> {
  await teleport(player, 'isometric', { x: 6.5, y: 4.5 });
  await player.clickOn({ x: 5.5, y: 4.5 });
  await player.sees('Ida', ({ x, y }) => Math.hypot(x - 5.5, y - 4.5) < 0.15);
  await player.page.keyboard.down('w');
  await player.sees('Ida', ({ x, y }) => x < 4 && y < 3);
  await player.page.keyboard.up('w');
  await player.pixelOf({ x: 0, y: 0 }); /* which waits until it stands still */
}

export async function showOwnArt(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, WORLD).start('--watch');
  const player = await enterAsBuilder(test, browser, server);
  const { page } = player;
  const tiled = (map: string, ...options: string[]) =>
    rasterize(path.join(server.world, `${map}.tmx`), ...options);
  await standUnderARoof(player);
  await pickAnImpByItsHead(player);
  await walkWestAndAttack(player);
  await steerOnDiamonds(player);

  await expectPicture(page, tiled('isometric'));
  await teleport(player, 'infinite', { x: 1.5, y: 1.5 });
  await expectPicture(page, tiled('infinite'));
  await teleport(player, 'orthogonal', { x: 8.5, y: 8.5 });
  await expectPicture(page, tiled('orthogonal', ...HIDE_MARKERS, '--advance-animations', '1000'));
  await expectPicture(page, tiled('orthogonal', ...HIDE_MARKERS));
  copyFileSync(path.join(WORLD, 'diamonds.png'), path.join(server.world, 'tall.png'));
  await expectPicture(page, tiled('orthogonal', ...HIDE_MARKERS));
}

export async function showARealRoom(test: TestContext, browser: Browser): Promise<void> {
  const server = serverFor(test, WORLD);
  server.editWorld('start_zone = "orthogonal"', 'start_zone = "room"');
  appendFileSync(
    path.join(server.world, 'world.toml'),
    `[zone.room]\nmap = ${JSON.stringify(ROOM)}`,
  );
  await server.start();
  const player = await Player.open(test, browser, server.url, {
    viewport: { width: 1280, height: 832 },
  });
  await player.playAsGuest('Ida', 'Hero');
  await expectPicture(player.page, rasterize(ROOM));
}
