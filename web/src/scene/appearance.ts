/* The tables that map a creature's states to its icon, tint, pose and indicators. */
import type { Sprite, Zone } from '#proto/catalog_pb';
import { BehaviorState, CombatState, EmotionalState, EntityFlag } from '#proto/snapshot_pb';
import { type Creature, has, isFighting } from '../state/creatures';
import type { Store } from '../state/store';

/* Offsets from a token's rest pose. Lengths are fractions of its diameter; `turn` is radians. */
export interface Pose {
  x?: number;
  lift?: number;
  turn?: number;
  width?: number;
  height?: number;
}

export interface EmotionStyle {
  name: string;
  icon: string;
  tint: [number, number, number];
  isWideEyed?: boolean;
  pose: (seconds: number) => Pose;
}

const { sin, cos, abs } = Math;

export const EMOTIONS: Record<EmotionalState, EmotionStyle> = {
  [EmotionalState.EMOTIONAL_CALM]: { name: 'calm', icon: '', tint: [1, 1, 1], pose: () => ({}) },
  [EmotionalState.EMOTIONAL_ALERT]: {
    name: 'alert',
    icon: '!',
    tint: [1, 1, 1],
    isWideEyed: true,
    pose: () => ({ height: 0.06 }),
  },
  [EmotionalState.EMOTIONAL_ANGRY]: {
    name: 'angry',
    icon: '!!',
    tint: [1, 0.7, 0.7],
    pose: (t) => ({ width: 0.05 + 0.05 * sin(9 * t), height: 0.05 + 0.05 * sin(9 * t) }),
  },
  [EmotionalState.EMOTIONAL_AFRAID]: {
    name: 'afraid',
    icon: '...',
    tint: [0.8, 0.8, 1],
    pose: (t) => ({ x: 0.045 * sin(55 * t) }),
  },
  [EmotionalState.EMOTIONAL_HAPPY]: {
    name: 'happy',
    icon: '<3',
    tint: [1, 1, 0.8],
    pose: (t) => ({ lift: 0.16 * abs(sin(5 * t)) }),
  },
  [EmotionalState.EMOTIONAL_SAD]: {
    name: 'sad',
    icon: ":'(",
    tint: [0.7, 0.7, 0.8],
    pose: (t) => ({ height: -0.14, lift: -0.07, turn: 0.28 + 0.04 * sin(t) }),
  },
  [EmotionalState.EMOTIONAL_CONFUSED]: {
    name: 'confused',
    icon: '?',
    tint: [0.9, 0.8, 1],
    pose: (t) => ({ x: 0.07 * cos(5 * t), lift: 0.07 * sin(5 * t), turn: 0.45 * sin(2.5 * t) }),
  },
};

export type Animation = 'idle' | 'walk' | 'run' | 'interact' | 'attack';

export const ANIMATIONS: Record<Animation, (seconds: number) => Pose> = {
  idle: (t) => ({ height: 0.018 * sin(2.2 * t) }),
  walk: (t) => ({ lift: 0.07 * abs(sin(8 * t)), turn: 0.07 * sin(8 * t) }),
  run: (t) => ({ lift: 0.13 * abs(sin(12 * t)), turn: 0.13 * sin(12 * t) }),
  interact: (t) => ({ turn: 0.1 * sin(3 * t), height: 0.03 * sin(9 * t) }),
  attack: (t) => ({ x: 0.035 * sin(7 * t), lift: 0.025 * abs(cos(7 * t)), width: 0.03 }),
};

export const BEHAVIORS: Record<BehaviorState, { name: string; animation: Animation }> = {
  [BehaviorState.BEHAVIOR_IDLE]: { name: 'idle', animation: 'idle' },
  [BehaviorState.BEHAVIOR_GUARD]: { name: 'guard', animation: 'idle' },
  [BehaviorState.BEHAVIOR_WORKING]: { name: 'working', animation: 'idle' },
  [BehaviorState.BEHAVIOR_PATROL]: { name: 'patrol', animation: 'walk' },
  [BehaviorState.BEHAVIOR_WANDER]: { name: 'wander', animation: 'walk' },
  [BehaviorState.BEHAVIOR_RETURN]: { name: 'return', animation: 'walk' },
  [BehaviorState.BEHAVIOR_FOLLOW]: { name: 'follow', animation: 'walk' },
  [BehaviorState.BEHAVIOR_CHASE]: { name: 'chase', animation: 'run' },
  [BehaviorState.BEHAVIOR_FLEE]: { name: 'flee', animation: 'run' },
  [BehaviorState.BEHAVIOR_INTERACT]: { name: 'interact', animation: 'interact' },
  [BehaviorState.BEHAVIOR_ATTACK]: { name: 'attack', animation: 'attack' },
};

