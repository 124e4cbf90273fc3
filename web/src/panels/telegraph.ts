/* Warns of a telegraphed attack on the player, and names the defences that stop it. */
import type { AbilityInfo } from '#proto/catalog_pb';
import type { Game } from '../game';
import { SLOT_KEYS } from '../input/slots';
import type { Creature } from '../state/creatures';
import type { Store } from '../state/store';
import { Bar } from './bar';
import { castOf, showCast } from './cast-bar';
import { type Child, element, panel, refiller } from './dom';
import { capitalized } from './wording';

interface Attack {
  attacker: Creature;
  ability: AbilityInfo;
}

/* Of those aimed at the player, the one that lands first. */
export function incomingAttack(store: Store): Attack | undefined {
  return store.creatures
    .all()
    .filter(({ cast, id }) => cast?.target === store.ownId && id !== store.ownId)
    .sort((a, b) => Number(a.cast?.endTick) - Number(b.cast?.endTick))
    .map((attacker) => ({
      attacker,
      ability: store.definitions.get().ability(attacker.cast?.ability ?? 0),
    }))
    .find(({ ability }) => ability.counteredBy.length > 0 || ability.telegraph !== '');
}

function warning({ attacker, ability }: Attack, { store, slots }: Game): Child[] {
  const answers = slots.get().flatMap((usable, index) => {
    const { name } = store.definitions.get().ability(usable.ability);
    const key = element('kbd', '', SLOT_KEYS[index]?.label ?? '');
    return ability.counteredBy.includes(usable.ability)
      ? [element('span', 'answer', key, name)]
      : [];
  });
  const advice = answers.length > 0 ? [element('p', '', 'At the last moment: ', ...answers)] : [];
  return [
    element('h3', '', `${capitalized(attacker.name)}: ${ability.telegraph || ability.name}`),
    ...advice,
  ];
}

export function telegraph(game: Game): HTMLElement {
  const text = element('div');
  const bar = new Bar('cast danger');
  const made = panel('Incoming attack', 'telegraph glass', text, bar.element);
  const refill = refiller(text);
  made.hidden = true;
  game.store.frames.listen(() => {
    const attack = incomingAttack(game.store);
    made.hidden = !attack;
    if (attack) {
      refill([attack.attacker.id, attack.ability], () => warning(attack, game));
      showCast(bar, castOf(attack.attacker, game.store));
    }
  });
  return made;
}
