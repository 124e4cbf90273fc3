/* Numbers and events in English. */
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

export function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${numberText(value)}`;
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
