/* For builders: the chosen NPC's three states, its plan and the reason for it. */
import type { Explanation, Threat } from '#proto/snapshot_pb';
import { BEHAVIORS, COMBAT_STATES, EMOTIONS } from '../scene/appearance';
import { RANGES } from '../scene/mind-overlay';
import type { Creature } from '../state/creatures';
import { watch } from '../state/signal';
import type { Store } from '../state/store';
import { element, heading, panel, row } from './dom';
import { amountText, capitalized, idText } from './wording';

function states(npc: Creature, explanation: Explanation): HTMLElement[] {
  return [
    row('Emotion', EMOTIONS[npc.emotion].name),
    row('Behaviour', `${BEHAVIORS[npc.behavior].name}, ${explanation.behaviorTime.toFixed(0)}s`),
    row('Before that', BEHAVIORS[explanation.previousBehavior].name),
    row('Combat', COMBAT_STATES[npc.combat].name),
  ];
}

function plan(explanation: Explanation, store: Store): HTMLElement[] {
  const { rule, reason, target, ability, distance, slot, path } = explanation;
  const enemy = store.creatures.get(target);
  return [
    element('h3', '', `Plan: ${idText(explanation.plan)}${rule ? ` (rule ${rule})` : ''}`),
    element('p', 'reason', capitalized(reason)),
    ...(enemy ? [row('Target', `${enemy.name}, ${distance.toFixed(1)} away`)] : []),
    ...(ability ? [row('Ability', store.definitions.get().ability(ability).name)] : []),
    row('Slot', slot ? `${slot.x.toFixed(1)}, ${slot.y.toFixed(1)}` : 'none'),
    row('Path', path.length > 0 ? `${path.length} to go` : 'none'),
  ];
}

function ranges(explanation: Explanation): HTMLElement[] {
  const rows = RANGES.filter(({ key }) => explanation[key] > 0).map(({ key, name, color }) => {
    const node = row(`○ ${name}`, explanation[key].toFixed(1));
    node.style.color = color;
    return node;
  });
  return [element('h3', '', 'Ranges'), ...rows];
}

function threatList(threats: Threat[]): HTMLElement[] {
  const rows = threats.map(({ name, amount }) => row(name, amountText(amount)));
  return rows.length > 0 ? [element('h3', '', 'Threat'), ...rows] : [];
}

export function mind(
  store: Store,
  hint = 'Right-click an NPC, or press Tab, to see why it does what it does.',
): HTMLElement {
  const body = element('div');
  const node = panel(
    'Mind',
    'mind window glass',
    heading('Mind', () => store.isExplaining.set(false)),
    body,
  );
  watch([store.isExplaining, store.selection, store.target], () => {
    const { explanation, threats, entity } = store.selection.get();
    const npc = store.creatures.get(entity);
    node.hidden = !store.isExplaining.get();
    if (!node.hidden && npc && explanation) {
      body.replaceChildren(
        ...states(npc, explanation),
        ...plan(explanation, store),
        ...threatList(threats),
        ...ranges(explanation),
      );
    } else {
      body.replaceChildren(element('p', 'lore', hint));
    }
  });
  return node;
}
