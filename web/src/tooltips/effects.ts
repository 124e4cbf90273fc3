/* Tooltip text for effects and auras. A new effect type needs one row in EFFECTS. */
import type { AuraInfo, EffectInfo, TriggerInfo } from '#proto/catalog_pb';
import { capitalized, idText, numberText, signed } from '../panels/wording';
import type { Definitions } from '../state/catalog';
import {
  conditionText,
  isExactly,
  isNegative,
  negated,
  type Quantity,
  quantityOf,
  quantityText,
} from './quantity';

export interface Context {
  definitions: Definitions;
  /* The auras being described around this effect. A trigger can apply its own aura again. */
  within: number[];
}

/* Stats whose values are probabilities, and so read best as percentages. */
const CHANCE_STATS = ['accuracy', 'crit_chance'];

export function percent(fraction: number): string {
  return `${numberText(100 * fraction)}%`;
}

export function seconds(time: number): string {
  return `${numberText(time)}s`;
}

/* How many whole periods fit in a duration. Both arrive as 32-bit floats, hence the margin. */
export function pulseCount(duration: number, period: number): number {
  return Math.floor(duration / period + 1e-4);
}

function words(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(' ');
}

/* The keys of an effect that may be formulas. */
type Key = 'amount' | 'count' | 'distance' | 'duration' | 'magnitude' | 'add' | 'percent';
type Wording = (effect: EffectInfo, context: Context) => string;

function read(effect: EffectInfo, key: Key, { definitions }: Context): Quantity {
  return quantityOf(effect, key, effect[key], definitions);
}

/* "12", "24 to 34", "(40% of power)" or "(12 + 40% of power)". */
function amount(effect: EffectInfo, context: Context): string {
  const base = read(effect, 'amount', context);
  const scaled = `${percent(effect.scaling)} of ${idText(effect.attribute)}`;
  if (!effect.scaling) {
    return quantityText(base);
  }
  return isExactly(base, 0) ? `(${scaled})` : `(${quantityText(base)} + ${scaled})`;
}

function damage(effect: EffectInfo, context: Context): string {
  return words(amount(effect, context), effect.school || effect.damageType, 'damage');
}

/* False for no distance. */
function tiles(effect: EffectInfo, context: Context): string | false {
  const distance = read(effect, 'distance', context);
  return (
    !isExactly(distance, 0) && quantityText(distance, isExactly(distance, 1) ? ' tile' : ' tiles')
  );
}

/* False for no count. */
function count(effect: EffectInfo, context: Context): string | false {
  const number = read(effect, 'count', context);
  return !isExactly(number, 0) && quantityText(number);
}

function leap(verb: string): Wording {
  return (effect, context) => {
    const distance = tiles(effect, context);
    return distance ? `You ${verb} up to ${distance}` : `You ${verb} to the target`;
  };
}

function restore(effect: EffectInfo, context: Context, pool: string): string {
  const change = read(effect, 'amount', context);
  return isNegative(change) && !effect.scaling
    ? words('Drains', quantityText(negated(change)), pool, effect.onSelf && 'from you')
    : words('Restores', amount(effect, context), pool, effect.onSelf && 'to you');
}

function threat(effect: EffectInfo, context: Context): string {
  const change = read(effect, 'amount', context);
  return isNegative(change) && !effect.scaling
    ? `Lowers threat by ${quantityText(negated(change))}`
    : `Raises threat by ${amount(effect, context)}`;
}

function lasting(duration: Quantity): string | false {
  return !isExactly(duration, 0) && `for ${quantityText(duration, 's')}`;
}

function anyOf(names: string[]): string {
  return names.map(idText).join(' or ');
}

function dispel(effect: EffectInfo, context: Context): string {
  const kind = effect.removes || (effect.onSelf ? 'debuff' : '');
  const what = kind ? `${kind}s` : "an enemy's buffs or a friend's debuffs";
  const most = count(effect, context);
  return words('Dispels', what, effect.onSelf && 'from you', most && `(at most ${most})`);
}

