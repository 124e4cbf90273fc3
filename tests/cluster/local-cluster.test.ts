/* What `./dev cluster` runs. */
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { Player } from '../server/support/player';
import { until } from '../server/support/until';
import { fray, warp, WORLD } from './support/cluster';

function isRunning(pid: string): boolean {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);
}

test('tests/local-cluster serves from both gateways, and SIGINT stops all of it', async (t) => {
  const script = spawn('tests/local-cluster', [WORLD, '--port', '0', '--telnet-port', '0']);
  const closed = once(script, 'close');
  t.after(() => script.kill());
  let output = '';
  for (const stream of [script.stdout, script.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output += text));
  }
  await until(() => output.includes('Ctrl-C stops it all') || script.exitCode !== null);
  const all = (pattern: RegExp) => output.match(pattern) ?? assert.fail(output);

  const [first = '', second = ''] = all(/(?<=Play at )\S+/g);
  const ana = await (await Player.connect({ url: first })).play('Ana');
  const bo = await (await Player.connect({ url: second })).play('Bo');
  await Promise.all([warp(ana, 'east'), warp(bo, 'east')]);
  await ana.see('Bo');
  const [database] = all(/(?<=db=')[^']+/);
  assert.equal((await fray('cluster', 'status', '--db', database)).match(/ up /g)?.length, 4);

  const [folder] = all(/(?<=passfile=)[^']+(?=\/pgpass)/);
  const services = execFileSync('tests/services', [`${folder}/services`, 'pids']).toString();
  const pids = [...all(/(?<= process )\d+/g), ...services.trim().split('\n')];
  assert.ok(pids.length >= 6 && pids.every(Number));
  script.kill('SIGINT');
  assert.deepEqual(await closed, [0, null]);
  assert.equal(all(/: .*stopped$/gm).length, 4);
  assert.deepEqual(pids.filter(isRunning), []);
  assert.ok(!existsSync(folder));
});
