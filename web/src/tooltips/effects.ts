/* Tooltip text for effects and auras. A new effect type needs one row in EFFECTS. */
import type { EffectInfo, TriggerInfo } from '#proto/catalog_pb';
import { capitalized, idText, numberText, signed } from '../panels/wording';
import type { Definitions } from '../state/catalog';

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

export function conditionText(condition: string): string {
  return condition.replaceAll('_', ' ');
}

function words(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(' ');
}

/* "12", "(40% of power)" or "(12 + 40% of power)". */
function amount(effect: EffectInfo): string {
  const base = numberText(effect.amount);
  const scaled = `${percent(effect.scaling)} of ${idText(effect.attribute)}`;
  return !effect.scaling ? base : effect.amount ? `(${base} + ${scaled})` : `(${scaled})`;
}

function damage(effect: EffectInfo): string {
  return words(amount(effect), effect.school || effect.damageType, 'damage');
}

function tiles(distance: number): string {
  return `${numberText(distance)} ${distance === 1 ? 'tile' : 'tiles'}`;
}

function leap(verb: string, { distance }: EffectInfo): string {
  return distance > 0 ? `You ${verb} up to ${tiles(distance)}` : `You ${verb} to the target`;
}

function restore(pool: string): (effect: EffectInfo) => string {
  return (effect) => words('Restores', amount(effect), pool, effect.onSelf && 'to you');
}

function lasting(duration: number): string | false {
  return duration > 0 && `for ${seconds(duration)}`;
}

function dispel({ count, removes, onSelf }: EffectInfo): string {
  const kind = removes || (onSelf ? 'debuff' : '');
  const what = kind ? `${kind}s` : "an enemy's buffs or a friend's debuffs";
  return words('Dispels', what, onSelf && 'from you', count > 0 && `(at most ${count})`);
}

function stat(effect: EffectInfo): string {
  const flat = CHANCE_STATS.includes(effect.stat)
    ? `${signed(100 * effect.add)}%`
    : signed(effect.add);
  const changes = [effect.add ? flat : '', effect.percent ? `${signed(effect.percent)}%` : ''];
  return words(changes.filter(Boolean).join(' and '), idText(effect.stat));
}

function applyAura(effect: EffectInfo, context: Context): string {
  const { name, duration, maxStacks } = context.definitions.aura(effect.aura);
  const title = words(
    effect.onSelf ? 'You gain' : 'Applies',
    name,
    lasting(duration),
    maxStacks > 1 && `(stacks up to ${maxStacks})`,
  );
  const lines = auraLines(effect.aura, context);
  return lines.length > 0 ? `${title}: ${lines.join('. ')}` : title;
}

/* By the effect's `type` in content. */
export const EFFECTS: Partial<Record<string, (effect: EffectInfo, context: Context) => string>> = {
  damage: (effect) => words('Deals', damage(effect), effect.onSelf && 'to you'),
  heal: (effect) => words('Heals', effect.onSelf && 'you for', amount(effect)),
  restore_mp: restore('MP'),
  restore_ep: restore('EP'),
  aura: applyAura,
  dispel,
  taunt: () => 'Taunts',
  interrupt: () => 'Interrupts a cast',
  teleport: (effect) => leap('teleport', effect),
  dash: (effect) => leap('dash', effect),
  knockback: ({ distance }) => `Knocks back ${tiles(distance)}`,
  summon: (effect, { definitions }) =>
    words(
      'Summons',
      effect.count > 1 && `${effect.count} ×`,
      definitions.creature(effect).name,
      lasting(effect.duration),
    ),
  emotion: ({ emotion, duration, onSelf }) =>
    words('Makes', onSelf ? 'you' : 'the target', emotion, lasting(duration)),
  periodic_damage: (effect) => `Takes ${damage(effect)} every ${seconds(effect.period)}`,
  periodic_heal: (effect) => `Regains ${amount(effect)} HP every ${seconds(effect.period)}`,
  stat,
  speed_boost: ({ magnitude }) => `${percent(magnitude)} faster`,
  slow: ({ magnitude }) => `${percent(magnitude)} slower`,
  stun: () => 'Stunned',
  root: () => 'Cannot move',
  absorb: (effect) => `Absorbs ${amount(effect)} damage`,
};

/* A newer server may send a type that this page does not know. It is then just named. */
export function effectText(effect: EffectInfo, context: Context): string {
  return EFFECTS[effect.type]?.(effect, context) ?? capitalized(idText(effect.type));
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
};

function triggerText(trigger: TriggerInfo, context: Context): string {
  const { on, target, chance, cooldown, condition, effects } = trigger;
  const terms = [
    TRIGGERS[on]?.(trigger) ?? `On ${idText(on)}`,
    chance < 1 && `${percent(chance)} of the time`,
    cooldown > 0 && `at most every ${seconds(cooldown)}`,
    condition && `if ${conditionText(condition)}`,
    target === 'other' && 'to the other creature',
    target === 'credited' && 'to whoever has the kill',
  ];
  const outcome = effects.map((effect) => effectText(effect, context));
  return `${terms.filter(Boolean).join(', ')}: ${outcome.join('. ')}`;
}

/* What an aura does to its bearer. */
export function auraLines(number: number, { definitions, within }: Context): string[] {
  if (within.includes(number)) {
    return [];
  }
  const { effects, triggers } = definitions.aura(number);
  const context = { definitions, within: [...within, number] };
  /* Only the outermost two list their triggers, or chains of auras would fill the screen. */
  const shownTriggers = within.length < 2 ? triggers : [];
  return [
    ...effects.map((effect) => effectText(effect, context)),
    ...shownTriggers.map((trigger) => triggerText(trigger, context)),
  ];
}
