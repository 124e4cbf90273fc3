/* Finding things in the page's windows, and checking that a window fits a screen. */
import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import type { Player } from './player';

const PHONES = [
  { width: 360, height: 640 },
  { width: 568, height: 320 },
];

export function itemIn(player: Player, list: string, text: string): Locator {
  return player.panel(list).locator('.item', { hasText: text });
}

/* Controls that are off the screen or covered. Those in a list can be scrolled to. */
function unreachableControls(window: Locator): Promise<string[]> {
  return window.locator(':is(button, input):not(.item):visible').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return !control.contains(document.elementFromPoint(x + width / 2, y + height - 2));
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );
}

/* On a phone either way up, and then at its own size again. It leaves a picture of each. */
export async function checkWindowFits(player: Player, name: string): Promise<void> {
  const own = player.page.viewportSize();
  for (const size of own ? [...PHONES, own] : PHONES) {
    await player.page.setViewportSize(size);
    await player.screenshot(`${name.toLowerCase()}-${size.width}`);
    assert.deepEqual(await unreachableControls(player.panel(name)), [], `at ${size.width} pixels`);
  }
}
