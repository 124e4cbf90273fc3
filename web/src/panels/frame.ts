/* What the player's frame and the target's have in common: portrait, name, states and auras. */
import { creatureEmblem } from '../emblems';
import {
  combatIndicator,
  EMOTIONS,
  RELATION_COLORS,
  relationOf,
  statesOf,
} from '../scene/appearance';
import type { Creature } from '../state/creatures';
import type { Signal } from '../state/signal';
import type { Store } from '../state/store';
import { auraRow } from './auras';
import { element, emblemElement, panel, cachedRenderer, setText } from './dom';
import type { Tooltip } from './tooltip';

export function frame(
  label: string,
  { store, tooltip }: { store: Store; tooltip: Tooltip },
  subject: Signal<Creature | undefined>,
  parts: HTMLElement[],
): HTMLElement {
  const portrait = element('div', 'portrait');
  const name = element('h2', 'name');
  const mood = element('span', 'mood');
  const indicator = element('span', 'indicator');
  const body = element('div', 'body', element('div', 'title', name, mood, indicator), ...parts);
  const node = panel(
    label,
    'frame',
    element('div', 'card glass', portrait, body),
    auraRow(store, tooltip, subject),
  );
  const renderPortrait = cachedRenderer(portrait);
  tooltip.attach(portrait, () => {
    const { name: kind, description } = store.definitions.get().creature(subject.get() ?? {});
    return { name: kind || (subject.get()?.name ?? ''), facts: [], lines: [], description };
  });

  subject.subscribe((creature) => {
    node.hidden = !creature;
    if (creature) {
      const emotion = EMOTIONS[creature.emotion];
      renderPortrait([creature.id, store.definitions.get()], () => [
        emblemElement(creatureEmblem(creature, store)),
      ]);
      node.style.setProperty('--relation', RELATION_COLORS[relationOf(creature, store)]);
      setText(name, creature.name);
      setText(mood, [...(emotion.icon ? [emotion.name] : []), ...statesOf(creature)].join(', '));
    }
  });
  store.frames.listen(() => {
    const creature = subject.get();
    setText(indicator, creature ? combatIndicator(creature, store) : '');
  });
  return node;
}
