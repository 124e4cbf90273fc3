/* Numbers, effects and events in English. */
import { type AbilityInfo, type EffectInfo, Shape, Targeting } from '#proto/catalog_pb';
import { type Event, EventFlag, EventType } from '#proto/snapshot_pb';
import type { Definitions } from '../state/catalog';

export function numberText(value: number): string {
  return String(Math.round(value * 100) / 100);
}

/* Whole points, but for less than one. */
export function amountText(amount: number): string {
  return numberText(amount >= 1 ? Math.round(amount) : amount);
}

export function timeText(seconds: number): string {
  if (seconds >= 100) {
    return `${Math.ceil(seconds / 60)}m`;
  }
  return seconds >= 3 ? String(Math.ceil(seconds)) : seconds.toFixed(1);
}

export function idText(id: string): string {
  return id.replace(/[_-]/g, ' ');
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function missText({ value }: Event): string {
  return ['miss', 'immune', 'evading', 'unreachable'][Number(value)] ?? 'miss';
}

export function poolName({ value }: Event): string {
  return ['HP', 'MP', 'EP'][Number(value)] ?? '';
}

function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${numberText(value)}`;
}

function size({ amount, scaling, attribute }: EffectInfo): string {
  const scaled = scaling ? [`${numberText(100 * scaling)}% of ${idText(attribute)}`] : [];
  const parts = [...(amount || !scaling ? [numberText(amount)] : []), ...scaled];
  return parts.length > 1 ? `(${parts.join(' + ')})` : parts.join('');
}

function harm(effect: EffectInfo): string {
  const kind = effect.school || (effect.damageType === 'default' ? '' : effect.damageType);
  return [size(effect), kind, 'damage'].filter(Boolean).join(' ');
}

const EFFECTS: Partial<Record<string, (effect: EffectInfo, definitions: Definitions) => string>> = {
  damage: (effect) => `Deals ${harm(effect)}`,
  heal: (effect) => `Heals ${size(effect)}`,
  restore_mp: (effect) => `Restores ${size(effect)} MP`,
  restore_ep: (effect) => `Restores ${size(effect)} EP`,
  aura: (effect, definitions) => {
    const { name, duration, effects } = definitions.aura(effect.aura);
    const title = duration > 0 ? `${name} for ${numberText(duration)}s` : name;
    const lines = effects.map((inner) => effectText(inner, definitions));
    return capitalized(lines.length > 0 ? `${title}: ${lines.join('. ')}` : title);
  },
  dispel: () => 'Dispels',
  taunt: () => 'Taunts',
  interrupt: () => 'Interrupts a cast',
  teleport: () => 'Teleports',
  dash: () => 'Dashes',
  knockback: ({ distance }) => `Knocks back ${numberText(distance)} tiles`,
  summon: (effect, definitions) => `Summons ${definitions.creature(effect).name}`,
  emotion: () => 'Stirs an emotion',
  periodic_damage: (effect) => `${harm(effect)} every ${numberText(effect.period)}s`,
  periodic_heal: (effect) => `Heals ${size(effect)} every ${numberText(effect.period)}s`,
  stat: ({ add, percent, stat }) =>
    `${[add ? signed(add) : '', percent ? `${signed(percent)}%` : ''].filter(Boolean).join(' and ')} ${idText(stat)}`,
  speed_boost: ({ magnitude }) => `${numberText(100 * magnitude)}% faster`,
  slow: ({ magnitude }) => `${numberText(100 * magnitude)}% slower`,
  stun: () => 'Stunned',
  root: () => 'Cannot move',
  absorb: (effect) => `Absorbs ${size(effect)} damage`,
};

export function effectText(effect: EffectInfo, definitions: Definitions): string {
  return EFFECTS[effect.type]?.(effect, definitions) ?? capitalized(idText(effect.type));
}

const SHAPES = { [Shape.CIRCLE]: 'circle', [Shape.CONE]: 'cone', [Shape.LINE]: 'line' };

/* Its costs, range and times, each in a few words. */
export function abilityFacts(ability: AbilityInfo): string[] {
  const { area } = ability;
  const isAimed = ability.target !== Targeting.SELF;
  const facts: [number, string][] = [
    [ability.mpCost, '# MP'],
    [ability.epCost, '# EP'],
    [isAimed ? ability.range : 0, 'range #'],
    [Number(isAimed && ability.range === 0), 'melee'],
    [area ? area.length || area.radius : 0, `${SHAPES[area?.shape ?? Shape.CIRCLE]} of #`],
    [ability.castTime, '#s cast'],
    [ability.channelTime, '#s channel'],
    [ability.chargeTime, 'hold up to #s'],
    [ability.active, 'guards for #s'],
    [ability.cooldown, '#s cooldown'],
  ];
  return facts
    .filter(([value]) => value > 0)
    .map(([value, text]) => text.replace('#', numberText(value)));
}

