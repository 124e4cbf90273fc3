/* A guest on a touch screen, with latency added. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

async function pushStickWest({ page }: Player): Promise<() => Promise<unknown>> {
  const touches = await page.context().newCDPSession(page);
  const stick = await page.locator('.joystick').boundingBox();
  assert.ok(stick);
  const touchPoints = [{ x: stick.x + stick.width / 5, y: stick.y + stick.height / 2 }];
  await touches.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  return () => touches.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/* Gives the most that the picture was ever east of the server's last word. */
async function watchLead({ page }: Player): Promise<() => Promise<number>> {
  const record = await page.evaluateHandle(() => {
    const { store, predictor } = window.fray;
    const most = { lead: 0 };
    store.snapshots.listen(() => {
      most.lead = Math.max(
        most.lead,
        (predictor.prediction?.x ?? 0) - (store.self.get()?.x ?? NaN),
      );
    });
    return most;
  });
  return async () => (await record.jsonValue()).lead;
}

export async function playOnAPhone(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/browser/worlds/glade').start();
  const player = await Player.open(test, browser, server.url, PHONE);
  const { page } = player;
  await player.playAsGuest('Pip', 'Witch');
  await player.reads('Hint', 'Drag the stick');
  const release = await pushStickWest(player);
  await player.sees('Pip', ({ x }) => x < 0.5);
  await release();

  await page.getByLabel('Network (N)').tap();
  await page.getByLabel('Added latency').fill('400');
  await page.getByLabel('Added jitter').fill('40');
  await player.reads('Network', /^Round trip([3-9]\d\d|\d{4,}) ms$/);
  await player.reads('Network', /^Received[1-9]\d* bytes\/s$/);
  await page.getByLabel('Network (N)').tap();
  const lead = await watchLead(player);
  const { x, y } = await player.pixelOf({ x: 5, y: 12 });
  await page.touchscreen.tap(x, y);
  await player.sees('Pip', (seen) => Math.hypot(seen.x - 5, seen.y - 12) < 0.2);
  assert.ok((await lead()) > 0.5);
  assert.equal(await page.evaluate(() => window.fray.predictor.prediction?.largestCorrection), 0);

  await player.panel('Actions').getByLabel('call').tap();
  await player.reads('Pets', 'toad');
  await page.getByLabel('Defensive stance').tap();
  await page.getByRole('button', { name: 'Defensive stance', pressed: true }).waitFor();
  await player.screenshot('phone');
}
