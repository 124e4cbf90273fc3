/* The network panel's pretended latency. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DelayLine } from '../../web/src/net/delay';

test('jitter never reorders, even once the delay is taken away', async () => {
  const line = Object.assign(new DelayLine(), { latency: 20, jitter: 40 });
  const sent = Array.from({ length: 50 }, (_, i) => i);
  const heard: number[] = [];
  sent.forEach((i) => line.pass(() => heard.push(i)));
  Object.assign(line, { latency: 0, jitter: 0 });
  assert.deepEqual(heard, []);
  await new Promise<void>((resolve) => line.pass(resolve));
  assert.deepEqual(heard, sent);
});
