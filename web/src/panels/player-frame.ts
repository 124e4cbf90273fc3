/* The player's own pools. Each bar changes only when its part of the store does. */
import type { Store } from '../state/store';
import { Bar } from './bar';
import { element, setText } from './dom';
import { frame } from './frame';
import type { Tooltip } from './tooltip';

export function playerFrame(store: Store, tooltip: Tooltip): HTMLElement {
  const bars = (['hp', 'mp', 'ep'] as const).map((pool) => {
    const bar = new Bar(pool);
    store[pool].subscribe((level) => bar.showPool(pool.toUpperCase(), level));
    return bar.element;
  });
  const level = element('span', 'level');
  store.sheet.subscribe(() => setText(level, String(store.flag('level') ?? '')));
  level.title = 'Level';
  return frame('Player', { store, tooltip }, store.self, [...bars, level]);
}
