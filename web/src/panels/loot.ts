/* What the chosen corpse holds for the player. */
import type { Game } from '../game';
import { watch } from '../state/signal';
import { button, element, heading, panel, cachedRenderer } from './dom';
import { itemRow } from './item-row';
import type { Tooltip } from './tooltip';
import { capitalized } from './wording';

export function loot({ store, actions }: Game, tooltip: Tooltip): HTMLElement {
  const node = panel('Loot', 'loot window glass');
  const render = cachedRenderer(node);
  watch([store.selection, store.target], () => {
    const { entity, loot: items } = store.selection.get();
    const corpse = store.target.get();
    node.hidden = items.length === 0 || corpse?.id !== entity;
    render([entity, node.hidden, ...items.flatMap(({ item, count }) => [item, count])], () => [
      heading(capitalized(corpse?.name ?? ''), () => store.target.set(undefined)),
      ...items.map((entry) =>
        itemRow(entry, { store, tooltip }, ['Take', () => actions.loot(entity, entry.item)]),
      ),
      button('primary', () => actions.loot(entity), 'Take all', element('kbd', '', 'E')),
    ]);
  });
  return node;
}
