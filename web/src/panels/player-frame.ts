/* The player's own pools. Each bar changes only when its part of the store does. */
import { watch } from '../state/signal';
import { standingOf } from '../state/standing';
import type { Store } from '../state/store';
import { Bar } from './bar';
import { element, setText } from './dom';
import { frame } from './frame';
import { ResourceBars } from './resource-bars';
import type { Tooltip } from './tooltip';

/* Shown while there is a next level. */
function experienceBar(store: Store): HTMLElement {
  const bar = new Bar('experience thin');
  watch([store.sheet, store.progress], () => {
    const { gained: now = 0, needed } = standingOf(store);
    bar.element.hidden = needed === 0;
    bar.element.title = `Experience: ${now}/${needed}`;
    bar.show(Math.min(1, now / Math.max(1, needed)));
  });
  return bar.element;
}

export function playerFrame(store: Store, tooltip: Tooltip): HTMLElement {
  const bars = (['hp', 'mp', 'ep'] as const).map((pool) => {
    const bar = new Bar(pool);
    store[pool].subscribe((level) => bar.showPool(pool.toUpperCase(), level));
    return bar.element;
  });
  const resources = new ResourceBars();
  watch([store.resources, store.definitions], () =>
    resources.show(store.resources.get(), store.definitions.get()),
  );
  const level = element('span', 'level');
  watch([store.sheet, store.progress], () => setText(level, String(standingOf(store).level ?? '')));
  level.title = 'Level';
  return frame('Player', { store, tooltip }, store.self, [
    ...bars,
    resources.element,
    experienceBar(store),
    level,
  ]);
}
