/* What an NPC says, and the numbered replies. */
import { creatureEmblem } from '../emblems';
import type { Game } from '../game';
import { NOBODY } from '../state/creatures';
import { button, element, emblemElement, heading, panel } from './dom';
import { capitalized } from './wording';

export function dialogue({ store, actions }: Game): HTMLElement {
  const node = panel('Dialogue', 'dialogue window glass');
  store.dialogue.subscribe(({ npc, text, choices }) => {
    const speaker = store.creatures.get(npc);
    const title = heading(capitalized(speaker?.name ?? ''), () => actions.reply(0));
    const replies = choices.map((choice, i) =>
      button('choice', () => actions.reply(i + 1), element('kbd', '', String(i + 1)), choice),
    );
    if (speaker) {
      title.prepend(emblemElement(creatureEmblem(speaker, store)));
    }
    node.hidden = npc === NOBODY;
    node.replaceChildren(
      title,
      element('p', 'speech', text),
      element('div', 'choices', ...replies),
    );
  });
  return node;
}
