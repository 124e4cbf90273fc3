/* What an NPC says, and the numbered replies. A merchant's shop and bank take the next numbers. */
import { creatureEmblem } from '../emblems';
import type { Game } from '../game';
import { NOBODY } from '../state/creatures';
import { watch } from '../state/signal';
import { button, element, emblemElement, heading, panel } from './dom';
import { capitalized } from './wording';

export function dialogue({ store, actions }: Game): HTMLElement {
  const node = panel('Dialogue', 'dialogue window glass');
  watch([store.dialogue, store.openWindow], () => {
    const { npc, text, choices } = store.dialogue.get();
    const speaker = store.creatures.get(npc);
    const title = heading(capitalized(speaker?.name ?? ''), () => actions.reply(0));
    const replies = choices.map((choice, i) =>
      button('choice', () => actions.reply(i + 1), element('kbd', '', String(i + 1)), choice),
    );
    const services = actions.dealings.servicesOf(npc).map((service, i) => {
      const key = element('kbd', '', String(choices.length + i + 1));
      return button(
        'service',
        () => actions.dealings.open(service, npc),
        key,
        capitalized(service),
      );
    });
    title.lastElementChild?.before(...services);
    if (speaker) {
      title.prepend(emblemElement(creatureEmblem(speaker, store)));
    }
    node.hidden = npc === NOBODY || actions.dealings.isAtMerchant;
    node.replaceChildren(
      title,
      element('p', 'speech', text),
      element('div', 'choices', ...replies),
    );
  });
  return node;
}
