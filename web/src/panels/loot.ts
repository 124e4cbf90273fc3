/* What the chosen corpse holds for the player. */
import type { Game } from '../game';
import { watch } from '../state/signal';
import { button, element, heading, panel, refiller } from './dom';
import { itemRow } from './item-row';
import type { Tooltip } from './tooltip';
import { capitalized } from './wording';

export function loot({ store, actions }: Game, tooltip: Tooltip): HTMLElement {
  const made = panel('Loot', 'loot window glass');
  const refill = refiller(made);
  watch([store.selection, store.target], () => {
    const { entity, loot: items } = store.selection.get();
    const corpse = store.target.get();
    const context = { definitions: store.definitions.get(), tooltip };
    made.hidden = items.length === 0 || corpse?.id !== entity;
    refill([entity, made.hidden, ...items.flatMap(({ item, count }) => [item, count])], () => [
      heading(capitalized(corpse?.name ?? ''), () => store.target.set(undefined)),
      ...items.map((entry) =>
        itemRow(entry, context, ['Take', () => actions.loot(entity, entry.item)]),
      ),
      button('primary', () => actions.loot(entity), 'Take all', element('kbd', '', 'E')),
    ]);
  });
  return made;
}
