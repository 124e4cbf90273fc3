/* Players at different gateways, on real services. tests/social has the rest, in simulation. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FailureCode } from '#proto/session_pb';
import { Mud } from '../server/support/mud';
import { Player } from '../server/support/player';
import { until } from '../server/support/until';
import { Cluster, warp } from './support/cluster';

test('a browser and a MUD player at different gateways talk, and stay a party', async (t) => {
  const cluster = await Cluster.create(t);
  const { gateway1, gateway2 } = await cluster.startFour();
  const [ana, bo] = await Promise.all([Player.member(gateway1, 'Ana'), Mud.member(gateway2, 'Bo')]);
  /* Gateways that have only just started take up to a second to meet. */
  await until(async () => !(await bo.type('tell Ana psst', /You tell|Nobody/)).includes('Nobody'));
  await ana.hear(/psst/);

  await ana.command('invite Bo', /You invite Bo/);
  await bo.type('accept', /Bo joins the party/);
  await warp(ana, 'east');
  await bo.type('party this way', /You tell the party/);
  await ana.hear(/this way/);
  await until(() => ana.party?.members[1]?.zoneName === 'North' && ana.party.members[1].hpMax > 0);
  /* The list comes from the database, which learns of a warp with the next save. */
  const savedZone = () => cluster.query("SELECT zone FROM characters WHERE name = 'Ana'");
  await until(async () => (await savedZone()) === 'east');
  const list = await bo.type('who', /2 playing:(\s+\w+, fighter, in \w+){2}\n/);
  assert.match(list, /Ana, fighter, in East/);
  assert.match(list, /Bo, fighter, in North/);

  ana.send({ case: 'command', value: { line: 'shout ahoy', sequence: 7 } });
  await bo.expect(/Ana shouts, "ahoy"/);
  await gateway1.stop('SIGKILL');
  const back = await Player.resume(gateway2, ana);
  assert.equal(back.joined?.lastSequence, 7);
  await until(() => back.party?.members.map(({ name }) => name).join() === 'Ana,Bo');

  const elsewhere = await Player.signIn(await cluster.start('gateway3', 'gateway'), 'Ana');
  elsewhere.send({ case: 'signOut', value: {} });
  assert.equal((await back.failure()).code, FailureCode.TOKEN);
  await bo.expect(/Bo now leads the party/);
});
