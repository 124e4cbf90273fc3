/* Which orders the player's keys and clicks give. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { CatalogSchema, Targeting, type Zone, ZoneSchema } from '#proto/catalog_pb';
import { CombatState, EventType, OrderType, WorldSnapshotSchema } from '#proto/snapshot_pb';
import { Actions } from '../../web/src/input/actions';
import type { Session } from '../../web/src/net/session';
import type { Predictor, OrderInit } from '../../web/src/predict/predictor';
import { Definitions } from '../../web/src/state/catalog';
import { Store } from '../../web/src/state/store';
import { Terrain } from '../../web/src/terrain/terrain';

const [ME, RAT, WOLF] = [1n, 2n, 3n];
const [STRIKE, HEX] = [1, 2];

function bytesOf(id: bigint): Uint8Array {
  return new Uint8Array(BigUint64Array.of(id).buffer);
}

/* The rat is a tile from the player, and the wolf as far as is asked. */
function fight(wolfDistance: number, wolfsTarget: bigint) {
  const store = new Store();
  const orders: OrderInit[] = [];
  const predictor = {
    order: (order: OrderInit) => orders.push(order),
    core: { hasSight: () => true },
  };
  const selections: bigint[] = [];
  const session = {
    send: ({ value }: { value: { entity: bigint } }) => selections.push(value.entity),
  };
  const actions = new Actions(
    store,
    predictor as unknown as Predictor,
    session as unknown as Session,
  );
  const hear = (update: MessageInitShape<typeof WorldSnapshotSchema>) =>
    store.applySnapshot(create(WorldSnapshotSchema, update));
  const abilities = [{ target: Targeting.ENEMY }, { target: Targeting.ENEMY }];
  const zone = create(ZoneSchema, { width: 20, height: 1, tickRate: 10, ownEntity: ME });
  store.definitions.set(new Definitions(create(CatalogSchema, { abilities })));
  store.enterZone(new Terrain(zone, new Uint8Array(20), []));
  hear({
    entered: [
      { slot: 0, entity: ME },
      { slot: 1, entity: RAT, x: 64, hostile: true },
      { slot: 2, entity: WOLF, x: 64 * wolfDistance, hostile: true },
    ],
    states: [{ entityId: bytesOf(WOLF), targetId: bytesOf(wolfsTarget) }],
    abilities: { attack: STRIKE },
  });
  const killRat = () =>
    hear({
      states: [{ entityId: bytesOf(RAT), combatState: CombatState.COMBAT_DEAD }],
      events: [{ type: EventType.DEATH, target: RAT }],
    });
  const given = () => orders.map(({ type = 0, target }) => [OrderType[type], target]);
  return { store, selections, actions, killRat, given, selected: () => store.target.get()?.id };
}

test('the target is kept and selected again if the same world is sent again, and only then', () => {
  const { store, selections, actions, selected } = fight(9, 0n);
  const sendZone = (changes: Partial<Zone>) =>
    store.enterZone(new Terrain({ ...store.zone, ...changes }, new Uint8Array(20), []));
  store.stage.set('playing');
  actions.use({ ability: STRIKE, item: 0 });
  sendZone({ tick: 50n });
  assert.deepEqual(selections, [RAT, RAT]);
  assert.equal(selected(), RAT);
  sendZone({ tick: 2n }); // it has started afresh
  assert.equal(selected(), undefined);
});

test('the plain attack is repeated, and any other ability is cast once', () => {
  const { actions, given } = fight(9, 0n);
  actions.use({ ability: STRIKE, item: 0 });
  actions.use({ ability: HEX, item: 0 });
  assert.deepEqual(given(), [
    ['ATTACK', RAT],
    ['CAST', RAT],
  ]);
});

test('after a kill, the player fights on against an attacker who is at hand', () => {
  const { actions, killRat, given } = fight(2, ME);
  actions.attack();
  killRat();
  assert.deepEqual(given(), [
    ['ATTACK', RAT],
    ['ATTACK', WOLF],
  ]);
});

test('a distant attacker is selected, but not chased', () => {
  const { actions, killRat, given, selected } = fight(9, ME);
  actions.attack();
  killRat();
  assert.equal(selected(), WOLF);
  assert.deepEqual(given(), [['ATTACK', RAT]]);
});

test('a kill starts no attack for a player who was only looking', () => {
  const { actions, killRat, given } = fight(2, ME);
  actions.cycleTarget(1);
  killRat();
  assert.deepEqual(given(), []);
});

test('with no attacker left, the corpse stays selected for its loot', () => {
  const { actions, killRat, selected } = fight(2, 0n);
  actions.attack();
  killRat();
  assert.equal(selected(), RAT);
});
