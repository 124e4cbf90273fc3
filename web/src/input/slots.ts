/* What is on the action bar, and the key for each place. */
import { Signal, watch } from '../state/signal';
import type { Store } from '../state/store';
import type { Usable } from './actions';

/* Keys are named by their place on the keyboard, so WASD is ZQSD on a French one. */
export const SLOT_KEYS = '1234567890ZXCVBGTY'.split('').map((label) => ({
  label,
  code: /\d/.test(label) ? `Digit${label}` : `Key${label}`,
}));

function sameSlots(a: Usable[], b: Usable[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/* The character's abilities, then the items that it can use. */
export function watchSlots(store: Store): Signal<Usable[]> {
  const slots = new Signal<Usable[]>([], sameSlots);
  watch([store.abilities, store.sheet, store.definitions], () => {
    const definitions = store.definitions.get();
    const abilities = store.abilities.get().abilities.map(({ ability }) => ({ ability, item: 0 }));
    const items = store.sheet
      .get()
      .inventory.filter(({ item }) => definitions.item(item).usable)
      .map(({ item }) => ({ ability: definitions.item(item).ability, item }));
    slots.set([...abilities, ...items]);
  });
  return slots;
}
