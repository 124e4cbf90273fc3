/* The action bar's slots and their key bindings. */
import { Signal, watch } from '../state/signal';
import type { Store } from '../state/store';
import type { Usable } from './actions';

/* Bindings use physical key positions, so WASD is ZQSD on a French keyboard. */
const ABILITY_KEYS = '1234567890VBGTYUJKP';
const ITEM_KEYS = 'QZXC';

export interface Slot extends Usable {
  key: string /* empty for those beyond the keys */;
}

/* "1" for the code "Digit1", and "Q" for "KeyQ". */
export function keyOf(code: string): string | undefined {
  return /^(?:Digit|Key)(.)$/.exec(code)?.[1];
}

function sameSlots(a: Slot[], b: Slot[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/* The character's abilities, then the items that it can use. An item that runs out keeps its place. */
export function watchSlots(store: Store): Signal<Slot[]> {
  const slots = new Signal<Slot[]>([], sameSlots);
  const keyedItems = new Set<string>();
  store.joined.subscribe(() => keyedItems.clear());
  watch([store.abilities, store.inventory, store.definitions], () => {
    const definitions = store.definitions.get();
    const abilities = store.abilities.get().abilities.map(({ ability }, index) => ({
      ability,
      item: 0,
      key: ABILITY_KEYS.charAt(index),
    }));
    const usable = store.inventory.get().items.filter(({ item }) => definitions.item(item).usable);
    usable.forEach(({ id }) => keyedItems.add(id));
    const items = [...keyedItems].flatMap((id, index) => {
      const item = usable.find((entry) => entry.id === id)?.item;
      const key = ITEM_KEYS.charAt(index);
      return item ? [{ ability: definitions.item(item).ability, item, key }] : [];
    });
    slots.set([...abilities, ...items]);
  });
  return slots;
}