function removeAura(effect: EffectInfo, context: Context): string {
  const { name } = context.definitions.aura(effect.aura);
  const what = [name, effect.tags.length > 0 && `${anyOf(effect.tags)} effects`];
  const stacks = count(effect, context);
  return words(
    'Removes',
    stacks && `${stacks} ${stacks === '1' ? 'stack' : 'stacks'} of`,
    what.filter(Boolean).join(' or '),
    effect.onSelf && 'from you',
  );
}

function withSign(change: Quantity, unit: string, scale = 1): string | false {
  const sign = 'low' in change && change.low < 0 ? '' : '+';
  return !isExactly(change, 0) && `${sign}${quantityText(change, unit, scale)}`;
}

/* "+4 strength" or "-5% crit chance". */
export function bonusText(stat: string, add: number): string {
  const change = CHANCE_STATS.includes(stat) ? `${signed(100 * add)}%` : signed(add);
  return `${change} ${idText(stat)}`;
}

function stat(effect: EffectInfo, context: Context): string {
  const add = read(effect, 'add', context);
  const changes = [
    CHANCE_STATS.includes(effect.stat) ? withSign(add, '%', 100) : withSign(add, ''),
    withSign(read(effect, 'percent', context), '%'),
  ];
  return words(changes.filter(Boolean).join(' and '), idText(effect.stat));
}

function speed(word: string): Wording {
  return (effect, context) =>
    `${quantityText(read(effect, 'magnitude', context), '%', 100)} ${word}`;
}

function immune({ tags, schools }: EffectInfo): string {
  const harms = [
    schools.length > 0 && `${anyOf(schools)} damage`,
    tags.length > 0 && `${anyOf(tags)} effects`,
  ];
  return `Immune to ${harms.filter(Boolean).join(' and ') || 'all harm'}`;
}

function applyAura(effect: EffectInfo, context: Context): string {
  const aura = context.definitions.aura(effect.aura);
  const title = words(
    effect.onSelf ? 'You gain' : 'Applies',
    aura.name,
    lasting(quantityOf(aura, 'duration', aura.duration, context.definitions)),
    aura.maxStacks > 1 && `(stacks up to ${aura.maxStacks})`,
  );
  const lines = auraLines(effect.aura, context);
  return lines.length > 0 ? `${title}: ${lines.join('. ')}` : title;
}

function summon(effect: EffectInfo, context: Context): string {
  const many = count(effect, context);
  const { name } = context.definitions.creature(effect);
  return words(
    'Summons',
    many && many !== '1' && `${many} ×`,
    name,
    lasting(read(effect, 'duration', context)),
  );
}

/* By the effect's `type` in content. */
export const EFFECTS: Partial<Record<string, Wording>> = {
  damage: (effect, context) => words('Deals', damage(effect, context), effect.onSelf && 'to you'),
  heal: (effect, context) => words('Heals', effect.onSelf && 'you for', amount(effect, context)),
  restore: (effect, context) => restore(effect, context, context.definitions.poolName(effect.pool)),
  restore_mp: (effect, context) => restore(effect, context, 'MP'),
  restore_ep: (effect, context) => restore(effect, context, 'EP'),
  revive: (effect, context) => `Revives with ${amount(effect, context)} HP`,
  aura: applyAura,
  dispel,
  remove_aura: removeAura,
  taunt: () => 'Taunts',
  threat,
  interrupt: () => 'Interrupts a cast',
  teleport: leap('teleport'),
  dash: leap('dash'),
  knockback: (effect, context) => words('Knocks back', tiles(effect, context)),
  pull: (effect, context) => {
    const distance = tiles(effect, context);
    return words('Pulls in', distance && `by up to ${distance}`);
  },
  summon,
  emotion: (effect, context) =>
    words(
      'Makes',
      effect.onSelf ? 'you' : 'the target',
      effect.emotion,
      lasting(read(effect, 'duration', context)),
    ),
  periodic_damage: (effect, context) =>
    `Takes ${damage(effect, context)} every ${seconds(effect.period)}`,
  periodic_heal: (effect, context) =>
    `Regains ${amount(effect, context)} HP every ${seconds(effect.period)}`,
  stat,
  speed_boost: speed('faster'),
  slow: speed('slower'),
  stun: () => 'Stunned',
  root: () => 'Cannot move',
  flee: () => 'Runs in fear',
  block: ({ tags }) => `Cannot use ${anyOf(tags)} abilities`,
  absorb: (effect, context) => `Absorbs ${amount(effect, context)} damage`,
  immune,
  hidden: (effect, context) => {
    const distance = tiles(effect, context);
    return words('Hidden from enemies', distance && `beyond ${distance}`);
  },
};