/* Actual movement overrides the behaviour's animation, so nobody walks on the spot or slides. */
export function animationOf(
  behavior: BehaviorState,
  isMoving: boolean,
  isSprinting: boolean,
): Animation {
  const { animation } = BEHAVIORS[behavior];
  if (isMoving) {
    return isSprinting || animation === 'run' ? 'run' : 'walk';
  }
  return animation === 'walk' || animation === 'run' ? 'idle' : animation;
}

export const COMBAT_STATES: Record<CombatState, { name: string; shown: string; music: boolean }> = {
  [CombatState.COMBAT_OUT]: { name: 'out of combat', shown: '', music: false },
  [CombatState.COMBAT_ENGAGING]: { name: 'engaging', shown: '[!]', music: true },
  [CombatState.COMBAT_IN]: { name: 'in combat', shown: '[COMBAT]', music: true },
  [CombatState.COMBAT_DISENGAGING]: { name: 'disengaging', shown: '[...]', music: false },
  [CombatState.COMBAT_DEAD]: { name: 'dead', shown: '[DEAD]', music: false },
};

export function combatIndicator(creature: Creature, store: Store): string {
  const { shown } = COMBAT_STATES[creature.combat];
  const isTimed = creature.combat === CombatState.COMBAT_DISENGAGING;
  return isTimed ? `${shown} ${store.secondsUntil(creature.disengageTick).toFixed(1)}s` : shown;
}

const STATES: [EntityFlag, string][] = [
  [EntityFlag.HIDDEN, 'hidden'],
  [EntityFlag.FEARED, 'feared'],
  [EntityFlag.PROTECTED, 'protected'],
];

export function statesOf(creature: Creature): string[] {
  return STATES.filter(([flag]) => has(creature, flag)).map(([, name]) => name);
}

export type Relation = 'self' | 'friend' | 'neutral' | 'enemy';

export const RELATION_COLORS: Record<Relation, string> = {
  self: '#ffe29a',
  friend: '#7cc4ff',
  neutral: '#a9e59a',
  enemy: '#ff7a6b',
};

/* What an NPC has for the player: a quest to start, or the reward of one that is ready. */
export function questMarkOf({ id }: Creature, store: Store): 'offer' | 'reward' | undefined {
  const { offers, rewards } = store.questMarks.get();
  return rewards.includes(id) ? 'reward' : offers.includes(id) ? 'offer' : undefined;
}

export function relationOf(creature: Creature, store: Store): Relation {
  if (creature.id === store.ownId) {
    return 'self';
  }
  const isTalker = store.canTalkTo(creature) && !isFighting(creature);
  if (creature.hostile && !isTalker) {
    return 'enemy';
  }
  return has(creature, EntityFlag.PLAYER) || creature.owner === store.ownId ? 'friend' : 'neutral';
}

/* The token's diameter in tiles: a little larger than the body, to be easy to see and click. */
export function diameterOf(creature: Creature, zone: Zone): number {
  return zone.tileMovement
    ? 0.98 * Math.max(1, creature.size)
    : Math.max(0.7, 2.3 * creature.radius);
}

/* Of the diameter: how far below a creature's position its shadow and a sprite's feet are. */
export const FOOT_DROP = 0.2;
/* Without art in the zone to match, a sprite's frame is this many diameters high. */
const DEFAULT_SPRITE_HEIGHT = 1.6;

/* A creature's sprite sheet, if it has one with an image, and the tiles to one of its pixels. */
export function spriteOf(
  creature: Creature,
  store: Store,
): { sheet: Sprite; scale: number } | undefined {
  const definitions = store.definitions.get();
  const { sprite, spriteHeight } = definitions.creature(creature);
  const sheet = definitions.catalog.sprites[sprite - 1];
  const terrain = store.terrain.get();
  if (!sheet?.imageUrl) {
    return undefined;
  }
  if (terrain?.art && !spriteHeight) {
    return { sheet, scale: terrain.projection.tileWidth / terrain.art.tileWidth };
  }
  const height = spriteHeight || DEFAULT_SPRITE_HEIGHT * diameterOf(creature, store.zone);
  return { sheet, scale: height / sheet.height };
}

/* How far up the screen its token or sprite reaches from its position, in tiles. */
export function topOf(creature: Creature, store: Store): number {
  const diameter = diameterOf(creature, store.zone);
  const sprite = spriteOf(creature, store);
  const frame = sprite?.sheet.animations[0]?.frames[0];
  return sprite && frame
    ? 0.06 - frame.offsetY * sprite.scale - FOOT_DROP * diameter
    : 0.56 * diameter;
}
