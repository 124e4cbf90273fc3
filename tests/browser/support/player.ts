/* One browser window, played by keys and clicks. `window.fray` is only read. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import type {} from '../../../web/src/game';
import type { Point } from '../../../web/src/geometry';
import { until } from '../../server/support/until';

/* In milliseconds. It is only there to end a test that has already failed. */
const TIMEOUT = 1000 * Number(process.env.FRAY_TEST_PATIENCE ?? 90);
/* Software WebGL pays by the pixel, so a window has few unless it is to be looked at. */
export const SHARP_WINDOW = { viewport: { width: 1060, height: 600 } };
const COARSE_WINDOW = { ...SHARP_WINDOW, deviceScaleFactor: 0.5 };

export interface Seen extends Point {
  id: string;
  name: string;
  hp: number;
  picture: Point;
}

interface Step {
  isThere: boolean;
  /* The furthest one on the way that has only open ground under it. */
  pixel?: Point;
  /* The movement key that leads most nearly to the goal. */
  key: string;
}

/* Runs in the page. */
function nextStep(goal: Point): Step {
  const { store, camera } = window.fray;
  const self = store.self.get() ?? goal;
  const away = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  const left = away(self, goal);
  const others = store.creatures.all().filter(({ id }) => id !== store.ownId);
  const pixel = [6, 5, 4, 3, 2, 1]
    .map((tiles) => Math.min(1, tiles / left))
    .map((share) => ({
      x: self.x + share * (goal.x - self.x),
      y: self.y + share * (goal.y - self.y),
    }))
    .filter(({ x, y }) => !store.terrain.get()?.isBlocked(Math.floor(x), Math.floor(y)))
    .filter((point) => others.every((other) => away(other, point) > 1))
    .map((point) => camera.toScreen(point))
    .find(({ x, y }) => document.elementFromPoint(x, y)?.matches('.scene'));
  const [dx, dy] = [goal.x - self.x, goal.y - self.y];
  const key = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? 'd' : 'a') : dy > 0 ? 's' : 'w';
  return { isThere: left < 1.5, pixel, key };
}

export class Player {
  private constructor(readonly page: Page) {}