function chanceText(chance: Quantity): string | false {
  return !isExactly(chance, 1) && `${quantityText(chance, '%', 100)} of the time`;
}

/* A newer server may send a type that this page does not know. It is then just named. */
export function effectText(effect: EffectInfo, context: Context): string {
  const text = EFFECTS[effect.type]?.(effect, context) ?? capitalized(idText(effect.type));
  const terms = [
    chanceText(quantityOf(effect, 'chance', 1 - effect.failureChance, context.definitions)),
    effect.condition && `if ${conditionText(effect.condition)}`,
  ].filter(Boolean);
  return terms.length > 0 ? `${text} (${terms.join(', ')})` : text;
}

const TRIGGERS: Partial<Record<string, (trigger: TriggerInfo) => string>> = {
  aggro: () => 'On entering a fight',
  hit: () => 'On dealing damage',
  damaged: () => 'On taking damage',
  health_below: ({ threshold }) => `On falling under ${percent(threshold)} HP`,
  timer: ({ interval }) => `Every ${seconds(interval)}`,
  kill: () => 'On a kill',
  death: () => 'On death',
  evade: () => 'On giving up a chase',
  cast: () => 'On using an ability',
  healed: () => 'On being healed',
  missed: () => 'On missing',
  avoided: () => 'On avoiding a blow',
  respawn: () => 'On coming back to life',
  enter: () => 'On entering a zone',
};

function triggerText(trigger: TriggerInfo, context: Context): string {
  const { on, target, chance, cooldown, condition, effects } = trigger;
  const terms = [
    TRIGGERS[on]?.(trigger) ?? `On ${idText(on)}`,
    chanceText(quantityOf(trigger, 'chance', chance, context.definitions)),
    cooldown > 0 && `at most every ${seconds(cooldown)}`,
    condition && `if ${conditionText(condition)}`,
    target === 'other' && 'to the other creature',
    target === 'credited' && 'to whoever has the kill',
  ];
  const outcome = effects.map((effect) => effectText(effect, context));
  return `${terms.filter(Boolean).join(', ')}: ${outcome.join('. ')}`;
}

const ENDINGS: Partial<Record<string, string>> = {
  damaged: 'taking damage',
  hit: 'dealing damage',
  cast: 'using an ability',
  move: 'moving',
  combat: 'entering combat',
};

function endingLines({ endsOn, charges, lastsWhile, keepsThroughDeath }: AuraInfo): string[] {
  return [
    endsOn.length > 0 && `Ends on ${anyOf(endsOn.map((cause) => ENDINGS[cause] ?? cause))}`,
    charges > 0 && `Ends after ${charges} ${charges === 1 ? 'use' : 'uses'}`,
    lastsWhile && `Lasts while ${conditionText(lastsWhile)}`,
    keepsThroughDeath && 'Lasts through death',
  ].filter((line): line is string => Boolean(line));
}

/* What an aura does to its bearer. */
export function auraLines(number: number, { definitions, within }: Context): string[] {
  if (within.includes(number)) {
    return [];
  }
  const aura = definitions.aura(number);
  const { effects, triggers } = aura;
  const context = { definitions, within: [...within, number] };
  /* Only the outermost two list their triggers, or chains of auras would fill the screen. */
  const shownTriggers = within.length < 2 ? triggers : [];
  return [
    ...effects.map((effect) => effectText(effect, context)),
    ...shownTriggers.map((trigger) => triggerText(trigger, context)),
    ...endingLines(aura),
  ];
}
