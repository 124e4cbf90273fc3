/* An item in a list, to be clicked. */
import type { ItemState } from '#proto/snapshot_pb';
import { itemEmblem } from '../emblems';
import type { Definitions } from '../state/catalog';
import { itemCard } from '../tooltips/cards';
import { button, element, emblemElement } from './dom';
import type { Tooltip } from './tooltip';
import { capitalized } from './wording';

/* A verb, such as "Equip", and what it does. */
export type ItemAction = [string, () => void];

export function itemRow(
  { item, id, count, slot }: ItemState,
  { definitions, tooltip }: { definitions: Definitions; tooltip: Tooltip },
  [verb, action]: ItemAction = ['', () => undefined],
): HTMLElement {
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
    tooltip.attach(node, () => itemCard(item, definitions));
  }
  return node;
}
