/* Playing over telnet. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { OrderType } from '#proto/snapshot_pb';
import { DO, IAC, Mud, SB, SE, WILL, WONT } from './support/mud';
import { PASSWORD, Player } from './support/player';
import { fray, Server } from './support/server';
import { until } from './support/until';

const [ECHO, NAWS, GMCP] = [1, 31, 201];

test('signing in asks one thing at a time, and hides passwords', async (t) => {
  const server = await Server.start(t);
  const mud = Mud.connect(server);
  const isHiding = () =>
    mud.bytes.lastIndexOf(Buffer.from([IAC, WILL, ECHO])) >
    mud.bytes.lastIndexOf(Buffer.from([IAC, WONT, ECHO]));
  await mud.expect(/Welcome to Testing Ground.\nAccount name/);
  await mud.type('new', /Name for the new account: /);
  assert.ok(!isHiding());
  await mud.type('Åsa', /Choose a password: /);
  assert.ok(isHiding());
  mud.socket.write(Buffer.from([IAC, DO, ECHO]));
  await mud.type('short', /8 to 256 bytes/);
  await mud.type(PASSWORD, /again: /);
  await mud.type('something else', /Those differ/);
  await mud.type(`${PASSWORD}\r\n${PASSWORD}`, /Character to play/);
  assert.ok(!isHiding());
  await mud.type('Åsa', /1\. Fighter\n {2}2\. Mage\nClass: /);
  await mud.type('7', /name or number/);
  await mud.type('2', /You are Åsa[^]*> /);
  await mud.type('quit', /Goodbye/);
  await until(() => mud.isClosed);
  assert.ok(!mud.text.includes(PASSWORD));

  const again = Mud.connect(server);
  await again.type('åsa\r\nwrong password', /is wrong.\nAccount name/);
  await again.type(`åsa\r\n${PASSWORD}\r\n1\r\nscore`, /Åsa, Mage/);
});

test('look draws the map, and directions walk it', async (t) => {
  const bo = await Mud.guest(await Server.start(t), 'Bo');
  assert.match(bo.text, /\. t \. \. @ \. \. r \./);
  assert.match(bo.text, / r rat, 3 east\n[^]* > to The Cave, 4 north\nGrass, as far/);
  await bo.type(
    'look at rat',
    /A rat of unusual size\nThe rat is standing, and looks calm and unhurt/,
  );
  await bo.type('w\r\nw\r\nsouth 2', /The Field \(8, 12\)/);
  const cave = await bo.type('go cave', /The Cave \(3, 3\)[^]*> $/);
  assert.match(cave, /# \. ~ \. \. \. \. #.*\n.*# \. \. @ \. \. \. #/);
  await bo.type('nw', /The way northwest is blocked/);
  await bo.type('fly', /You are now flying/);
  await bo.type('nw', /The Cave \(2, 2\)/);
  await bo.type('east 9', /The Cave \(6, 2\)/);
  await bo.type('dance', /There is no command "dance"/);
  await bo.type('help', /Looking[^]*Fighting[^]*Parties/);
});

test('items, postures, dialogue and pets all work by name', async (t) => {
  const bo = await Mud.guest(await Server.start(t), 'Bo');
  await bo.type('rest', /You are now resting[^]*\(resting\) > /);
  await bo.type('sleep', /You are now sleeping/);
  await bo.type('stand', /You are now standing/);
  await bo.type('ward', /You use ward[^]*MP: 30\/50/);
  await bo.type('cast ward', /You cannot use ward: /);
  await bo.type('drink ton', /You regain 5 MP/);
  await bo.type('wear cap', /You equip cap/);
  await bo.type('i', /tonic\n {2}cap \(head\)/);
  await bo.type('use sword', /You have no "sword"/);
  await bo.type('abilities', /ward, 20 MP, every 600 s, ready in/);

  await bo.type('talk to trader', /The trader tells you, "Gems for coins."\n {2}1\. One gem/);
  await bo.type('reply 9', /a number up to 2/);
  await bo.type('reply 1', /You get gem/);
  await bo.type('2', /You learn sip/);

  await bo.type('pet stay', /You have no pet/);
  await bo.type('call hound', /You use call.hound/);
  await bo.type('pet passive', /be passive/);
  await bo.type('pet attack rat', /The hound hits the rat/);
});

test('a telegraph is told in time to counter it by name', async (t) => {
  const server = new Server(t);
  server.editWorld('{ mob = "dummy"', '{ mob = "boxer"');
  server.editWorld('[ability.jab]', '[ability.duck]\nactive = 60\n[ability.jab]');
  const bo = await Mud.guest(await server.start(), 'Bo');
  await bo.expect(/The boxer winds up roundhouse at you: [^]*Counter with: duck/);
  await bo.type('duck', /You counter the boxer's roundhouse with duck/);
});

test('arrivals and departures are told in prose', async (t) => {
  const server = await Server.start(t);
  const bo = await Mud.guest(server, 'Bo');
  const ana = await Player.guest(server, 'Ana');
  await bo.expect(/Ana arrives\./);
  ana.order({ type: OrderType.WALK_TO, point: { x: 26, y: 10.5 }, sprint: true });
  await bo.expect(/Ana passes out of sight to the east\./);
  ana.order({ type: OrderType.WALK_TO, point: { x: 20, y: 10.5 } });
  await bo.expect(/Ana comes into sight to the east\./);
  ana.send({ case: 'leave', value: {} });
  await bo.expect(/Ana is gone\./);
});

test('a client that asks for GMCP’s rooms gets them as mappers expect, and a ping is answered', async (t) => {
  const bo = Mud.connect(await Server.start(t));
  const send = (message: string) =>
    bo.socket.write(Buffer.from([IAC, SB, GMCP, ...Buffer.from(message), IAC, SE]));
  const room = () => {
    const all = [...bo.bytes.toString('latin1').matchAll(/Room.Info (.*?)\xff\xf0/g)];
    return JSON.parse(all.pop()?.[1] ?? '{}') as { num?: number; exits?: Record<string, number> };
  };
  bo.socket.write(Buffer.from([IAC, DO, GMCP]));
  [
    'Core.Supports.Set [7, "Room',
    'Core.Supports.Set ["Char 1", "Room 1"]',
    'Core.Ping 120',
  ].forEach(send);
  await until(() => bo.bytes.includes(Buffer.from('Core.Ping\xff\xf0', 'latin1')));
  await bo.type('guest Bo\r\n1', /HP: 100/);
  const { num, exits = {} } = await until(() => room().num !== undefined && room());
  assert.deepEqual(Object.keys(exits), ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne']);
  assert.equal(new Set([num, ...Object.values(exits)]).size, 9);
  await bo.type('southwest', /\(9, 11\)/);
  await until(() => room().num === exits.sw);
  assert.equal(room().exits?.ne, num);
  send('Core.Supports.Remove ["Room"]');
  await until(() => Array.isArray(room().exits) && room().num === undefined);
});

test('the terminal’s width, colour and GMCP are heeded', async (t) => {
  const bo = Mud.connect(await Server.start(t));
  bo.socket.write(
    Buffer.from([IAC, DO, GMCP, IAC, WILL, NAWS, IAC, SB, NAWS, 0, 30, 0, 24, IAC, SE]),
  );
  await bo.type('guest Bo\r\n1', /HP: 100/);
  const gmcp = (name: string): unknown =>
    JSON.parse(
      [
        ...bo.bytes.toString('latin1').matchAll(new RegExp(`${name} (.*?)\xff\xf0`, 'g')),
      ].pop()?.[1] ?? '',
    );
  assert.ok(bo.bytes.includes('\x1b['));
  await bo.type('colour off', /Colour is off/);
  const plainFrom = bo.bytes.length;
  await bo.type('cast ward\r\neast', /\(11, 10\)[^]*MP: 30/);
  assert.ok(!bo.bytes.subarray(plainFrom).includes('\x1b'));
  assert.ok(
    bo.text
      .split(/\n|[>:] /)
      .slice(2)
      .every((line) => line.length <= 30),
  );
  assert.deepEqual(gmcp('Char.Vitals'), {
    ...{ hp: 100, maxhp: 100, mp: 30, maxmp: 50, ep: 100, maxep: 100 },
    ...{ combat: 'out_of_combat', posture: 'standing' },
  });
  assert.deepEqual(gmcp('Room.Info'), {
    ...{ zone: 'field', name: 'The Field', x: 11, y: 10 },
    exits: 'east southeast south southwest west northwest north northeast'.split(' '),
  });
});

test('directions cross the seam of a wrapping tile zone', async (t) => {
  const server = new Server(t);
  server.editWorld('start_zone = "field"', 'start_zone = "ring"');
  server.editWorld(
    '[zone.cave]',
    `[zone.ring]
     size = [9, 9]
     start = [0.5, 0.5]
     wrap = true
     movement = "tile"
     step_time = 0.2
     [zone.cave]`,
  );
  const bo = await Mud.guest(await server.start(), 'Bo');
  assert.match(await bo.type('nw 2', /ring \(.*\)/), /\(7, 7\)/);
  assert.match(await bo.type('east 7', /ring \(.*\)/), /\(5, 7\)/);
});

test('no command, whatever its arguments, harms the server', async (t) => {
  const server = await Server.start(t);
  const bo = await Mud.member(server, 'Bo');
  fray('role', '--db', server.database, 'Bo', 'admin');
  await bo.expect(/role is now admin/);
  const help = await bo.type('help', /kick NAME/);
  const verbs = [...help.matchAll(/^ {2}([a-z]+) /gm)].map((match) => match[1] ?? '');
  const oddities = [
    '',
    'me',
    'rat',
    '2.rat',
    '0.',
    '-1',
    '9'.repeat(30),
    'nan inf',
    '1e9, 3',
    '3 3 cave',
  ];
  oddities.push('%s%n', '\x1b[H\u00ff', 'a '.repeat(2000), 'jab at', 'attack me', '4000 4000');
  assert.ok(verbs.length > 35);
  for (const verb of verbs.filter(
    (each) => !['quit', 'characters', 'signout', 'kick', 'reload'].includes(each),
  )) {
    const lines = oddities.map((argument) => `${verb} ${argument}\r\n`);
    await bo.type(`${lines.join('')}done_${verb}`, new RegExp(`"done_${verb}"`));
    await sleep(120); // to stay under the limit on lines
  }
  assert.ok(!bo.bytes.includes('\x1b[H'));
  await bo.type('score', /Bo, Fighter/);
});

test('namesakes are told apart, charges released, and the knocked out finished', async (t) => {
  const server = new Server(t);
  server.editWorld(
    '{ mob = "dummy"',
    '{ mob = "rat", region = [16, 10, 17, 11] }, { mob = "dummy"',
  );
  server.editWorld('hp = 100\n', 'hp = 10\ndefeat = "knockout"\n');
  server.editWorld(
    '[ability.jab]',
    `[ability.sling]
     range = 9
     charge_time = 60
     charge_minimum = 0.5
     effects = [{ type = "damage", amount = 40 }]
     [ability.jab]`,
  );
  server.editWorld('"duck"]', '"duck", "sling"]');
  const bo = await Mud.guest(await server.start(), 'Bo');
  await bo.type('cast sl at 2.rat', /You begin sling/);
  await bo.type('release', /The rat is knocked out/);
  assert.match(await bo.type('look', /6 east.*/), /3 east\n[^]*6 east, nearly dead/);
  await bo.type('go 16 10', /The Field \(16, 10\)/);
  await bo.type('finish rat', /The rat dies/);
  await bo.type('look rat', /3 west/);
  await bo.type('look 1.rat', /dead\n[^]*rat tail/);
});
