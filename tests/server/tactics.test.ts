/* Resources, formulas and control, as both kinds of client meet them on a running server. */
import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test, type TestContext } from 'node:test';
import { createFileRegistry, fromBinary, fromJson, toBinary, toJson } from '@bufbuild/protobuf';
import type { JsonValue } from '@bufbuild/protobuf';
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import WebSocket from 'ws';
import { Shape, Targeting, type Formula } from '#proto/catalog_pb';
import { EventType, OrderType, Refusal } from '#proto/snapshot_pb';
import { DO, IAC, Mud } from './support/mud';
import { Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

const WORLD = 'tests/support/tactics';
const GMCP = 201;

async function start(t: TestContext, ...options: string[]): Promise<Server> {
  return new Server(t, WORLD).start(...options);
}

/** Such as { rage: 40 }. */
function resourcesOf(player: Player): Record<string, number> {
  const id = (resource: number): string => player.catalog?.resources[resource - 1]?.id ?? '?';
  return Object.fromEntries(
    (player.self.resources ?? []).map(({ resource, current }) => [id(resource), current]),
  );
}

function chargesOf(player: Player, id: string): number | undefined {
  const number = player.number('abilities', id);
  return player.view.abilities?.abilities.find(({ ability }) => ability === number)?.charges;
}

function rangeOf(player: Player, formula: Formula | undefined): number[] {
  const value = player.view.formulas?.values.find(({ number }) => number === formula?.number);
  return value === undefined ? [] : [value.low, value.high];
}

async function castOn(player: Player, id: string, name: string): Promise<void> {
  const def = player.number('abilities', id);
  player.order({ type: OrderType.CAST, def, target: (await player.see(name)).entry.entity });
  await player.event(EventType.CAST, (event) => event.ability === def);
  await player.ticks(2);
}

test('the catalog describes the rules, and snapshots work out their formulas', async (t) => {
  const ana = await Player.guest(await start(t));
  const ability = (id: string) => ana.catalog?.abilities[ana.number('abilities', id) - 1];
  const rage = ana.catalog?.resources.findIndex(({ name }) => name === 'Rage') ?? NaN;
  assert.equal(ana.catalog?.resources[rage]?.color, '#c03020');
  assert.equal(ability('slam')?.mpCost, 5);
  assert.equal(ability('slam')?.costs[0]?.pool, 3 + rage);
  assert.equal(ability('roar')?.effects[0]?.pool, 3 + rage);
  assert.equal(ability('raise')?.target, Targeting.DEAD_ALLY);
  assert.equal(ability('lightning')?.area?.shape, Shape.CHAIN);
  assert.deepEqual(ana.catalog.auras[ana.number('auras', 'stealth') - 1]?.endsOn, ['hit']);

  assert.deepEqual(rangeOf(ana, ability('swing')?.effects[0]?.formulas[0]), [24, 34]);
  assert.deepEqual(rangeOf(ana, ability('slam')?.costs[0]?.formulas[0]), [15, 15]);
  const revival = ability('raise')?.effects[0]?.formulas[0];
  assert.deepEqual(rangeOf(ana, revival), []);
  ana.send({ case: 'select', value: { entity: (await ana.see('squire')).entry.entity } });
  await until(() => rangeOf(ana, revival)[0] === 50);
});

test('outcomes, chains, revival and facing reach a client, and are replayed', async (t) => {
  const server = new Server(t, WORLD);
  const folder = path.join(server.folder, 'recordings');
  await server.start('--record', folder);
  const ana = await Player.guest(server, 'Ana');
  const outcome = (number: number) => ana.catalog?.outcomes[number - 1]?.name;
  await castOn(ana, 'lightning', 'eel');
  const miss = await ana.event(EventType.MISS);
  assert.deepEqual([outcome(miss.outcome), miss.value], ['Dodge', 4n]);
  const blocked = await ana.event(EventType.DAMAGE, (event) => event.outcome > 0);
  assert.deepEqual([outcome(blocked.outcome), blocked.amount], ['Block', 1]);
  assert.equal(ana.view.events.filter(({ type }) => type === EventType.AREA).length, 3);

  await castOn(ana, 'smite', 'squire');
  await ana.event(EventType.DEATH);
  await castOn(ana, 'raise', 'squire');
  assert.equal((await ana.event(EventType.RESPAWN)).source, ana.self.entry.entity);
  assert.equal(ana.view.named('squire')?.hp, 50);

  ana.order({ type: OrderType.FACE, point: { x: 0, y: ana.self.y / 64 } });
  await ana.ticks(3);
  const bo = await Player.guest(server, 'Bo');
  assert.equal((await bo.see('Ana')).entry.facing, 64);

  await castOn(ana, 'flames', 'turtle');
  await castOn(ana, 'swing', 'dummy');
  await castOn(ana, 'howl', 'Bo');
  await ana.cast('roar');
  assert.equal(await server.stop(), 0);
  const [file = ''] = readdirSync(folder);
  assert.match(fray('replay', path.join(folder, file)).stdout, /Every hash matches/);
});

test('resources, charges and formula auras outlast a logout and a restart', async (t) => {
  const server = await start(t);
  const before = await Player.member(server, 'Ana');
  await before.cast('roar');
  await before.ticks(2);
  await before.cast('leap');
  await until(() => chargesOf(before, 'leap') === 2 && resourcesOf(before).focus === 4);
  assert.equal(await server.stop(), 0);

  server.editWorld('strength = 7', 'strength = 1');
  const ana = await Player.member(await server.start(), 'Ana', 'again');
  assert.deepEqual(resourcesOf(ana), { rage: 40, focus: 4 });
  assert.equal(chargesOf(ana, 'leap'), 2);
  assert.equal(ana.self.auras[0]?.duration, 700);
  assert.equal(ana.view.sheet?.stats.find(({ name }) => name === 'armor')?.current, 8);
});

test('a reload may add and remove resources, and the others keep their levels', async (t) => {
  const server = await start(t, '--watch');
  const ana = await Player.guest(server);
  const mud = await Mud.guest(server, 'Bo');
  await ana.cast('roar');
  server.editWorld(
    /(\[resource\.rage\][^]*)\[resource\.focus\]([^]*)"rage", "focus"([^]*)resource = "focus"/,
    '[resource.anger]\nmax = 9\nstart = 3\n$1[resource.zeal]$2"anger", "rage"$3resource = "zeal"',
  );
  await until(() => resourcesOf(ana).anger === 3);
  assert.deepEqual(resourcesOf(ana), { anger: 3, rage: 40 });
  await mud.type('score', /anger: 3\/9 Rage: 0\/100 > /);
});

test('a MUD client is told of resources, charges, outcomes, areas and revival', async (t) => {
  const mud = await Mud.guest(await start(t), 'Ana');
  mud.socket.write(Buffer.from([IAC, DO, GMCP]));
  await mud.type('roar', /You gain 40 Rage from Roar\.[^]*Rage: 40\/100.* > /);
  await until(() => mud.bytes.includes('"rage":40,"maxrage":100'));
  await mud.type('leap', /You lose 1 Focus to Leap\./);
  await mud.type('score', /EP 100 of 100, .*Rage 40 of 100/);
  const abilities = await mud.type('abilities', /Howl.*\n/);
  assert.match(abilities, /Swing, 24 to 34 damage, range 3, every 0\.3 s\n/);
  assert.match(abilities, /Slam, (15 Rage, 5 MP|5 MP, 15 Rage), range 3\n/);
  assert.match(abilities, /Leap, every 600 s, 2 of 3 charges\n/);

  await mud.type('slam eel', /You miss the eel with Slam \(Dodge\)\./);
  await mud.type('slam turtle', /You hit the turtle with Slam for 15 \(Block\)\./);
  await mud.type('flames 16 10', /Your Flames spreads at 16\.5, 10\.5 for 300 s\./);
  await mud.type('look', /@( .){3}( \*){5} \.[^]*\* Flames, 6 east, \d+ s left/);
  await mud.type('raise', /You see no fallen ally here\./);
  await mud.type('smite squire', /The squire dies/);
  await mud.type('raise', /You bring the squire back to life\./);
  await mud.type('face west', /You turn to face west\./);
  await mud.type('howl dummy', /The dummy is affected by Terror/);
  await mud.type('look dummy', /dummy, .*feared/);
});

test('neither kind of client can find a hidden enemy', async (t) => {
  const server = await start(t);
  const rogue = await Mud.guest(server, 'Shade');
  await rogue.type('north 5', /\(10, 5\)/);
  const ana = await Player.guest(server);
  const mud = await Mud.guest(server, 'Bo');
  const target = (await ana.see('Shade')).entry.entity;
  await rogue.type('sneak', /\(hidden\) > /);

  await mud.expect(/Shade vanishes\./);
  assert.doesNotMatch(await mud.type('look', /squire[^]*> /), /Shade/);
  for (const command of ['look', 'go', 'attack', 'face']) {
    await mud.type(`${command} Shade`, /You see no "Shade" here\./);
  }
  await until(() => ana.view.named('Shade') === undefined);
  ana.order({ type: OrderType.TALK, target });
  assert.equal((await ana.event(EventType.REFUSED)).value, BigInt(Refusal.STALE_TARGET));

  await rogue.type('lightning Bo', /You hit Bo/);
  await mud.expect(/Shade comes into sight to the north\./);
  await ana.see('Shade');
});

test('a client that has only the first release of the protocol plays such a world', async (t) => {
  const server = await start(t);
  const descriptors = readFileSync('tests/compat/releases/0.1.0/protocol.binpb');
  const protocol = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors));
  const [sent, received] = ['Client', 'Server'].map((side) => protocol.getMessage(`fray.${side}Message`));
  assert.ok(sent && received);
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}ws`);
  const frames = on(socket, 'message') as AsyncIterator<[Buffer], never>;
  const send = (json: JsonValue): void => socket.send(toBinary(sent, fromJson(sent, json)));
  const expect = async (pattern: RegExp): Promise<string[]> => {
    for (;;) {
      const [bytes] = (await frames.next()).value;
      const found = pattern.exec(JSON.stringify(toJson(received, fromBinary(received, bytes))));
      if (found) {
        return found.slice(1);
      }
    }
  };
  await once(socket, 'open');
  send({ hello: { version: 1 } });
  await expect(/"id":"slam".*?"mpCost":5/);
  send({ play: { name: 'Ana' } });
  const [turtle = ''] = await expect(/"entity":"(\d+)","name":"turtle"/);
  send({ command: { line: 'flames 16 10' } });
  await expect(/EVENT_TYPE_AREA/);
  send({ order: { type: 'ORDER_TYPE_ATTACK', target: turtle } });
  const [amount] = await expect(/"EVENT_TYPE_DAMAGE"[^}]*"amount":([\d.]+)/);
  assert.ok(Number(amount) >= 12 && Number(amount) <= 17);
  socket.close();
});
