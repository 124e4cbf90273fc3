/* The combat log of what is on the screen, since the last seek. */
import { EventType } from '#proto/snapshot_pb';
import type { View } from '../game';
import { element, panel } from '../panels/dom';
import { eventText } from '../panels/wording';
import type { EntityId } from '../state/creatures';
import type { Playback } from './playback';

const MAX_LINES = 120;
const MARGIN = 3; /* tiles beyond the screen */

export function combatLog({ store, camera }: View, playback: Playback): HTMLElement {
  const lines = element('div', 'lines');
  const nameOf = (id: EntityId) => store.creatures.get(id)?.name ?? 'someone';
  const isSeen = (id: EntityId) => {
    const creature = store.creatures.get(id);
    return creature !== undefined && camera.sees(creature, MARGIN);
  };
  lines.setAttribute('role', 'log');
  playback.seeks.listen(() => lines.replaceChildren());
  store.events.listen((event) => {
    const text =
      event.type === EventType.SAY
        ? `${nameOf(event.source)}: ${event.text}`
        : eventText(event, store.definitions.get(), nameOf);
    if (text && [event.source, event.target].some(isSeen)) {
      lines.prepend(element('p', 'combat', element('b', '', `${Math.ceil(store.tick)} `), text));
      lines.children[MAX_LINES]?.remove();
    }
  });
  return panel('Log', 'log', lines);
}
