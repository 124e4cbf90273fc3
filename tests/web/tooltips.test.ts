/* Tooltip wording that the demo does not reach. tests/browser measures the demo's own tooltips. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { create } from '@bufbuild/protobuf';
import { CatalogSchema, Shape, Targeting } from '#proto/catalog_pb';
import { FormulaValueSchema } from '#proto/snapshot_pb';
import { Definitions } from '../../web/src/state/catalog';
import { abilityCard } from '../../web/src/tooltips/cards';
import { EFFECTS } from '../../web/src/tooltips/effects';
import { itemCard } from '../../web/src/tooltips/items';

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

const tactics = new Definitions(
  create(CatalogSchema, {
    resources: [{ name: 'Rage' }],
    abilities: [
      {
        ...{ name: 'Slam', charges: 2, cooldownGroup: 'blows', tags: ['martial'] },
        costs: [{ pool: 3, formulas: [{ key: 'amount', number: 1 }] }],
        formulas: [{ key: 'cooldown', number: 2 }],
        area: { shape: Shape.CHAIN, radius: 4, falloff: 0.5, maxTargets: 3 },
        effects: [
          { type: 'damage', formulas: [{ key: 'amount', number: 3 }] },
          { type: 'heal', formulas: [{ key: 'amount', number: 4, text: 'target.hp_max * 0.1' }] },
          { type: 'restore', pool: 3, amount: -10, onSelf: true, condition: 'in_combat' },
          { type: 'threat', amount: -5, failureChance: 0.75 },
          { type: 'remove_aura', tags: ['curse', 'poison'], count: 1 },
          { type: 'pull', distance: 3 },
          { type: 'aura', aura: 1 },
        ],
      },
      { name: 'Bash', cooldownGroup: 'blows' },
    ],
    auras: [
      {
        ...{ name: 'veil', endsOn: ['hit', 'move'], keepsThroughDeath: true },
        formulas: [{ key: 'duration', number: 5 }],
        effects: [
          { type: 'hidden', distance: 2 },
          { type: 'block', tags: ['spell'] },
          { type: 'immune', schools: ['fire'] },
          { type: 'slow', formulas: [{ key: 'magnitude', number: 6 }] },
        ],
      },
    ],
  }),
);

test('formulas are shown as the server has worked them out, or else as written', () => {
  const ranges = { 1: [15, 15], 2: [2.5, 2.5], 3: [24, 34], 5: [3, 6], 6: [0.3, 0.3] };
  tactics.formulaValues = Object.entries(ranges).map(([number, [low, high]]) =>
    create(FormulaValueSchema, { number: Number(number), low, high }),
  );
  const { facts, lines } = abilityCard(tactics.ability(1), tactics);
  assert.equal(
    facts.join(', '),
    '15 Rage, melee, leaps up to 4, at most 3 targets, 2.5s cooldown, 2 charges, martial',
  );
  assert.deepEqual(lines, [
    'Deals 24 to 34 damage',
    'Heals (target hp max × 0.1)',
    'Drains 10 Rage from you (if in combat)',
    'Lowers threat by 5 (25% of the time)',
    'Removes 1 stack of curse or poison effects',
    'Pulls in by up to 3 tiles',
    'Applies veil for 3 to 6s: Hidden from enemies beyond 2 tiles. Cannot use spell abilities. ' +
      'Immune to fire damage. 30% slower. Ends on dealing damage or moving. Lasts through death',
    'Each leap has 50% of the strength of the last',
    'Shares its cooldown with Bash',
  ]);
});
