/* The places on the action bar. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create } from '@bufbuild/protobuf';
import { CatalogSchema } from '#proto/catalog_pb';
import { ItemsSchema } from '#proto/snapshot_pb';
import { watchSlots } from '../../web/src/input/slots';
import { Definitions } from '../../web/src/state/catalog';
import { Store } from '../../web/src/state/store';

test('an item that runs out comes back to its key and its place', () => {
  const store = new Store();
  const slots = watchSlots(store);
  const ids = ['potion', 'stone'];
  const carry = (...carried: string[]) => {
    const inventory = carried.map((id) => ({ id, item: 1 + ids.indexOf(id) }));
    store.inventory.set(create(ItemsSchema, { items: inventory }));
    return slots.get().map(({ key, item }) => `${key} ${ids[item - 1] ?? ''}`);
  };
  const items = ids.map((id) => ({ id, usable: true }));
  store.definitions.set(new Definitions(create(CatalogSchema, { items })));
  assert.deepEqual(carry('potion', 'stone'), ['Q potion', 'Z stone']);
  assert.deepEqual(carry('stone'), ['Z stone']);
  assert.deepEqual(carry('stone', 'potion'), ['Q potion', 'Z stone']);
});
