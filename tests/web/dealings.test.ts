/* What the page says of gear, levels and trades, and when their windows open and close. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { CatalogSchema } from '#proto/catalog_pb';
import {
  OrderType,
  ProgressSchema,
  SheetSchema,
  TradeSchema,
  WorldSnapshotSchema,
} from '#proto/snapshot_pb';
import { Dealings } from '../../web/src/input/dealings';
import { tradeStatus } from '../../web/src/panels/trade';
import { Definitions } from '../../web/src/state/catalog';
import { spareStacks, stackOf, wornStacks } from '../../web/src/state/inventory';
import { standingOf } from '../../web/src/state/standing';
import { Store } from '../../web/src/state/store';
import { Terrain } from '../../web/src/terrain/terrain';
import { itemCard } from '../../web/src/tooltips/items';

const ring = { slot: 'finger', places: 2 };
const rings = new Definitions(
  create(CatalogSchema, {
    items: [
      { ...ring, name: 'tin ring', stats: [{ stat: 'strength', add: 1 }] },
      { ...ring, name: 'ward ring', aura: 1 },
      { ...ring, name: 'gold ring', stats: [{ stat: 'strength', add: 4 }] },
    ],
    auras: [
      {
        effects: [
          { type: 'stat', stat: 'crit_chance', add: 0.05 },
          { type: 'absorb', amount: 9 },
        ],
      },
    ],
  }),
);

function wearing(item: number, worn = 1, count = worn) {
  return { ...stackOf(item, count), slot: 'finger', worn };
}

function compared(item: number, ...inventory: ReturnType<typeof wearing>[]): string[] {
  const { comparisons = [] } = itemCard(item, rings, inventory);
  return comparisons.map(({ title, changes = [] }) =>
    [title, ...changes.map(({ text }) => text)].join('; '),
  );
}

test('an item is compared with each that is worn in its slot, and names the one it replaces', () => {
  assert.deepEqual(compared(3), ['You have a free finger slot']);
  assert.deepEqual(compared(3, wearing(1, 2)), ['In place of your tin ring; +3 strength']);
  assert.deepEqual(compared(3, wearing(1), wearing(2)), [
    'In place of your tin ring; +3 strength',
    'Compared with your ward ring; +4 strength; -5% crit chance; Loses: Absorbs 9 damage',
  ]);
  assert.deepEqual(compared(3, wearing(3, 1, 2), wearing(1)), [
    'In place of your tin ring; +3 strength',
  ]);
});

test('a stack that is partly worn is listed both as equipment and as spare', () => {
  const inventory = [wearing(1, 2, 5), wearing(2)];
  assert.deepEqual(wornStacks(inventory), [wearing(1, 2), wearing(2)]);
  assert.deepEqual(spareStacks(inventory), [stackOf(1, 3)]);
});

test("experience counts from the level's start, or else is what a world's own flags say", () => {
  const store = new Store();
  const flags = Object.entries({ level: 2n, experience: 5n, next_level: 20n });
  store.sheet.set(create(SheetSchema, { flags: flags.map(([name, value]) => ({ name, value })) }));
  assert.deepEqual(standingOf(store), { level: 2, gained: 5, needed: 20 });
  const progress = { level: 2, experience: 70n, levelExperience: 50n };
  store.progress.set(create(ProgressSchema, { ...progress, nextLevelExperience: 150n }));
  assert.deepEqual(standingOf(store), { level: 2, gained: 20, needed: 100 });
  store.progress.set(create(ProgressSchema, progress));
  assert.deepEqual(standingOf(store), { level: 2, gained: 70, needed: 0 });
});

test("an absent inventory is unchanged, except in a zone's first snapshot", () => {
  const store = new Store();
  const kindsAfter = (snapshot: MessageInitShape<typeof WorldSnapshotSchema>) => {
    store.applySnapshot(create(WorldSnapshotSchema, snapshot));
    return store.inventory.get().items.length;
  };
  assert.equal(kindsAfter({ inventory: { items: [{ item: 1 }] } }), 1);
  assert.equal(kindsAfter({}), 1);
  store.enterZone(new Terrain(store.zone, new Uint8Array(), []));
  assert.equal(kindsAfter({}), 0);
});

function trade(revision: number, coins: number, accepted: 'own' | 'theirs' | '' = '') {
  return create(TradeSchema, {
    ...{ open: true, partner: 7n, partnerName: 'Bo', revision },
    own: { accepted: accepted === 'own' },
    theirs: { accepted: accepted === 'theirs', offers: [{ item: 1, count: coins }] },
  });
}

test('a changed offer is pointed out, even if its maker has accepted again at once', () => {
  const withdrawn = 'Bo changed the offer. Your acceptance is withdrawn.';
  assert.deepEqual(tradeStatus(trade(2, 1), trade(1, 9, 'own')), [withdrawn, true]);
  assert.deepEqual(tradeStatus(trade(2, 1, 'theirs'), trade(1, 9, 'theirs')), [
    'Bo changed the offer.',
    true,
  ]);
  assert.deepEqual(tradeStatus(trade(2, 9), trade(1, 9, 'theirs')), [
    'Your offer changed. Both must accept again.',
    true,
  ]);
  assert.match(tradeStatus(trade(1, 9, 'theirs'), trade(1, 9))[0], /^Bo has accepted/);
});

test('another window only covers a trade, and closing its own cancels it', () => {
  const store = new Store();
  const orders: unknown[] = [];
  new Dealings(store, ({ type }) => orders.push(type));
  store.trade.set(trade(1, 9));
  store.openWindow.set('character');
  store.openWindow.set('');
  assert.deepEqual([store.openWindow.get(), orders], ['trade', []]);
  store.openWindow.set('');
  assert.deepEqual([store.openWindow.get(), orders], ['', [OrderType.CANCEL_TRADE]]);
});
