/* The words of the combat log. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { CatalogSchema } from '#proto/catalog_pb';
import { EventFlag, EventSchema, EventType } from '#proto/snapshot_pb';
import { eventText } from '../../web/src/panels/wording';
import { Definitions } from '../../web/src/state/catalog';

const definitions = new Definitions(
  create(CatalogSchema, {
    abilities: [{ name: 'Fireball' }],
    auras: [{ name: 'burning', duration: 6 }, { name: 'mail' }],
  }),
);

function told(event: MessageInitShape<typeof EventSchema>): string | undefined {
  return eventText(create(EventSchema, event), definitions, (id) =>
    id === 1n ? 'you' : 'the imp',
  );
}

test('the log speaks to the player, and of everyone else', () => {
  const hit = { type: EventType.DAMAGE, ability: 1, amount: 12.4 };
  assert.equal(told({ ...hit, source: 1n, target: 2n }), 'Your Fireball hits the imp for 12.');
  assert.equal(
    told({ ...hit, source: 2n, target: 1n, flags: EventFlag.CRITICAL, absorbed: 5 }),
    "The imp's Fireball crits you for 12 (5 absorbed).",
  );
  assert.equal(told({ type: EventType.DEATH, target: 1n }), 'You die.');
  assert.equal(told({ type: EventType.DEATH, target: 2n }), 'The imp dies.');
});

test('an event that needs no words gets none', () => {
  assert.equal(told({ type: EventType.COOLDOWN }), undefined);
  assert.equal(told({ type: EventType.HEAL, target: 1n, amount: 0 }), undefined);
  assert.equal(told({ type: EventType.AURA, target: 1n, aura: 2 }), undefined);
  assert.equal(told({ type: EventType.AURA, target: 1n, aura: 1 }), 'You gain burning.');
});
