/* `fray replay --watch`. What the page shows at a tick is checked against the run's own trace. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { fray, PROGRAM } from '../../server/support/server';
import { until } from '../../server/support/until';
import { Player } from '../support/player';

const SCENARIO = 'tests/browser/worlds/duel.toml';

interface Wolf {
  hp: number;
  threat: { hero?: number };
}

/* Gives the wolf at each tick. */
function record(file: string): Wolf[] {
  const { status, stdout, stderr } = fray('run', SCENARIO, '--trace', '--record', file);
  assert.equal(status, 0, stderr);
  const lines = stdout.trim().split('\n');
  return lines.map((line) => (JSON.parse(line) as { actors: { wolf: Wolf } }).actors.wolf);
}

function watch(test: TestContext, file: string): Promise<string> {
  const child = spawn(PROGRAM, ['replay', file, '--watch']);
  let output = '';
  test.after(() => child.kill());
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  return until(() => /^Watch at (\S+)\n/m.exec(output)?.[1], 'the viewer to start');
}

class Viewer {
  constructor(
    readonly player: Player,
    private readonly trace: Wolf[],
  ) {}

  async tick(): Promise<number> {
    return Number(await this.control('Tick').inputValue());
  }

  control(name: string) {
    return this.player.page.getByLabel(name, { exact: true });
  }

  async press(key: string, expectedTick: number): Promise<void> {
    await this.player.page.keyboard.press(key);
    await this.showsWolfAt(expectedTick);
  }

  async showsWolfAt(tick: number): Promise<void> {
    await until(async () => (await this.tick()) === tick, `tick ${tick}`);
    await this.player.reads('Target', `HP: ${Math.ceil(this.trace[tick]?.hp ?? NaN)}/500`);
  }

  async isPaused(): Promise<void> {
    await this.player.page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  }
}

async function playAndPause(viewer: Viewer): Promise<void> {
  const { page } = viewer.player;
  await until(async () => (await viewer.tick()) > 3, 'it to play by itself');
  await page.keyboard.press('Space');
  await viewer.isPaused();
  const tick = await viewer.tick();
  await page.evaluate(async () => {
    for (const start = performance.now(); performance.now() < start + 500;) {
      await new Promise(requestAnimationFrame);
    }
  });
  assert.equal(await viewer.tick(), tick);
}

/* A chapter ends at tick 300. */
async function seek(viewer: Viewer): Promise<void> {
  await viewer.control('Follow').focus();
  await viewer.control('Follow').selectOption({ label: 'wolf' });
  await viewer.control('Tick').fill('300');
  await viewer.press('Enter', 300);
  await viewer.press('.', 301);
  await viewer.press(',', 300);
  await viewer.press('End', 700);
  await viewer.player.reads('Target', '[DEAD]');
  await viewer.press('Home', 1);
  await viewer.control('Position').fill('400');
  await viewer.control('Position').blur();
  await viewer.press('ArrowLeft', 350);
}

async function explain({ player }: Viewer, threat: number): Promise<void> {
  await player.page.keyboard.press('m');
  await player.reads('Mind', /^Emotionangry$/);
  await player.reads('Mind', /^Combatin combat$/);
  await player.reads('Mind', /^Plan: \w+/);
  await player.reads('Mind', new RegExp(`^hero${Math.round(threat)}$`));
  await player.screenshot('recording');
}

async function playToTheEnd(viewer: Viewer): Promise<void> {
  await viewer.control('Speed').selectOption('16');
  await viewer.press('Space', 700);
  await viewer.isPaused();
  await viewer.player.reads('Log', 'wolf dies, slain by');
}

export async function watchARecording(test: TestContext, browser: Browser): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), 'fray-recording-'));
  test.after(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'duel.frayrec');
  const trace = record(file);
  const viewer = new Viewer(await Player.open(test, browser, await watch(test, file)), trace);
  await playAndPause(viewer);
  await seek(viewer);
  await explain(viewer, trace[350]?.threat.hero ?? NaN);
  await playToTheEnd(viewer);
}
