/* The combat log's sentences, which come from the C narrator through WebAssembly. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { CatalogSchema } from '#proto/catalog_pb';
import { EntityFlag, EventFlag, EventSchema, EventType } from '#proto/snapshot_pb';
import { Definitions } from '../../web/src/state/catalog';
import { Narrator } from '../../web/src/state/narrator';
import { NARRATOR_SOURCES, writeWasm } from '../../web/tools/wasm';

const MODULE = 'build/wasm/narrator.wasm';
const [YOU, IMP, ZOE, GONE] = [1n, 2n, 2n ** 63n + 3n, 4n];

const definitions = new Definitions(
  create(CatalogSchema, {
    abilities: [{ name: 'Fireball' }],
    auras: [{ name: 'burning', duration: 6 }, { name: 'mail' }],
    items: [{ name: 'acorn' }],
  }),
);
const creatures = new Map([
  [IMP, { name: 'imp', flags: 0 }],
  [ZOE, { name: 'zoë', flags: EntityFlag.PLAYER }],
]);

await writeWasm(MODULE, NARRATOR_SOURCES);
const narrator = new Narrator(await WebAssembly.compile(readFileSync(MODULE)), {
  ownId: YOU,
  definitions: { get: () => definitions },
  creatures,
});

function told(event: MessageInitShape<typeof EventSchema>): string | undefined {
  return narrator.tell(create(EventSchema, event));
}

test('the log speaks to the player, and of everyone else', () => {
  const hit = { type: EventType.DAMAGE, ability: 1, amount: 12.4 };
  assert.equal(told({ ...hit, source: YOU, target: IMP }), 'You hit the imp with Fireball for 12.');
  assert.equal(
    told({ ...hit, source: IMP, target: YOU, flags: EventFlag.CRITICAL, absorbed: 5 }),
    'The imp critically hits you with Fireball for 12 (5 absorbed).',
  );
  assert.equal(told({ type: EventType.DEATH, target: ZOE }), 'Zoë dies.');
  assert.equal(told({ type: EventType.DEATH, target: GONE }), 'Someone dies.');
  assert.equal(
    told({ type: EventType.ITEM, target: YOU, item: 1, value: 3n }),
    'You get 3 x acorn.',
  );
  assert.equal(
    told({ type: EventType.AURA, target: YOU, aura: 1, duration: 6 }),
    'You are affected by burning for 6 s.',
  );
});

test('speech that is too long is cut between two characters', () => {
  const text = told({ type: EventType.SAY, source: IMP, text: '日'.repeat(5000) });
  assert.match(text ?? '', /^The imp says, "日{1000,}"?$/u);
});

test('an event that needs no words gets none', () => {
  assert.equal(told({ type: EventType.COOLDOWN }), undefined);
  assert.equal(told({ type: EventType.AREA, source: IMP, ability: 1 }), undefined);
  assert.equal(told({ type: EventType.HEAL, target: YOU, amount: 0 }), undefined);
  assert.equal(told({ type: EventType.AURA, target: YOU, aura: 2 }), undefined);
  assert.equal(told({ type: 999 as EventType }), undefined);
});
