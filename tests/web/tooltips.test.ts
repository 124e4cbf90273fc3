/* Tooltip wording that the demo does not reach. tests/browser measures the demo's own tooltips. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { create } from '@bufbuild/protobuf';
import { CatalogSchema, Shape, Targeting } from '#proto/catalog_pb';
import { Definitions } from '../../web/src/state/catalog';
import { abilityCard, itemCard } from '../../web/src/tooltips/cards';
import { EFFECTS } from '../../web/src/tooltips/effects';

const definitions = new Definitions(
  create(CatalogSchema, {
    abilities: [
      {
        ...{ name: 'Fireball', target: Targeting.GROUND, range: 20, mpCost: 15, castTime: 1.5 },
        area: { shape: Shape.CIRCLE, radius: 3, affects: 'all' },
        effects: [
          { type: 'damage', amount: 30, scaling: 0.5, attribute: 'intellect', school: 'fire' },
          { type: 'dispel', removes: 'buff', count: 2 },
          { type: 'from_the_future' },
        ],
      },
    ],
    items: [{ name: 'crown', slot: 'head', aura: 1 }],
    auras: [
      {
        name: 'fury',
        effects: [{ type: 'stat', stat: 'crit_chance', add: 0.1 }],
        triggers: [{ on: 'hit', chance: 0.3, effects: [{ type: 'aura', aura: 1 }] }],
      },
    ],
  }),
);

test('an ability is described from its definition', () => {
  const { facts, lines } = abilityCard(definitions.ability(1), definitions);
  assert.deepEqual(facts, ['15 MP', 'range 20', 'radius 3 (friend and foe)', '1.5s cast']);
  assert.deepEqual(lines, [
    'Deals (30 + 50% of intellect) fire damage',
    'Dispels buffs (at most 2)',
    'From the future',
    'You must stand still: moving cancels it',
  ]);
});

test("an item lists its aura's triggers, even one that applies the same aura", () => {
  assert.deepEqual(itemCard(1, definitions).lines, [
    '+10% crit chance',
    'On dealing damage, 30% of the time: Applies fury',
  ]);
});

test('every effect type in the content reference has a row', () => {
  const reference = readFileSync('docs/content-reference.md', 'utf8');
  const choices = /^## Effect$[^]*?^\| `type` \|(.*?)\|/m.exec(reference)?.[1] ?? '';
  const types = [...choices.matchAll(/`(\w+)`/g)].map(([, type = '']) => type);
  const rows = Object.keys(EFFECTS).map((type) => type.replaceAll('_', ''));
  assert.ok(types.includes('damage'));
  /* An alias, such as knock_back, differs from its type only in underscores. */
  assert.deepEqual(
    types.filter((type) => !rows.includes(type.replaceAll('_', ''))),
    [],
  );
});
