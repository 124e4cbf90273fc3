/* The icon and the colour that stand for a definition, with fallbacks for content that names none. */
import type { AbilityInfo, AuraInfo, CreatureInfo, ItemInfo } from '#proto/catalog_pb';
import { EntityFlag } from '#proto/snapshot_pb';
import { type Creature, has } from './state/creatures';
import type { Store } from './state/store';

export interface Emblem {
  icon: string;
  fallback: string;
  color: string;
}

/* If content names no colour, one is derived from a hash of the id. */
export function emblemOf(info: CreatureInfo, fallback: string): Emblem {
  const hue = info.id
    .split('')
    .reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 210);
  const color = CSS.supports('color', info.color) ? info.color : `hsl(${hue} 42% 42%)`;
  return { icon: info.icon, fallback, color };
}

export function creatureEmblem(creature: Creature, store: Store): Emblem {
  const npcFallback =
    creature.hostile && !has(creature, EntityFlag.HAS_DIALOGUE) ? 'imp-laugh' : 'person';
  const fallback = has(creature, EntityFlag.PLAYER) ? 'swordman' : npcFallback;
  return emblemOf(store.definitions.get().creature(creature), fallback);
}

/* The first pattern that matches an ability's graphic, schools, damage or effect types wins. */
const ABILITY_STYLES: [RegExp, color: string, fallback: string][] = [
  [/fire|flame|burn/, '#ff8a3c', 'fire-spell-cast'],
  [/frost|\bice\b|cold|water/, '#6fcfff', 'magic-swirl'],
  [/holy|light\b/, '#ffe17d', 'sparkles'],
  [/lightning|storm/, '#b9c8ff', 'sparkles'],
  [/poison|nature|venom/, '#9ad94f', 'magic-swirl'],
  [/shadow|death|dark/, '#a673e8', 'death-skull'],
  [/magical|arcane/, '#d487ff', 'magic-swirl'],
  [/defence/, '#8fb4d9', 'checked-shield'],
  [/damage/, '#e8845f', 'broadsword'],
  [/heal|restore/, '#6fe39a', 'healing'],
];

export function abilityEmblem(ability: AbilityInfo): Emblem {
  const effects = ability.effects.flatMap(({ school, damageType, type }) => [
    school,
    damageType,
    type,
  ]);
  const words = [ability.graphic, ability.active > 0 ? 'defence' : '', ...effects].join(' ');
  const [, color, fallback] =
    ABILITY_STYLES.find(([pattern]) => pattern.test(words.toLowerCase())) ?? [];
  return { icon: ability.icon, fallback: fallback ?? 'aura', color: color ?? '#7fd0c8' };
}

export function auraEmblem(aura: AuraInfo): Emblem {
  return { icon: aura.icon, fallback: 'aura', color: aura.debuff ? '#e0524a' : '#58b878' };
}

export function itemEmblem(item: ItemInfo): Emblem {
  const fallback = item.usable ? 'health-potion' : item.slot ? 'checked-shield' : 'swap-bag';
  return {
    icon: item.icon,
    fallback,
    color: item.usable ? '#d0607a' : item.slot ? '#7f9fd0' : '#b59a62',
  };
}
