/* The combat log of what is on the screen, since the last seek. */
import type { View } from '../game';
import { element, panel } from '../panels/dom';
import type { EntityId } from '../state/creatures';
import type { Playback } from './playback';

const MAX_LINES = 120;
const MARGIN = 3; /* tiles beyond the screen */

export function combatLog({ store, camera, narrator }: View, playback: Playback): HTMLElement {
  const lines = element('div', 'lines');
  const isSeen = (id: EntityId) => {
    const creature = store.creatures.get(id);
    return creature !== undefined && camera.sees(creature, MARGIN);
  };
  lines.setAttribute('role', 'log');
  playback.seeks.listen(() => lines.replaceChildren());
  store.events.listen((event) => {
    const text = narrator.tell(event);
    if (text && [event.source, event.target].some(isSeen)) {
      lines.prepend(element('p', 'combat', element('b', '', `${Math.ceil(store.tick)} `), text));
      lines.children[MAX_LINES]?.remove();
    }
  });
  return panel('Log', 'log', lines);
}
