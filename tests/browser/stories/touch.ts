/* Fighting by touch on a small screen, where a finger has no hover, no Escape and no right button. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser, Locator } from 'playwright-core';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';

const PHONE = {
  ...{ viewport: { width: 667, height: 375 }, deviceScaleFactor: 0.5 },
  ...{ hasTouch: true, isMobile: true },
};
const SCREENS = [
  { width: 568, height: 320 },
  { width: 844, height: 390 },
  { width: 360, height: 640 },
  PHONE.viewport,
];
const PANELS = '.frames > *, .minimap, .menu, .joystick, .actions, .log, .prompts section';

function slot(player: Player, name: string): Locator {
  return player.panel('Actions').getByLabel(name, { exact: true });
}

async function holdToRead(player: Player, control: Locator, text: string): Promise<void> {
  const touches = await player.page.context().newCDPSession(player.page);
  const box = await control.boundingBox();
  assert.ok(box);
  const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
  await touches.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await player.page.getByRole('tooltip').getByText(text).first().waitFor();
  await touches.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/* Orders keep their order, so if holding had used anything, the MP would be lower at the end. */
async function readAndThenUse(player: Player): Promise<void> {
  await holdToRead(player, slot(player, 'mend'), 'Applies mended');
  await holdToRead(player, slot(player, 'draw'), 'Charges from 25%');
  await player.page.getByLabel('Character (I)').tap();
  await holdToRead(player, player.panel('Character').getByText('Potion'), 'Applies mended');
  await player.panel('Character').getByLabel('Close').tap();

  await slot(player, 'draw').tap();
  await player.page.locator('.slot.charging').waitFor();
  await slot(player, 'draw').tap();
  await player.page.waitForFunction(() => (window.fray.store.self.get()?.mp ?? 50) < 50);
  await player.reads('Player', 'MP: 39/50');
  assert.equal(await player.panel('Player').getByLabel('mended').count(), 0);
}

async function cancelAiming(player: Player): Promise<void> {
  for (const cancel of [slot(player, 'snare'), player.panel('Aiming').getByText('Cancel')]) {
    await slot(player, 'snare').tap();
    await player.reads('Aiming', 'Choose a spot');
    await cancel.tap();
    await player.panel('Aiming').waitFor({ state: 'hidden' });
  }
}

/* Pairs of visible panels that overlap, and panels that leave the screen. */
function layoutFaults({ page }: Player): Promise<string[]> {
  return page.evaluate((selector) => {
    const isShown = (each: Element) =>
      each.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const boxes = Array.from(document.querySelectorAll(selector))
      .filter(isShown)
      .map((each) => ({
        name: each.ariaLabel ?? each.className,
        box: each.getBoundingClientRect(),
      }));
    return boxes.flatMap(({ name, box: a }, i) => [
      ...(a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight ? [name] : []),
      ...boxes
        .slice(0, i)
        .filter(({ box: b }) => Math.min(a.right, b.right) > Math.max(a.left, b.left))
        .filter(({ box: b }) => Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top))
        .map((other) => `${name} over ${other.name}`),
    ]);
  }, PANELS);
}

function hiddenChoices({ page }: Player): Promise<string[]> {
  return page.locator('.choice').evaluateAll((choices) =>
    choices
      .filter((choice) => {
        const { left, right, top, bottom } = choice.getBoundingClientRect();
        const corners = [
          document.elementFromPoint(left + 6, top + 2),
          document.elementFromPoint(right - 6, bottom - 2),
        ];
        return !corners.every((found) => choice.contains(found));
      })
      .map((choice) => choice.textContent),
  );
}

async function checkEachScreen(player: Player, name: string): Promise<void> {
  const faults = [];
  for (const screen of SCREENS) {
    await player.page.setViewportSize(screen);
    const found = [...(await layoutFaults(player)), ...(await hiddenChoices(player))];
    faults.push(...found.map((fault) => `${screen.width}x${screen.height}: ${fault}`));
  }
  await player.screenshot(name);
  assert.deepEqual(faults, []);
}

async function tapOn(player: Player, name: string): Promise<void> {
  const { x, y } = await player.pixelOf((await player.sees(name)).picture);
  await player.page.touchscreen.tap(x, y);
}

async function talkAndThenHeal(player: Player): Promise<void> {
  await tapOn(player, 'elder');
  await player.reads('Dialogue', 'Farewell');
  await checkEachScreen(player, 'dialogue');
  await player.panel('Dialogue').getByText('Farewell').tap();
  await player.panel('Dialogue').waitFor({ state: 'hidden' });
  await slot(player, 'mend').tap();
  await player.panel('Player').getByLabel('mended').waitFor();
}

async function selectAndClearAPet(player: Player): Promise<void> {
  await slot(player, 'call').tap();
  await player.panel('Pets').getByText('toad').tap();
  await player.reads('Target', 'toad');
  await checkEachScreen(player, 'small-screen');
  await player.page.getByLabel('Clear the target').tap();
  await player.panel('Target').waitFor({ state: 'hidden' });
}

export async function fightByTouch(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/browser/worlds/yard').start();
  const player = await Player.open(test, browser, server.url, PHONE);
  await player.playAsGuest('Pip', 'Scout');
  await player.page.mouse.move(0, 0);
  await readAndThenUse(player);
  await cancelAiming(player);
  await talkAndThenHeal(player);
  await selectAndClearAPet(player);
}
