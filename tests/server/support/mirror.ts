/* What a client knows of the world, kept as docs/protocol.md says. */
import type {
  Abilities,
  Aura,
  Cast,
  Dialogue,
  EntityEntry,
  EntityStateSync,
  Event,
  FilledTexts,
  FormulaValues,
  Items,
  LastingAreas,
  OpenDoors,
  OwnState,
  Pets,
  Progress,
  QuestMarks,
  Quests,
  ResourceState,
  Selection,
  Sheet,
  Trade,
  WorldSnapshot,
} from '#proto/snapshot_pb';

export interface Creature {
  entry: EntityEntry;
  x: number; // 64ths of a tile
  y: number;
  hp: number;
  resources?: ResourceState[];
  state?: EntityStateSync;
  cast?: Cast;
  auras: Aura[];
}

const OWN_PARTS = [
  'own',
  'abilities',
  'sheet',
  'pets',
  'dialogue',
  'selection',
  'areas',
  'formulas',
  'inventory',
  'bank',
  'trade',
  'progress',
  'quests',
  'questMarks',
  'openDoors',
  'texts',
] as const;

function idOf(bytes: Uint8Array): bigint {
  return Buffer.from(bytes).readBigUInt64LE();
}

export class Mirror {
  readonly slots = new Map<number, Creature>();
  readonly events: Event[] = [];
  tick = 0;
  lastInput = 0;
  queuedInputs = 0;
  own?: OwnState;
  abilities?: Abilities;
  sheet?: Sheet;
  pets?: Pets;
  dialogue?: Dialogue;
  selection?: Selection;
  areas?: LastingAreas;
  formulas?: FormulaValues;
  inventory?: Items;
  bank?: Items;
  trade?: Trade;
  progress?: Progress;
  quests?: Quests;
  questMarks?: QuestMarks;
  openDoors?: OpenDoors;
  texts?: FilledTexts;

  named(name: string): Creature | undefined {
    return [...this.slots.values()].find((creature) => creature.entry.name === name);
  }

  withId(entity: bigint): Creature {
    return this.known([...this.slots.values()].find((each) => each.entry.entity === entity));
  }

  apply(snapshot: WorldSnapshot): void {
    this.tick = Number(snapshot.tick);
    this.lastInput = snapshot.lastProcessedInput;
    this.queuedInputs = snapshot.queuedInputs;
    this.applyComings(snapshot);
    this.applyColumns(snapshot);
    for (const stats of snapshot.stats) {
      const creature = this.withId(idOf(stats.entityId));
      creature.hp = stats.hpCurrent;
      creature.resources = stats.resources;
    }
    for (const state of snapshot.states) {
      this.withId(idOf(state.entityId)).state = state;
    }
    for (const { entity, cast } of snapshot.statuses) {
      this.withId(entity).cast = cast;
    }
    for (const { entity, auras } of snapshot.auras) {
      this.withId(entity).auras = auras;
    }
    this.events.push(...snapshot.events);
    for (const part of OWN_PARTS) {
      Object.assign(this, { [part]: snapshot[part] ?? this[part] });
    }
  }

  private known(creature: Creature | undefined): Creature {
    if (creature === undefined) {
      throw new Error('the server spoke of a creature that is not in view');
    }
    return creature;
  }

  private applyComings(snapshot: WorldSnapshot): void {
    if (snapshot.reset) {
      this.slots.clear();
    }
    for (const slot of snapshot.leftSlots) {
      this.slots.delete(slot);
    }
    for (const entry of snapshot.entered) {
      this.slots.set(entry.slot, { entry, x: entry.x, y: entry.y, hp: 0, auras: [] });
    }
  }

  private applyColumns(snapshot: WorldSnapshot): void {
    let next = 0;
    for (let slot = 0; slot < snapshot.moved.length * 8; slot++) {
      if ((snapshot.moved[slot >> 3] ?? 0) & (1 << (slot & 7))) {
        const creature = this.known(this.slots.get(slot));
        creature.x += snapshot.movedX[next] ?? NaN;
        creature.y += snapshot.movedY[next++] ?? NaN;
      }
    }
    snapshot.healthSlots.forEach((slot, i) => {
      this.known(this.slots.get(slot)).hp = snapshot.health[i] ?? NaN;
    });
  }
}
