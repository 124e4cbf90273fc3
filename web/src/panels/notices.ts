/* Brief messages: why an order was refused, and the name of a zone on arrival. */
import type { Game } from '../game';
import { button, element, panel } from './dom';
import { capitalized } from './wording';

/* The style sheet fades each, and it is then removed. */
function flash(holder: HTMLElement, shown: HTMLElement): void {
  shown.addEventListener('animationend', () => shown.remove());
  holder.replaceChildren(shown);
}

export function notices({ store, actions }: Game): HTMLElement {
  const messages = element('div', 'notices');
  const cancel = button('', () => actions.aiming.set(undefined), 'Cancel');
  const aiming = panel('Aiming', 'aiming glass', 'Choose a spot on the ground', cancel);
  messages.setAttribute('role', 'alert');
  store.notices.listen((text) => flash(messages, element('p', '', capitalized(text))));
  actions.aiming.subscribe((usable) => (aiming.hidden = !usable));
  return element('div', 'status', messages, aiming);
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