  /* The test fails if the page throws, logs an error or opens a dialog. */
  static async open(
    test: TestContext,
    browser: Browser,
    url: string,
    options: BrowserContextOptions = COARSE_WINDOW,
  ): Promise<Player> {
    const page = await (await browser.newContext(options)).newPage();
    const faults: string[] = [];
    page.setDefaultTimeout(TIMEOUT);
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('dialog', (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('WebSocket connection')) {
        faults.push(message.text());
      }
    });
    test.after(async () => {
      await page.context().close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return new Player(page);
  }

  panel(name: string): Locator {
    return this.page.locator(`section[aria-label="${name}"]`);
  }

  async press(name: string | RegExp): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async reads(panel: string, text: string | RegExp): Promise<void> {
    await this.panel(panel).getByText(text).first().waitFor();
  }

  /* For text that shows only for a moment: the page watches for it, and so cannot miss it. */
  async glimpses(selector: string, text: RegExp, cause: () => Promise<void>): Promise<void> {
    const glimpse = await this.page.evaluateHandle(
      (wanted) => {
        const noted = { isSeen: false };
        const fits = ({ textContent }: Element) => wanted.text.test(textContent);
        new MutationObserver(() => {
          noted.isSeen ||= Array.from(document.querySelectorAll(wanted.selector)).some(fits);
        }).observe(document.body, { childList: true, subtree: true });
        return noted;
      },
      { selector, text },
    );
    await cause();
    await until(() => glimpse.evaluate(({ isSeen }) => isSeen), `${selector} to show ${text}`);
  }

  async playAsGuest(name: string, characterClass = 'Fighter'): Promise<void> {
    await this.page.getByRole('heading', { name: characterClass }).click();
    await this.page.getByLabel('Name (optional)').fill(name);
    await this.press('Play as guest');
    await this.reads('Player', /^EP: [1-9]/);
  }

  async signUp(account: string, character: string, characterClass: string): Promise<void> {
    await this.press('New account');
    await this.page.getByLabel('Password again').fill('correct horse');
    await this.signIn(account, 'correct horse', 'Create account');
    await this.page.getByRole('heading', { name: characterClass }).click();
    await this.page.getByLabel('Character name').fill(character);
    await this.press('Create character');
    await this.reads('Player', /^EP: [1-9]/);
  }

  async signIn(account: string, password: string, verb = 'Sign in'): Promise<void> {
    await this.page.getByLabel('Account name').fill(account);
    await this.page.getByLabel('Password', { exact: true }).fill(password);
    await this.press(verb);
  }

  async say(text: string): Promise<void> {
    await this.page.keyboard.press('Enter');
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press('Enter');
  }

  /* Everyone in view: where the server last had each, and where it is drawn. */
  creatures(): Promise<Seen[]> {
    return this.page.evaluate(() =>
      window.fray.store.creatures.all().map((creature) => {
        const { id, name, hp, x, y } = creature;
        const picture = window.fray.predictor.renderPosition(creature);
        return { id: String(id), name, hp, x, y, picture: { x: picture.x, y: picture.y } };
      }),
    );
  }

  sees(name: string, fits: (seen: Seen) => boolean = () => true): Promise<Seen> {
    const look = async () => {
      await sleep(50);
      return (await this.creatures()).find((seen) => seen.name === name && fits(seen));
    };
    return until(look, `${name} such that ${fits.toString()}`);
  }

  /* Once the camera has come to rest, so that the pixel will still be that point's. */
  async pixelOf(point: Point): Promise<Point> {
    await this.page.waitForFunction(() => {
      const { camera, predictor } = window.fray;
      const { x, y } = predictor.prediction ?? { x: NaN, y: NaN };
      return Math.hypot(camera.center.x - x, camera.center.y - y) < 0.05;
    });
    return this.page.evaluate(({ x, y }) => window.fray.camera.toScreen({ x, y }), point);
  }

  async clickOn(point: Point, button: 'left' | 'right' = 'left'): Promise<void> {
    const { x, y } = await this.pixelOf(point);
    await this.page.mouse.click(x, y, { button });
  }

  /* Clicks the ground a few tiles ahead, again and again, along straight lines between points. */
  async walk(...points: Point[]): Promise<void> {
    for (const goal of points) {
      await until(() => this.stepTowards(goal), `a walk to ${goal.x}, ${goal.y}`);
    }
  }

  private async stepTowards(goal: Point): Promise<boolean> {
    const { isThere, pixel, key } = await this.page.evaluate(nextStep, goal);
    if (isThere) {
      return true;
    }
    if (pixel) {
      await this.page.mouse.click(pixel.x, pixel.y, { delay: 150 });
    } else {
      /* A window covers the ground, or an attacker stands on it and will not leave. */
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press(key, { delay: 150 });
    }
    return false;
  }

  /* A creature may step from under the pointer, so it clicks until that is the target. */
  async clickCreature(
    name: string,
    button: 'left' | 'right' = 'left',
    fits?: (seen: Seen) => boolean,
  ): Promise<void> {
    await until(async () => {
      await this.clickOn((await this.sees(name, fits)).picture, button);
      return (await this.page.evaluate(() => window.fray.store.target.get()?.name)) === name;
    }, `a click to land on ${name}`);
  }

  /* Red, green and blue, as the screen shows them at a point of the zone. */
  async colorAt(point: Point): Promise<number[]> {
    const shot = await this.page.screenshot({
      clip: { ...(await this.pixelOf(point)), width: 2, height: 2 },
    });
    return this.page.evaluate(
      async (bytes) => {
        const ctx = new OffscreenCanvas(1, 1).getContext('2d');
        ctx?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
        return [...(ctx?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
      },
      [...shot],
    );
  }

  /* Left in build/screenshots, for a person to look at. */
  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `build/screenshots/${name}.png` });
  }
}
