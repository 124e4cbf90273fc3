/* An item in a list, to be clicked. */
import { itemEmblem } from '../emblems';
import type { Stack } from '../state/inventory';
import type { Store } from '../state/store';
import { itemCard } from '../tooltips/items';
import { button, element, emblemElement } from './dom';
import type { Tooltip } from './tooltip';
import { capitalized } from './wording';

/* A verb, such as "Equip", and what it does. */
export type ItemAction = [string, () => void];

export interface ItemContext {
  store: Store;
  tooltip: Tooltip;
}

export function itemRow(
  { item, id, count, slot }: Stack,
  { store, tooltip }: ItemContext,
  [verb, action]: ItemAction = ['', () => undefined],
): HTMLElement {
  const definitions = store.definitions.get();
  const info = definitions.item(item);
  const node = button(
    'item',
    action,
    emblemElement(itemEmblem(info)),
    element(
      'span',
      'name',
      capitalized(info.name || id),
      element('small', '', count > 1 ? ` ×${count}` : ''),
      element('small', '', slot && ` · ${slot}`),
    ),
    element('span', 'verb', verb),
  );
  if (item) {
    tooltip.attach(node, () =>
      itemCard(item, definitions, slot ? undefined : store.inventory.get().items),
    );
  }
  return node;
}
