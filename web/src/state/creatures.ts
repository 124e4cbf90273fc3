/* The creatures in view, kept up to date from snapshots. */
import {
  type Aura,
  BehaviorState,
  type Cast,
  CombatState,
  EmotionalState,
  type EntityEntry,
  type EntityFlag,
  Posture,
  type ResourceState,
  type WorldSnapshot,
} from '#proto/snapshot_pb';
import { type ZoneBounds, wrapped } from '../geometry';

const STEPS_PER_TILE = 64;
const FACING_STEP = (2 * Math.PI) / 128;

export type EntityId = bigint;
export const NOBODY: EntityId = 0n;

export type Resource = Pick<ResourceState, 'resource' | 'current' | 'max'>;

/* Immutable: each update makes a new object, so that a Signal holding one sees the change. */
export interface Creature extends Readonly<
  Pick<
    EntityEntry,
    'slot' | 'name' | 'hostile' | 'mob' | 'characterClass' | 'radius' | 'size' | 'owner'
  >
> {
  readonly id: EntityId;
  readonly x: number /* tiles */;
  readonly y: number;
  readonly facing: number /* radians */;
  readonly hp: number;
  readonly hpMax: number;
  readonly mp: number;
  readonly mpMax: number;
  readonly ep: number;
  readonly epMax: number;
  readonly resources: readonly Resource[];
  readonly emotion: EmotionalState;
  readonly behavior: BehaviorState;
  readonly combat: CombatState;
  readonly disengageTick: number /* when disengaging ends */;
  readonly target: EntityId;
  readonly flags: number;
  readonly posture: Posture;
  readonly cast: Cast | undefined;
  readonly auras: readonly Aura[];
}

export function has(creature: Creature, flag: EntityFlag): boolean {
  return (creature.flags & flag) !== 0;
}

export function isDead(creature: Creature): boolean {
  return creature.combat === CombatState.COMBAT_DEAD;
}

/* Dead or unconscious, and so fit to be revived. */
export function isDown(creature: Creature): boolean {
  return isDead(creature) || creature.posture === Posture.UNCONSCIOUS;
}

export function isFighting(creature: Creature): boolean {
  return creature.combat !== CombatState.COMBAT_OUT && !isDead(creature);
}

function idFromBytes(bytes: Uint8Array): EntityId {
  return bytes.reduceRight((id, byte) => (id << 8n) | BigInt(byte), NOBODY);
}

function setBits(mask: Uint8Array): number[] {
  const bits = Array.from({ length: 8 * mask.length }, (_, bit) => bit);
  return bits.filter((bit) => (mask[bit >> 3] ?? 0) & (1 << (bit & 7)));
}

function halfBytes(bytes: Uint8Array): number[] {
  return [...bytes].flatMap((byte) => [byte & 15, byte >> 4]);
}

function fromEntry(entry: EntityEntry): Creature {
  const { slot, name, hostile, mob, characterClass, radius, size, owner } = entry;
  return {
    ...{ id: entry.entity, slot, name, hostile, mob, characterClass, radius, size, owner },
    ...{ x: entry.x / STEPS_PER_TILE, y: entry.y / STEPS_PER_TILE },
    ...{ hp: 0, hpMax: 0, mp: 0, mpMax: 0, ep: 0, epMax: 0 },
    facing: entry.facing * FACING_STEP,
    emotion: EmotionalState.EMOTIONAL_CALM,
    behavior: BehaviorState.BEHAVIOR_IDLE,
    combat: CombatState.COMBAT_OUT,
    disengageTick: 0,
    target: NOBODY,
    flags: 0,
    posture: Posture.STANDING,
    cast: undefined,
    auras: [],
    resources: [],
  };
}

export class Creatures {
  private readonly byId = new Map<EntityId, Creature>();
  private readonly bySlot = new Map<number, EntityId>();
  private readonly lastMoves = new Map<number, readonly [number, number]>(); /* by slot */

  get(id: EntityId): Creature | undefined {
    return this.byId.get(id);
  }

  all(): Creature[] {
    return [...this.byId.values()];
  }

  clear(): void {
    this.byId.clear();
    this.bySlot.clear();
  }

  apply(snapshot: WorldSnapshot, zone: ZoneBounds & { tickRate: number }): void {
    if (snapshot.reset) {
      this.clear();
    }
    for (const slot of snapshot.leftSlots) {
      this.byId.delete(this.bySlot.get(slot) ?? NOBODY);
      this.bySlot.delete(slot);
    }
    for (const entry of snapshot.entered) {
      this.byId.set(entry.entity, fromEntry(entry));
      this.bySlot.set(entry.slot, entry.entity);
    }
    this.applyColumns(snapshot, zone);
    this.applyDetails(snapshot, zone.tickRate);
  }

  private change(id: EntityId, update: Partial<Creature>): void {
    const creature = this.byId.get(id);
    if (creature) {
      this.byId.set(id, { ...creature, ...update });
    }
  }

  private changeSlot(slot: number, update: (creature: Creature) => Partial<Creature>): void {
    const creature = this.byId.get(this.bySlot.get(slot) ?? NOBODY);
    if (creature) {
      this.change(creature.id, update(creature));
    }
  }

  private move(slot: number, stepsX: number, stepsY: number, zone: ZoneBounds): void {
    this.lastMoves.set(slot, [stepsX, stepsY]);
    this.changeSlot(slot, ({ x, y }) => ({
      ...wrapped(zone, { x: x + stepsX / STEPS_PER_TILE, y: y + stepsY / STEPS_PER_TILE }),
      facing: Math.atan2(stepsY, stepsX),
    }));
  }

  private applyColumns(snapshot: WorldSnapshot, zone: ZoneBounds): void {
    setBits(snapshot.moved).forEach((slot, row) => {
      this.move(slot, snapshot.movedX[row] ?? 0, snapshot.movedY[row] ?? 0, zone);
    });
    halfBytes(snapshot.repeatedMoves).forEach((code, slot) => {
      if (code !== 0) {
        const [x, y] = this.lastMoves.get(slot) ?? [0, 0];
        this.move(slot, x + ((code - 1) % 3) - 1, y + Math.floor((code - 1) / 3) - 1, zone);
      }
    });
    snapshot.turnedSlots.forEach((slot, row) => {
      this.changeSlot(slot, () => ({ facing: (snapshot.turnedFacing[row] ?? 0) * FACING_STEP }));
    });
    snapshot.healthSlots.forEach((slot, row) => {
      this.changeSlot(slot, () => ({ hp: snapshot.health[row] ?? 0 }));
    });
  }

  private applyDetails(snapshot: WorldSnapshot, tickRate: number): void {
    const selected = snapshot.selection?.stats;
    for (const stats of selected ? [...snapshot.stats, selected] : snapshot.stats) {
      const { hpCurrent: hp, hpMax, mpCurrent: mp, mpMax, epCurrent: ep, epMax, resources } = stats;
      this.change(idFromBytes(stats.entityId), { hp, hpMax, mp, mpMax, ep, epMax, resources });
    }
    for (const state of snapshot.states) {
      this.change(idFromBytes(state.entityId), {
        emotion: state.emotionalState,
        behavior: state.behaviorState,
        combat: state.combatState,
        disengageTick: Number(snapshot.tick) + state.disengageTimer * tickRate,
        target: idFromBytes(state.targetId),
      });
    }
    for (const { entity, flags, posture, cast } of snapshot.statuses) {
      this.change(entity, { flags, posture, cast });
    }
    for (const { entity, auras } of snapshot.auras) {
      this.change(entity, { auras });
    }
  }
}
