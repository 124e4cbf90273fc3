/* The words of tooltips and of the combat log. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { CatalogSchema, Shape, Targeting } from '#proto/catalog_pb';
import { EventFlag, EventSchema, EventType } from '#proto/snapshot_pb';
import { abilityFacts, effectText, eventText } from '../../web/src/panels/wording';
import { Definitions } from '../../web/src/state/catalog';

const definitions = new Definitions(
  create(CatalogSchema, {
    abilities: [
      {
        ...{ name: 'Fireball', target: Targeting.GROUND, range: 20, mpCost: 15, castTime: 1.5 },
        area: { shape: Shape.CIRCLE, radius: 3 },
        effects: [
          { type: 'damage', amount: 30, scaling: 0.5, attribute: 'intellect', school: 'fire' },
          { type: 'aura', aura: 1 },
        ],
      },
    ],
    auras: [
      { name: 'burning', duration: 6, effects: [{ type: 'stat', stat: 'magic_resist', add: -10 }] },
      { name: 'mail' },
    ],
  }),
);

function told(event: MessageInitShape<typeof EventSchema>): string | undefined {
  return eventText(create(EventSchema, event), definitions, (id) =>
    id === 1n ? 'you' : 'the imp',
  );
}

test('an ability is described from its definition', () => {
  const fireball = definitions.ability(1);
  assert.deepEqual(abilityFacts(fireball), ['15 MP', 'range 20', 'circle of 3', '1.5s cast']);
  assert.deepEqual(
    fireball.effects.map((effect) => effectText(effect, definitions)),
    ['Deals (30 + 50% of intellect) fire damage', 'Burning for 6s: -10 magic resist'],
  );
});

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
