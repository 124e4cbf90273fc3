/* Brief messages: why an order was refused, and the name of a zone on arrival. */
import { EventType } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { element } from './dom';
import { capitalized } from './wording';

/* The style sheet fades each, and it is then removed. */
function flash(holder: HTMLElement, shown: HTMLElement): void {
  shown.addEventListener('animationend', () => shown.remove());
  holder.replaceChildren(shown);
}

export function notices({ store, actions }: Game): HTMLElement {
  const node = element('div', 'notices');
  node.setAttribute('role', 'alert');
  store.notices.listen((text) => flash(node, element('p', '', capitalized(text))));
  store.events.listen(({ type, text }) => {
    if (type === EventType.REFUSED) {
      store.notices.emit(text);
    }
  });
  actions.aiming.subscribe((aiming) => {
    if (aiming) {
      flash(node, element('p', 'calm', 'Choose a spot on the ground'));
    }
  });
  return node;
}

export function zoneBanner({ store }: Game): HTMLElement {
  const node = element('div', 'banner');
  let shownId = '';
  store.terrain.subscribe(() => {
    const { id, name, description, pvp } = store.zone;
    if (id !== shownId) {
      const warning = element('p', 'warning', pvp ? 'Players can fight each other here' : '');
      flash(
        node,
        element('div', '', element('h1', '', name), element('p', '', description), warning),
      );
    }
    shownId = id;
  });
  return node;
}
