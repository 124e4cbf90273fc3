/* Trading with another player: the requests, and the window with both offers. */
import type { Trade } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { NOBODY } from '../state/creatures';
import { spareCount, spareStacks, stackOf } from '../state/inventory';
import { watch } from '../state/signal';
import { button, type Child, element, heading, panel } from './dom';
import { type Deal, type ItemList, ItemPicker } from './item-picker';
import type { Tooltip } from './tooltip';
import { countText } from './wording';

/* Milliseconds without an Accept button, so that a click meant for one offer cannot take another. */
const PAUSE_AFTER_CHANGE = 1200;

function tradeLists({ store, actions }: Game, { own, theirs }: Trade): ItemList[] {
  const [definitions, inventory] = [store.definitions.get(), store.inventory.get().items];
  const offered = (item: number) => own?.offers.find((offer) => offer.item === item)?.count ?? 0;
  const deal = (item: number, first: number): Deal => ({
    ...{ first, least: offered(item) > 0 ? 0 : 1, most: spareCount(inventory, item) },
    label: (count) =>
      count > 0 ? `Offer ${countText(definitions.item(item), count)}` : 'Take back',
    commit: (count) => actions.dealings.offer(item, count),
  });
  const carried = spareStacks(inventory).map((stack) =>
    definitions.item(stack.item).bound
      ? { stack, note: 'bound' }
      : { stack, deal: deal(stack.item, offered(stack.item) || 1) },
  );
  return [
    {
      ...{ title: 'Your offer', whenEmpty: 'Nothing yet.', isAccepted: own?.accepted },
      listings: (own?.offers ?? []).map(({ item, count }) => ({
        stack: stackOf(item, count),
        deal: deal(item, 0),
      })),
    },
    {
      ...{ title: 'Their offer', whenEmpty: 'Nothing yet.', isAccepted: theirs?.accepted },
      listings: (theirs?.offers ?? []).map(({ item, count }) => ({ stack: stackOf(item, count) })),
    },
    { title: 'Carried', whenEmpty: 'Nothing is carried.', listings: carried },
  ];
}

function theirOffer({ theirs }: Trade): string {
  return (theirs?.offers ?? []).map(({ item, count }) => `${count} ${item}`).join();
}

/* What to say of the step from one state of a trade to the next, and whether it is a warning. */
export function tradeStatus(now: Trade, before: Trade): [text: string, isWarning: boolean] {
  const isRevised =
    before.open && now.partner === before.partner && now.revision !== before.revision;
  const isTheirChange = isRevised && theirOffer(now) !== theirOffer(before);
  const change = isTheirChange ? `${now.partnerName} changed the offer.` : 'Your offer changed.';
  if (now.own?.accepted) {
    return [`You have accepted. Waiting for ${now.partnerName}.`, false];
  }
  if (isRevised && before.own?.accepted) {
    return [`${change} Your acceptance is withdrawn.`, true];
  }
  if (now.theirs?.accepted && !isTheirChange) {
    return [`${now.partnerName} has accepted. Accept to complete the trade.`, false];
  }
  if (isRevised && before.theirs?.accepted && !now.theirs?.accepted) {
    return [`${change} Both must accept again.`, true];
  }
  return isTheirChange ? [change, true] : ['Nothing moves until you both accept.', false];
}

export function tradeWindow(game: Game, tooltip: Tooltip): HTMLElement {
  const { store, actions } = game;
  const picker = new ItemPicker({ store, tooltip });
  const [name, status] = [element('span'), element('p', 'trade-status')];
  const close = () => store.openWindow.set('');
  let shown = store.trade.get();
  let pause = 0;
  const accept = button('primary', () => actions.dealings.accept(shown.revision), 'Accept');
  const node = panel(
    'Trade',
    'trade dealing window glass',
    heading(name, close),
    picker.lists,
    picker.counter,
    element('footer', '', status, accept, button('', close, 'Cancel')),
  );
  status.setAttribute('role', 'status');
  store.trade.subscribe((trade) => {
    const [text, isWarning] = tradeStatus(trade, shown);
    const enable = () => (accept.disabled = pause !== 0 || shown.own?.accepted === true);
    if (trade.open && theirOffer(trade) !== theirOffer(shown)) {
      clearTimeout(pause);
      pause = window.setTimeout(() => {
        pause = 0;
        enable();
      }, PAUSE_AFTER_CHANGE);
    }
    shown = trade;
    name.textContent = `Trade with ${trade.partnerName}`;
    status.textContent = text;
    status.classList.toggle('warning', isWarning);
    enable();
  });
  watch([store.openWindow, store.trade, store.inventory, store.definitions], () => {
    node.hidden = store.openWindow.get() !== 'trade';
    picker.show(node.hidden ? [] : tradeLists(game, store.trade.get()));
  });
  return node;
}

/* The oldest request from another player, or else the player's own. */
export function tradeRequest({ store, actions: { dealings } }: Game): HTMLElement {
  const node = panel('Trade request', 'request glass');
  const show = (text: string, ...buttons: Child[]) =>
    node.replaceChildren(element('p', '', text), ...buttons);
  watch([dealings.requests, store.trade], () => {
    const [asker] = dealings.requests.get();
    const { partner, partnerName, open } = store.trade.get();
    node.hidden = open || (asker === undefined && partner === NOBODY);
    if (asker === undefined) {
      const cancel = button('', () => dealings.cancelTrade(), 'Cancel');
      show(`You have asked ${partnerName} to trade.`, cancel);
    } else {
      show(
        `${store.creatures.get(asker)?.name ?? 'Someone'} asks to trade.`,
        button('primary', () => dealings.trade(asker), 'Trade', element('kbd', '', 'E')),
        button('', () => dealings.cancelTrade(asker), 'Decline'),
      );
    }
  });
  return node;
}
