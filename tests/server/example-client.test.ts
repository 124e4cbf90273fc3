/* The protocol can be spoken by one who knows only proto/ and docs/protocol.md. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { Server } from './support/server';

async function runClient(server: Server, password: string): Promise<string> {
  const address = `${server.url.replace('http', 'ws')}ws`;
  const command = ['web/tools/run.js', 'examples/client.ts', address, 'Ana', password];
  return (await promisify(execFile)(process.execPath, command, { timeout: 300_000 })).stdout;
}

test('the example client signs in, kills a monster and loots it', async (t) => {
  const server = await Server.start(t);
  const story = await runClient(server, 'correct horse');
  assert.match(story, /^Ana enters The Field\.\nThe rat has \d+ HP\.\n/);
  assert.match(story, /The rat has 0 HP\.\nThe rat is dead\.\nAna holds .*\b1 tail\b/);
  assert.equal(server.query('SELECT name FROM characters'), 'Ana');
  await assert.rejects(runClient(server, 'wrong horse'), /Error: .*password/);
});
