/* Keeping the creatures in view from snapshots. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { CombatState, WorldSnapshotSchema } from '#proto/snapshot_pb';
import { Creatures } from '../../web/src/state/creatures';
import { Store } from '../../web/src/state/store';

const ZONE = { width: 10, height: 10, wrap: true, tickRate: 10 };
const WOLF = (7n << 32n) | 3n;
const WOLF_BYTES = Uint8Array.of(3, 0, 0, 0, 7, 0, 0, 0);

type Snapshot = MessageInitShape<typeof WorldSnapshotSchema>;

function after(...snapshots: Snapshot[]): Creatures {
  const creatures = new Creatures();
  const entered = [
    { slot: 0, entity: 1n, x: 64, y: 64 },
    { slot: 9, entity: WOLF, x: 608, y: 64 },
  ];
  for (const snapshot of [{ entered }, ...snapshots]) {
    creatures.apply(create(WorldSnapshotSchema, snapshot), ZONE);
  }
  return creatures;
}

test('a move goes to the slot of its bit, turns it, and wraps', () => {
  const creatures = after({ moved: Uint8Array.of(0, 2), movedX: [64], movedY: [64] });
  assert.deepEqual([creatures.get(WOLF)?.x, creatures.get(WOLF)?.y], [0.5, 2]);
  assert.equal(creatures.get(WOLF)?.facing, Math.PI / 4);
  assert.equal(creatures.get(1n)?.x, 1);
});

test('a repeated move differs from the last by its code, and becomes the last', () => {
  const repeat = (code: number) => ({ repeatedMoves: Uint8Array.of(0, 0, 0, 0, code << 4) });
  const first = { moved: Uint8Array.of(0, 2), movedX: [-8], movedY: [4] };
  const creatures = after(first, repeat(7), repeat(5));
  const wolf = creatures.get(WOLF);
  assert.deepEqual([wolf?.x, wolf?.y], [(608 - 8 - 9 - 9) / 64, (64 + 4 + 5 + 5) / 64]);
  assert.equal(wolf?.facing, Math.atan2(5, -9));
  assert.equal(creatures.get(1n)?.x, 1);
});

test('stats and states find a creature by the bytes of its id', () => {
  const state = {
    entityId: WOLF_BYTES,
    combatState: CombatState.COMBAT_DISENGAGING,
    disengageTimer: 5,
  };
  const stats = { entityId: WOLF_BYTES, hpCurrent: 80, hpMax: 100 };
  const wolf = after(
    { tick: 100n, stats: [stats], states: [state] },
    { healthSlots: [9], health: [70] },
  ).get(WOLF);
  assert.deepEqual([wolf?.hp, wolf?.hpMax, wolf?.disengageTick], [70, 100, 150]);
});

test('a slot can be freed and taken again in one snapshot', () => {
  const creatures = after({
    leftSlots: [9],
    entered: [{ slot: 9, entity: 5n }],
    healthSlots: [9],
    health: [3],
  });
  assert.equal(creatures.get(WOLF), undefined);
  assert.equal(creatures.get(5n)?.hp, 3);
});

test('a reset forgets everyone', () => {
  assert.deepEqual(after({ reset: true }).all(), []);
});

test('a subscriber hears of a pool at once, and then only of changes', () => {
  const { hp } = new Store();
  const heard: number[] = [];
  hp.subscribe(({ current }) => heard.push(current));
  [80, 80, 79].forEach((current) => hp.set({ current, max: 100 }));
  assert.deepEqual(heard, [0, 80, 79]);
});