/* The names in an event. A creature is "you", or its name. */
interface Names {
  source: string;
  target: string;
  cause: string /* the ability or the aura */;
  aura: string;
  item: string;
}

function possessive(name: string): string {
  return name === 'you' ? 'your' : `${name}'s`;
}

/* "you die", "the wolf dies". */
function does(name: string, verb: string): string {
  return name === 'you' ? `you ${verb}` : `${name} ${verb}s`;
}

function blow({ source, cause }: Names): string {
  return source && cause ? `${possessive(source)} ${cause}` : cause || 'something';
}

const EVENTS: Partial<Record<EventType, (names: Names, event: Event) => string>> = {
  [EventType.DAMAGE]: (names, { amount, absorbed, flags }) =>
    `${blow(names)} ${flags & EventFlag.CRITICAL ? 'crits' : 'hits'} ${names.target} for ${amountText(amount)}` +
    (absorbed > 0 ? ` (${amountText(absorbed)} absorbed)` : ''),
  [EventType.HEAL]: (names, { amount }) =>
    `${blow(names)} heals ${names.target} for ${amountText(amount)}`,
  [EventType.RESTORE]: ({ target }, event) =>
    `${does(target, 'regain')} ${amountText(event.amount)} ${poolName(event)}`,
  [EventType.MISS]: (names, event) =>
    `${blow(names)} misses ${names.target}${event.value ? ` (${missText(event)})` : ''}`,
  [EventType.COUNTER]: (names) => `${does(names.target, 'counter')} ${blow(names)}`,
  [EventType.INTERRUPT]: ({ target, cause }) => `${possessive(target)} ${cause} is interrupted`,
  [EventType.AURA]: ({ target, aura }) => `${does(target, 'gain')} ${aura}`,
  [EventType.AURA_END]: ({ target, aura }) => `${aura} fades from ${target}`,
  [EventType.TAUNT]: ({ source, target }) => `${does(source, 'taunt')} ${target}`,
  [EventType.EVADE]: ({ target }) => `${does(target, 'give')} up the chase`,
  [EventType.DEATH]: ({ target }) => does(target, 'die'),
  [EventType.KNOCKOUT]: ({ target }) => `${does(target, 'fall')} unconscious`,
  [EventType.WAKE]: ({ target }) => `${does(target, 'come')} round`,
  [EventType.RESPAWN]: ({ target }) => `${does(target, 'live')} again`,
  [EventType.ITEM]: ({ item }, { value }) =>
    value > 0 ? `you get ${value} × ${item}` : `you lose ${-value} × ${item}`,
  [EventType.STAT]: (_, { text, amount }) => `${signed(amount)} ${idText(text)}`,
  [EventType.LEARN]: ({ cause }, { value }) => `you ${value ? 'learn' : 'forget'} ${cause}`,
};

/* A sentence for the combat log; undefined for an event that needs none. */
export function eventText(
  event: Event,
  definitions: Definitions,
  nameOf: (entity: bigint) => string,
): string | undefined {
  const { name: aura, duration, debuff } = definitions.aura(event.aura);
  /* An aura such as equipment's is applied anew in every zone. */
  const isLasting = event.type === EventType.AURA && duration === 0 && !debuff;
  if (isLasting || (event.type === EventType.HEAL && event.amount === 0)) {
    return undefined;
  }
  const names = {
    source: event.source ? nameOf(event.source) : '',
    target: nameOf(event.target),
    cause: definitions.ability(event.ability).name || aura,
    aura,
    item: definitions.item(event.item).name,
  };
  const sentence = EVENTS[event.type]?.(names, event);
  return sentence && `${capitalized(sentence)}.`;
}
