/* Two browsers on a map that was not made for Fray. */
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { serverFor } from '../support/browser';
import { Player, type Seen, SHARP_WINDOW } from '../support/player';

const DATA = process.env.FRAY_TEST_DATA ?? '../shared/data';
const MAP = path.resolve(DATA, 'tiled/tmwa-client-data/maps/001-1.tmx');
export const hasRealMap = existsSync(MAP);

/* The building between the start and the alley. */
const BUILDING = { west: 55, east: 62, north: 89, south: 96 };

function isInAlley({ x, y }: Seen): boolean {
  return x < BUILDING.west && y > BUILDING.north && y < BUILDING.south;
}

/* Notes each creature that a snapshot puts inside a wall. */
async function watchWalls({ page }: Player): Promise<() => Promise<string[]>> {
  const trespassers = await page.evaluateHandle(() => {
    const { store } = window.fray;
    const names: string[] = [];
    store.snapshots.listen(() => {
      const terrain = store.terrain.get();
      const isWalledIn = ({ x, y }: { x: number; y: number }) =>
        terrain?.tiles[terrain.indexOf(Math.floor(x), Math.floor(y))] !== 0;
      names.push(
        ...store.creatures
          .all()
          .filter(isWalledIn)
          .map(({ name }) => name),
      );
    });
    return names;
  });
  return () => trespassers.jsonValue();
}

async function meet(ana: Player, bo: Player): Promise<void> {
  await ana.page.locator('.plate', { hasText: 'Bo' }).waitFor({ state: 'attached' });
  await bo.page.locator('.plate', { hasText: 'Ana' }).waitFor({ state: 'attached' });
  await ana.reads('Player', 'MP: 50/50');

  const lowestEp = await ana.page.evaluateHandle(() => {
    const lowest = { current: Infinity };
    window.fray.store.ep.subscribe(
      ({ current }) => (lowest.current = Math.min(lowest.current, current)),
    );
    return lowest;
  });
  await ana.page.keyboard.down('Shift');
  await ana.page.keyboard.down('a');
  await bo.sees('Ana', ({ picture }) => picture.x < 63);
  await ana.page.keyboard.up('a');
  assert.ok((await lowestEp.jsonValue()).current < 100);
  await ana.page.keyboard.up('Shift');
}

async function formParty(ana: Player, bo: Player): Promise<void> {
  await ana.say('/invite Bo');
  await bo.press('Accept');
  await ana.reads('Party', 'Bo');
  await bo.reads('Party', /^HP: \d+\/5000$/);
}

export async function fightOnARealMap(test: TestContext, browser: Browser): Promise<void> {
  const server = serverFor(test, 'tests/browser/worlds/tulimshar');
  server.editWorld('"001-1.tmx"', JSON.stringify(MAP));
  await server.start('--seed', '1');
  const ana = await Player.open(test, browser, server.url, SHARP_WINDOW);
  const bo = await Player.open(test, browser, server.url);
  await bo.playAsGuest('Bo');
  const trespassers = await watchWalls(bo);
  await bo.reads('Log', 'Croc hits you with strike for');
  await ana.playAsGuest('Ana');
  await meet(ana, bo);
  await formParty(ana, bo);
  await bo.sees('SeaSlime');

  await bo.clickOn({ x: 54.5, y: 92.5 });
  await ana.sees('Bo', isInAlley);
  await bo.sees('Croc', isInAlley);
  const known = new Set((await bo.creatures()).map(({ id }) => id));
  await bo.clickCreature('Croc', 'left', isInAlley);
  await bo.reads('Log', 'You hit Croc with strike for 10.');
  await ana.screenshot('real-map');
  await bo.reads('Log', 'Croc dies, slain by');
  await ana.reads('Log', 'Croc dies, slain by');
  await bo.sees('Croc', ({ id, x, hp }) => !known.has(id) && x > BUILDING.east && hp === 20);
  assert.deepEqual(await trespassers(), []);
}
