/* The row of buttons under the minimap: all that has a key, for those who have none. */
import { iconElement } from '../icons';
import { toggle, toggleTo } from '../state/signal';
import type { Store } from '../state/store';
import { element, iconButton } from './dom';

export function menu(store: Store, log: HTMLElement): HTMLElement {
  const sound = iconButton('Mute (M)', 'speaker', () => toggle(store.isMuted));
  const mind = iconButton("An NPC's mind (O)", 'brain', () => toggle(store.isExplaining));
  const chat = iconButton('Show the chat', 'chat-bubble', () => log.classList.toggle('open'));
  const quests = iconButton('Quests (L)', 'scroll-unfurled', () =>
    toggleTo(store.openWindow, 'quests', ''),
  );
  store.definitions.subscribe(({ catalog }) => (quests.hidden = catalog.quests.length === 0));
  chat.classList.add('compact-only');
  store.role.subscribe(() => {
    mind.hidden = !store.isBuilder;
    store.isExplaining.set(store.isExplaining.get() && store.isBuilder);
  });
  store.isMuted.subscribe((isMuted) => {
    sound.replaceChildren(iconElement(isMuted ? 'speaker-off' : 'speaker'));
    sound.setAttribute('aria-pressed', String(isMuted));
  });
  return element(
    'nav',
    'menu',
    iconButton('Character (I)', 'knapsack', () => toggleTo(store.openWindow, 'character', '')),
    quests,
    chat,
    mind,
    iconButton('Network (N)', 'network-bars', () => toggle(store.showsNetwork)),
    sound,
    iconButton('Controls (H)', 'help', () => toggleTo(store.openWindow, 'help', '')),
  );
}
