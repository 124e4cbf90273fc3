/* Shops, banks, trades, quests and doors over telnet. */
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { MARKET } from './support/market';
import { DO, IAC, Mud } from './support/mud';
import { Server } from './support/server';
import { until } from './support/until';

const GMCP = 201;

async function start(t: TestContext): Promise<Server> {
  return new Server(t, MARKET).start();
}

test('a MUD player shops and banks', async (t) => {
  const ana = await Mud.guest(await start(t), 'Ana');
  await ana.type('help trading', /buy \[COUNT\] ITEM +Buy from a shop/);
  await ana.type('look', /smith.*keeps a shop/);
  const list = await ana.type('talk smith', /You have 10 coins/);
  assert.match(list, /ring: 3 coins, finger, strength \+2\n/);
  assert.match(list, /would pay, for each:\n {2}pelt: 2 coins\n/);
  await ana.type('look key', /It leaves you 6 coins\./);
  await ana.type('buy', /Type: buy \[COUNT\] ITEM/);
  await ana.type('buy 0 rings', /Give a number from 1 to/);
  await ana.type('buy moon', /Nobody here sells "moon"/);
  await ana.type('buy knife', /cannot do that with iron knife\. You need 25 coins and have 10\./);
  await ana.type('buy 2 rings from smith', /You get 2 x ring/);
  await ana.type('wear ring\r\nwear ring', /equip ring[^]*equip ring/);
  await ana.type('i', /ring x2 \(finger x2\)/);
  await ana.type('sell keepsake', /buys no keepsake/);
  await ana.type('sell all pelts', /You get 6 x coin/);
  await ana.type('deposit 7 coins', /part with 7 x coin/);
  await ana.type('bank', /Your bank holds:\n {2}coin x7\n/);
  await ana.type('withdraw pelt', /You have no "pelt" in the bank/);
  await ana.type('withdraw all coins', /You get 7 x coin/);
});

test('a MUD player follows a quest to a level, and opens a door', async (t) => {
  const ana = await Mud.guest(await start(t), 'Ana');
  ana.socket.write(Buffer.from([IAC, DO, GMCP]));
  await ana.type('quests', /You are on no quest/);
  await ana.type('look', /hunter.*has a quest for you/);
  await ana.type('talk hunter', /1\. Start/);
  await ana.type('1', /You take on "A warm winter"/);
  await ana.type(
    'quests',
    /Help the hunter, Ana\.\n {2}\[ \] wolf: 0 of 1\n {2}\[x\] pelt: 2 of 2/,
  );
  await until(() => ana.bytes.includes('"objectives":[{"text":"wolf","progress":0,"count":1}'));
  await ana.type('kill wolf', /You have done all that "A warm winter" asks/);
  await ana.type('look', /hunter.*has your reward/);
  assert.doesNotMatch(
    (await ana.type('score\r\nwho', /playing/)) + (await ana.type('i', /You carry/)),
    /quest\./,
  );
  await ana.type('talk hunter', /2\. Finish/);
  await ana.type('2', /You reach level 2!/);
  await ana.type('score', /Level 2, 60 experience; level 3 at 150\n/);
  await until(() => ana.bytes.includes('Char.Status {"level":2,"xp":60,"nextxp":150}'));
  await ana.type('quests', /Finished: A warm winter/);

  await ana.type('look', /\+ gate, \d east, closed/);
  await ana.type('open hatch', /You see no such door/);
  await ana.type('open', /You need 1 key and have none\./);
  await ana.type('buy key', /You get key/);
  await ana.type('open gate', /The gate opens\./);
  await ana.type('open gate', /The gate is open already\./);
  await ana.type('look', /\/ gate, .*, open/);
  await ana.type('close', /The gate closes\./);
});

test('MUD players trade, and one cannot swap an offer under the other', async (t) => {
  const server = await start(t);
  const [ana, ben] = [await Mud.guest(server, 'Ana'), await Mud.guest(server, 'Ben')];
  await ana.type('accept', /You have no invitation, and no trade/);
  await ana.type('trade with ben', /You ask Ben to trade/);
  await ben.expect(/Ana wants to trade with you\.\n {2}Type accept or decline/);
  await ben.type('decline', /Your trade is off/);
  await ana.type('trade ben', /You ask Ben to trade/);
  await ben.type('accept', /You are trading with Ana/);
  await ana.type('offer keepsake', /It is bound to you/);
  await ana.type('offer 2 pelts', /You offer: 2 pelts/);
  await ben.type('offer 9 coins', /You offer: 9 coins\n {2}Ana offers: 2 pelts/);
  await ben.type('offer 1 coin\r\ntrade', /You offer: 1 coin/);
  await ana.type(
    'accept',
    /The offer has just changed.*\n {2}You offer: 2 pelts\n {2}Ben offers: 1 coin/,
  );

  await ben.type('invite ana', /Ana/);
  await ben.type('accept', /You accept the trade/);
  await ana.type('accept', /Ana joins/);
  await until(async () =>
    (await ana.type('accept', /You accept|just changed/)).includes('You accept'),
  );
  await ben.expect(/You get 2 x pelt[^]*Your trade with Ana is done/);
});

test('an ability that is named like one of these commands is still cast by its name', async (t) => {
  const server = new Server(t, MARKET);
  server.editWorld('[ability.brace]', '[ability.brace]\nname = "Close"');
  const ana = await Mud.guest(await server.start(), 'Ana');
  await ana.type('close', /You use Close/);
});
