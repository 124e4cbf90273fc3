/* Fighting by keyboard: refusals, the character window, chases, a background tab, and sound. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { EventType } from '#proto/snapshot_pb';
import { until } from '../../server/support/until';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

/* The charge is refused, and then so is letting go of it. Only the first is worth saying. */
async function refuseACharge(player: Player): Promise<void> {
  const { page } = player;
  const heard = await page.evaluateHandle((refused) => {
    const noted = { refusals: 0, notices: [] as string[], isOnTop: false };
    window.fray.store.events.listen(({ type }) => (noted.refusals += Number(type === refused)));
    window.fray.store.notices.listen((text) => {
      const notice = document.querySelector<HTMLElement>('.notices p');
      const open = document.querySelector<HTMLElement>('.character');
      if (notice && open) {
        const { x, y, width, height } = notice.getBoundingClientRect();
        notice.style.pointerEvents = 'auto';
        open.style.height = '100%'; /* so that the two certainly overlap */
        noted.isOnTop = document.elementFromPoint(x + width / 2, y + height / 2) === notice;
      }
      noted.notices.push(text);
    });
    return noted;
  }, EventType.REFUSED);
  await page.keyboard.press('5');
  await page.waitForFunction(({ refusals }) => refusals === 2, heard);
  const { notices, isOnTop } = await heard.jsonValue();
  assert.match(notices.join('|'), /^[^|]*(MP|enough|afford)[^|]*$/);
  assert.ok(isOnTop, 'the refusal is drawn over the character window');
}

async function useTheCharacterWindow(player: Player): Promise<void> {
  const { keyboard } = player.page;
  const sheet = player.panel('Character');
  await keyboard.press('i');
  await player.reads('Character', /^Experience5\/20$/);
  assert.doesNotMatch(await sheet.innerText(), /secret|next.level|Fly/i);
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  await sheet.locator(':focus', { hasText: 'Cap' }).waitFor();
  await keyboard.press('Enter');
  await sheet.locator(':focus', { hasText: 'Remove' }).waitFor();
  await refuseACharge(player);
  await keyboard.press('Escape');
}

/* A hidden tab gets no animation frames. Headless Chromium hides no tab, so they are withheld. */
async function orderFromTheBackground(player: Player): Promise<void> {
  const frames = await player.page.evaluateHandle(() => {
    const held = { request: requestAnimationFrame, waiting: [] as FrameRequestCallback[] };
    window.requestAnimationFrame = (callback) => held.waiting.push(callback);
    return held;
  });
  await until(() => frames.evaluate(({ waiting }) => waiting.length > 0), 'frames to stop');
  await player.page.keyboard.press('2');
  await until(() => player.panel('Player').getByLabel('mended').count().then(Boolean), 'the order');
  await frames.evaluate(({ request, waiting }) => {
    window.requestAnimationFrame = request;
    waiting.forEach((callback) => requestAnimationFrame(callback));
  });
}

/* Once the player has turned west, no snapshot of the chase may drag the character east. */
async function steerOutOfAChase(player: Player): Promise<void> {
  const { page } = player;
  const drag = await page.evaluateHandle(() => {
    const { session, store, predictor } = window.fray;
    const noted = { turnedAt: Infinity, east: 0, ledSnapshots: 0 };
    session.link.addDelay(200, 0);
    store.snapshots.listen(() => {
      const { x = NaN, isLed } = predictor.core.prediction() ?? {};
      if (isLed && noted.turnedAt === Infinity && x > 12) {
        noted.turnedAt = x;
        dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyA' }));
        predictor.core.steer({ x: -1, y: 0 }, false);
      } else if (noted.turnedAt < Infinity) {
        noted.ledSnapshots += Number(isLed);
        noted.east = Math.max(noted.east, x - noted.turnedAt);
      }
    });
    return noted;
  });
  await page.keyboard.press('f');
  await player.sees('Kit', ({ x }) => x < 9);
  await page.keyboard.up('a');
  const { east, ledSnapshots } = await drag.jsonValue();
  assert.ok(ledSnapshots > 0, 'the server chased on for a while');
  assert.ok(east < 0.05, `dragged ${east} tiles`);
}

/*
 * Playwright's own scripts count as user gestures, and would allow sound. So after the reload the
 * page is only heard from through its console.
 */
async function hearAfterShift({ page }: Player): Promise<void> {
  const logged = (text: string) => page.waitForEvent('console', (line) => line.text() === text);
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        console.info(
          `audio starts ${navigator.userActivation.hasBeenActive ? 'allowed' : 'blocked'}`,
        );
        this.addEventListener('statechange', () => console.info(`audio ${this.state}`));
      }
    };
    setInterval(() => 'fray' in window && console.info('started'), 50);
  });
  await Promise.all([logged('started'), page.goto(page.url())]);
  await Promise.all([logged('audio starts blocked'), page.keyboard.press('Shift')]);
  await Promise.all([logged('audio running'), page.keyboard.press('w')]);
}

export async function fightByKeyboard(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/browser/worlds/yard').start();
  const player = await Player.open(test, browser, server.url);
  await player.playAsGuest('Kit', 'Scout');
  await useTheCharacterWindow(player);
  await orderFromTheBackground(player);
  await steerOutOfAChase(player);
  await hearAfterShift(player);
}
