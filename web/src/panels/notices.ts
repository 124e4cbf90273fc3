/* Brief messages: why an order was refused, news of quests, and a zone's name on arrival. */
import { EventType, TradeStep } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { watch } from '../state/signal';
import { button, element, panel, setText } from './dom';
import { capitalized } from './wording';

const MAX_ANNOUNCEMENTS = 3;
const ANNOUNCED = [EventType.QUEST, EventType.OBJECTIVE, EventType.LEVEL];
const TRADE_ENDINGS = [TradeStep.DONE, TradeStep.CANCELLED];

/* It stays for long enough to be read. */
function message(text: string): HTMLElement {
  const node = element('p', '', capitalized(text));
  node.style.animationDuration = `${Math.max(2, 1 + text.length / 14)}s`;
  return node;
}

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
  store.notices.listen((text) => flash(messages, message(text)));
  actions.aiming.subscribe((usable) => (aiming.hidden = !usable));
  return element('div', 'status', messages, aiming);
}

/* What the world tells the player alone, and each step of its progress. The log has them too. */
export function announcements({ store, narrator }: Game): HTMLElement {
  const node = element('div', 'notices announcements');
  store.events.listen((event) => {
    const { type, target, value } = event;
    const isNews =
      ANNOUNCED.includes(type) ||
      (type === EventType.TRADE && TRADE_ENDINGS.includes(Number(value)));
    const text = type === EventType.TELL ? event.text : isNews && narrator.tell(event);
    if (text && target === store.ownId) {
      const line = message(text);
      line.addEventListener('animationend', () => line.remove());
      node.append(line);
      if (node.childElementCount > MAX_ANNOUNCEMENTS) {
        node.firstElementChild?.remove();
      }
    }
  });
  return node;
}

export function zoneBanner({ store }: Game): HTMLElement {
  const node = element('div', 'banner');
  const lore = element('p');
  let shownId = '';
  watch([store.terrain, store.texts], () => setText(lore, store.filled(store.zone.description)));
  store.terrain.subscribe(() => {
    const { id, name, pvp } = store.zone;
    if (id !== shownId) {
      const warning = element('p', 'warning', pvp ? 'Players can fight each other here' : '');
      flash(node, element('div', '', element('h1', '', name), lore, warning));
    }
    shownId = id;
  });
  return node;
}
