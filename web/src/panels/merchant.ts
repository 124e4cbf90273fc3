/* The windows of a shop and of a bank. */
import type { Shop } from '#proto/catalog_pb';
import { OrderType } from '#proto/snapshot_pb';
import type { Game } from '../game';
import type { Service } from '../input/dealings';
import { NOBODY } from '../state/creatures';
import { spareCount, spareStacks, type Stack, stackOf } from '../state/inventory';
import { watch } from '../state/signal';
import { button, element, heading, panel, replaceKeepingFocus } from './dom';
import { type ItemList, ItemPicker, type Listing } from './item-picker';
import type { Tooltip } from './tooltip';
import { capitalized, countText } from './wording';

function shopLists({ store, actions }: Game, { currency, sells, priceList }: Shop): ItemList[] {
  const [definitions, inventory] = [store.definitions.get(), store.inventory.get().items];
  const purse = spareCount(inventory, currency);
  const money = (amount: number) => countText(definitions.item(currency), amount);
  const deal = (type: OrderType, item: number, price: number, most: number) => ({
    ...{ first: 1, least: 1, most },
    label: (count: number) =>
      `${type === OrderType.BUY ? 'Buy' : 'Sell'} ${countText(definitions.item(item), count)} for ${money(count * price)}`,
    commit: (count: number) => actions.dealings.transfer(type, item, count),
  });
  const wares = sells.map((item): Listing => {
    const { price } = definitions.item(item);
    return {
      ...{ stack: stackOf(item, 1), note: money(price), isUnaffordable: price > purse },
      deal: deal(OrderType.BUY, item, price, price > 0 ? Math.floor(purse / price) : Infinity),
    };
  });
  const goods = spareStacks(inventory).flatMap((stack): Listing[] => {
    const price = Number(
      definitions.catalog.priceLists[priceList - 1]?.prices[stack.item - 1] ?? 0,
    );
    const sale = deal(OrderType.SELL, stack.item, price, Number(stack.count));
    return price > 0 ? [{ stack, note: money(price), deal: sale }] : [];
  });
  return [
    { title: 'Buy', whenEmpty: 'Nothing is for sale.', listings: wares },
    { title: 'Sell', whenEmpty: 'You carry nothing that is bought here.', listings: goods },
  ];
}

function bankLists({ store, actions }: Game): ItemList[] {
  const listings = (items: Stack[], type: OrderType, verb: string) =>
    spareStacks(items).map((stack): Listing => {
      const [info, most] = [store.definitions.get().item(stack.item), Number(stack.count)];
      const label = (count: number) => `${verb} ${countText(info, count)}`;
      const commit = (count: number) => actions.dealings.transfer(type, stack.item, count);
      return {
        stack,
        deal: stack.item ? { first: most, least: 1, most, label, commit } : undefined,
      };
    });
  return [
    {
      ...{ title: 'In the bank', whenEmpty: 'Nothing is kept here.' },
      listings: listings(store.bank.get().items, OrderType.WITHDRAW, 'Withdraw'),
    },
    {
      ...{ title: 'Carried', whenEmpty: 'Nothing is carried.' },
      listings: listings(store.inventory.get().items, OrderType.DEPOSIT, 'Deposit'),
    },
  ];
}

/* For an NPC who keeps both a shop and a bank. */
function serviceTabs({ actions: { dealings } }: Game, shown: Service): HTMLElement[] {
  const npc = dealings.merchant.get()?.id ?? NOBODY;
  const tabs = dealings.servicesOf(npc).map((service) => {
    const tab = button('tab', () => dealings.open(service, npc), capitalized(service));
    tab.setAttribute('aria-pressed', String(service === shown));
    return tab;
  });
  return tabs.length > 1 ? tabs : [];
}

export function merchantWindow(game: Game, tooltip: Tooltip, service: Service): HTMLElement {
  const { store, actions } = game;
  const picker = new ItemPicker({ store, tooltip });
  const [name, purse, tabs] = [element('span'), element('p', 'purse'), element('nav')];
  const title = heading(name, () => store.openWindow.set(''));
  const parts = [title, purse, picker.lists, picker.counter];
  const node = panel(capitalized(service), `${service} dealing window glass`, ...parts);
  const { merchant } = actions.dealings;
  title.lastElementChild?.before(tabs);
  watch([store.openWindow, merchant, store.inventory, store.bank, store.definitions], () => {
    const definitions = store.definitions.get();
    const shop = service === 'shop' ? definitions.creature(merchant.get() ?? {}).shop : undefined;
    node.hidden = store.openWindow.get() !== service;
    if (node.hidden) {
      picker.show([]);
      return;
    }
    const funds = spareCount(store.inventory.get().items, shop?.currency ?? 0);
    name.textContent = capitalized(merchant.get()?.name ?? '');
    purse.textContent = shop ? `You have ${countText(definitions.item(shop.currency), funds)}` : '';
    replaceKeepingFocus(tabs, serviceTabs(game, service));
    picker.show(shop ? shopLists(game, shop) : service === 'bank' ? bankLists(game) : []);
  });
  return node;
}
