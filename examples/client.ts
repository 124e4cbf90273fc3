/*
 * A whole client, which knows only proto/ and docs/protocol.md. It signs in, or makes the account,
 * then kills the weakest monster in view, loots it and leaves.
 *
 *     node web/tools/run.js examples/client.ts ws://127.0.0.1:8080/ws NAME PASSWORD
 */
import { on, once } from 'node:events';
import { create, fromBinary, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import WebSocket from 'ws';
import { ClientMessageSchema, FailureCode, ServerMessageSchema } from '#proto/session_pb';
import {
  CombatState,
  EntityFlag,
  EventType,
  OrderType,
  type WorldSnapshot,
} from '#proto/snapshot_pb';

interface Creature {
  id: bigint;
  name: string;
  isHostile: boolean;
  isDead: boolean;
  hp: number;
}

const [url = '', name = '', password = ''] = process.argv.slice(2);
const socket = new WebSocket(url);
const frames = on(socket, 'message') as AsyncIterator<[Buffer], never>;
const bySlot = new Map<number, Creature>();

function send(body: NonNullable<MessageInitShape<typeof ClientMessageSchema>['body']>): void {
  socket.send(toBinary(ClientMessageSchema, create(ClientMessageSchema, { body })));
}

/** The next message of this kind, or a failure. Chat and the like can come between any two. */
async function receive(kind: string) {
  for (;;) {
    const [frame] = (await frames.next()).value;
    const { body } = fromBinary(ServerMessageSchema, frame);
    if (body.case === kind || body.case === 'failure') {
      return body;
    }
  }
}

function refusal(body: Awaited<ReturnType<typeof receive>>): Error {
  return new Error(body.case === 'failure' ? body.value.text : 'an unexpected message');
}

async function join(): Promise<void> {
  send({ case: 'hello', value: { version: 1 } });
  const catalog = await receive('catalog');
  if (catalog.case !== 'catalog') {
    throw refusal(catalog);
  }
  send({ case: 'signIn', value: { name, password, create: true } });
  let account = await receive('account');
  if (account.case === 'failure' && account.value.code === FailureCode.NAME_TAKEN) {
    send({ case: 'signIn', value: { name, password } });
    account = await receive('account');
  }
  if (account.case !== 'account') {
    throw refusal(account);
  }
  send({ case: 'play', value: { name } });
  const zone = await receive('zone');
  if (zone.case !== 'zone') {
    throw refusal(zone);
  }
  console.log(`${name} enters ${zone.value.name}.`);
}

function change(id: Uint8Array, values: Partial<Creature>): void {
  const wanted = Buffer.from(id).readBigUInt64LE();
  Object.assign([...bySlot.values()].find((creature) => creature.id === wanted) ?? {}, values);
}

async function nextSnapshot(): Promise<WorldSnapshot> {
  const body = await receive('snapshot');
  if (body.case !== 'snapshot') {
    throw refusal(body);
  }
  const snapshot = body.value;
  if (snapshot.reset) {
    bySlot.clear();
  }
  snapshot.leftSlots.forEach((slot) => bySlot.delete(slot));
  for (const { slot, entity, name, hostile } of snapshot.entered) {
    bySlot.set(slot, { id: entity, name, isHostile: hostile, isDead: false, hp: 0 });
  }
  snapshot.healthSlots.forEach((slot, i) => {
    Object.assign(bySlot.get(slot) ?? {}, { hp: snapshot.health[i] });
  });
  for (const stats of snapshot.stats) {
    change(stats.entityId, { hp: stats.hpCurrent });
  }
  for (const state of snapshot.states) {
    change(state.entityId, { isDead: state.combatState === CombatState.COMBAT_DEAD });
  }
  const refused = snapshot.events.find((event) => event.type === EventType.REFUSED && event.order);
  if (refused) {
    throw new Error(refused.text);
  }
  return snapshot;
}

async function findPrey(): Promise<Creature> {
  for (;;) {
    await nextSnapshot();
    const monsters = [...bySlot.values()].filter((it) => it.isHostile && !it.isDead);
    const [weakest] = monsters.sort((a, b) => a.hp - b.hp);
    if (weakest) {
      return weakest;
    }
  }
}

async function hunt(): Promise<void> {
  const prey = await findPrey();
  send({ case: 'order', value: { type: OrderType.ATTACK, id: 1, target: prey.id } });
  let hasLoot = false;
  while (!prey.isDead) {
    const { events, statuses } = await nextSnapshot();
    if (events.some((event) => event.type === EventType.DAMAGE && event.target === prey.id)) {
      console.log(`The ${prey.name} has ${prey.hp} HP.`);
    }
    hasLoot = statuses.some((it) => it.entity === prey.id && it.flags & EntityFlag.HAS_LOOT);
  }
  console.log(`The ${prey.name} is dead.`);
  if (hasLoot) {
    send({ case: 'order', value: { type: OrderType.LOOT, id: 2, target: prey.id } });
    let snapshot = await nextSnapshot();
    while (!snapshot.events.some((event) => event.type === EventType.ITEM)) {
      snapshot = await nextSnapshot();
    }
    const held = snapshot.sheet?.inventory.map((item) => `${item.count} ${item.id}`) ?? [];
    console.log(`${name} holds ${held.join(', ')}.`);
  }
}

await once(socket, 'open');
try {
  await join();
  await hunt();
  send({ case: 'leave', value: {} });
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
  socket.close();
}
