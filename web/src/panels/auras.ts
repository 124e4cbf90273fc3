/* A creature's auras as a row of icons, each with its stacks and the time that it has left. */
import type { Aura } from '#proto/snapshot_pb';
import { auraEmblem } from '../emblems';
import type { Creature } from '../state/creatures';
import type { Signal } from '../state/signal';
import type { Store } from '../state/store';
import { auraCard } from '../tooltips/cards';
import { element, emblemElement, cachedRenderer, setText } from './dom';
import type { Tooltip } from './tooltip';
import { timeText } from './wording';

export function auraRow(
  store: Store,
  tooltip: Tooltip,
  bearer: Signal<Creature | undefined>,
): HTMLElement {
  const row = element('div', 'auras');
  const render = cachedRenderer(row);
  let clocks: (() => void)[] = [];

  const icon = ({ aura, stacks, endTick, duration, suppressed }: Aura) => {
    const info = store.definitions.get().aura(aura);
    const time = element('span', 'time');
    const count = element('span', 'count', stacks > 1 ? String(stacks) : '');
    const node = element(
      'div',
      'aura',
      emblemElement(auraEmblem(info)),
      element('span', 'sweep'),
      count,
      time,
    );
    node.setAttribute('aria-label', info.name);
    node.classList.toggle('suppressed', suppressed);
    tooltip.attach(node, () => auraCard(aura, store.definitions.get()));
    if (endTick > 0n) {
      clocks.push(() => {
        setText(time, timeText(store.secondsUntil(endTick)));
        node.style.setProperty(
          '--covered',
          (1 - store.secondsUntil(endTick) / duration).toFixed(2),
        );
      });
    }
    return node;
  };

  bearer.subscribe((creature) =>
    render([creature?.auras], () => {
      clocks = [];
      return creature?.auras.map(icon) ?? [];
    }),
  );
  store.frames.listen(() => clocks.forEach((clock) => clock()));
  return row;
}
