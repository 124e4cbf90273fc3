/*
 * The snapshots benchmark's peer: @colyseus/schema with a StateView for each client.
 * It takes ENTITIES CLIENTS SEEN WARM_UP_TICKS TIMED_TICKS, and prints the median CPU seconds of
 * a tick and the bytes of one. Only encoding is timed, and not the setters that track changes.
 */
import assert from 'node:assert/strict';
import { Decoder, Encoder, schema, StateView, t, type SchemaType } from '@colyseus/schema';

const STEP = 0.5;
const HURT_SHARE = 0.05;

const Creature = schema({ x: t.float32(), y: t.float32(), hp: t.uint16() }, 'Creature');
type Creature = SchemaType<typeof Creature>;
const Zone = schema({ creatures: t.map(Creature).view() }, 'Zone');

const [entities = 0, clients = 0, seen = 0, warmUpTicks = 0, timedTicks = 0] = process.argv
  .slice(2)
  .map(Number);

Encoder.BUFFER_SIZE = 16 << 20;
const zone = new Zone();
const encoder = new Encoder(zone);
const mirror = new Zone();
const decoder = new Decoder(mirror);

const creatures = Array.from({ length: entities }, (_, index) => {
  const creature = new Creature({ x: index, y: index, hp: 10_000 });
  zone.creatures.set(String(index), creature);
  return creature;
});

/** As in Fray's run: creatures and clients are dealt out in turn to groups that see each other. */
const groups = entities / seen;
const views = Array.from({ length: clients }, (_, client) => {
  const view = new StateView();
  for (const creature of creatures.filter((_, index) => index % groups === client % groups)) {
    view.add(creature);
  }
  return view;
});

function change(creature: Creature): void {
  const heading = 2 * Math.PI * Math.random();
  creature.x += STEP * Math.cos(heading);
  creature.y += STEP * Math.sin(heading);
  if (Math.random() < HURT_SHARE) {
    creature.hp -= 10;
  }
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function runTick(): { seconds: number; bytes: number } {
  creatures.forEach(change);
  const start = cpuSeconds();
  const cursor = { offset: 0 };
  encoder.encode(cursor);
  const shared = cursor.offset;
  const messages = views.map((view) => encoder.encodeView(view, shared, cursor));
  encoder.discardChanges();
  const seconds = cpuSeconds() - start;
  decoder.decode(messages[0] ?? new Uint8Array());
  return { seconds, bytes: messages.reduce((sum, message) => sum + message.length, 0) };
}

function verify(): void {
  assert.equal(mirror.creatures.size, seen);
  mirror.creatures.forEach((copy, key) => {
    const { x, y, hp } = creatures[Number(key)] ?? assert.fail();
    assert.deepEqual([copy.x, copy.y, copy.hp], [Math.fround(x), Math.fround(y), hp]);
  });
}

const ticks = Array.from({ length: warmUpTicks + timedTicks }, runTick).slice(warmUpTicks);
verify();
const median = ticks.map((tick) => tick.seconds).sort((a, b) => a - b)[timedTicks >> 1];
console.log(median, ticks.reduce((sum, tick) => sum + tick.bytes, 0) / timedTicks);
