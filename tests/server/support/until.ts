/* Waiting for a condition. The limit is only there to end a test that has already failed. */
import { setTimeout as sleep } from 'node:timers/promises';

type Absent = false | null | undefined;

const LIMIT_MS = Number(process.env.FRAY_TEST_PATIENCE ?? 90) * 1000;

export async function until<T>(
  look: () => T | Absent | Promise<T | Absent>,
  what: string | (() => string) = () => look.toString(),
): Promise<T> {
  const start = Date.now();
  while (Date.now() - start < LIMIT_MS) {
    const found = await look();
    if (found !== false && found !== null && found !== undefined) {
      return found;
    }
    await sleep(10);
  }
  throw new Error(`gave up waiting for ${typeof what === 'string' ? what : what()}`);
}
