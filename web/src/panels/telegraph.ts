/* Warns of a telegraphed attack on the player, and names the defences that stop it. */
import type { AbilityInfo } from '#proto/catalog_pb';
import type { Game } from '../game';
import { distance } from '../geometry';
import type { Creature } from '../state/creatures';
import type { Store } from '../state/store';
import { Bar } from './bar';
import { castOf, showCast } from './cast-bar';
import { type Child, element, panel, cachedRenderer } from './dom';
import { capitalized } from './wording';

interface Attack {
  attacker: Creature;
  ability: AbilityInfo;
}

/* How near an enemy's area attack must be cast to be worth a warning, in tiles. */
const AREA_WARNING_RANGE = 14;

function concernsPlayer({ attacker, ability }: Attack, store: Store): boolean {
  const self = store.self.get();
  const isTelegraphed = ability.counteredBy.length > 0 || ability.telegraph !== '';
  if (!self || !isTelegraphed || !attacker.hostile) {
    return false;
  }
  const isNear = distance(store.zone, self, attacker) < AREA_WARNING_RANGE;
  return attacker.cast?.target === self.id || (isNear && ability.area !== undefined);
}

/* Of those that may hit the player, the one that lands first. */
export function incomingAttack(store: Store): Attack | undefined {
  return store.creatures
    .all()
    .filter(({ cast }) => cast)
    .sort((a, b) => Number(a.cast?.endTick) - Number(b.cast?.endTick))
    .map((attacker) => ({
      attacker,
      ability: store.definitions.get().ability(attacker.cast?.ability ?? 0),
    }))
    .find((attack) => concernsPlayer(attack, store));
}

function warning({ attacker, ability }: Attack, { store, slots }: Game): Child[] {
  const answers = slots.get().flatMap((usable) => {
    const { name } = store.definitions.get().ability(usable.ability);
    const key = element('kbd', '', usable.key);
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
  const node = panel('Incoming attack', 'telegraph glass', text, bar.element);
  const render = cachedRenderer(text);
  node.hidden = true;
  game.store.frames.listen(() => {
    const attack = incomingAttack(game.store);
    node.hidden = !attack;
    if (attack) {
      render([attack.attacker.id, attack.ability], () => warning(attack, game));
      showCast(bar, castOf(attack.attacker, game.store));
    }
  });
  return node;
}
