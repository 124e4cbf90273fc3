/* Runs the real program on a world and a database of its own. */
import { spawn, spawnSync, type ChildProcess, type SpawnSyncReturns } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { until } from './until';

export const PROGRAM = path.resolve(process.env.FRAY_BIN ?? 'build/bin/fray');

/* A zone host has only the last. */
const ADDRESSES = /Play at (\S+)\nTelnet at \S+:(\d+)|Metrics at (\S+)metrics/;

export function fray(...parameters: string[]): SpawnSyncReturns<string> {
  return spawnSync(PROGRAM, parameters, { encoding: 'utf8', timeout: 120_000 });
}

/** A test, or anything else that can be given work for its end. */
export interface Owner {
  after(work: () => Promise<void>): void;
}

export class Server {
  readonly folder = mkdtempSync(path.join(tmpdir(), 'fray-server-'));
  readonly world = path.join(this.folder, 'world');
  database = path.join(this.folder, 'game.db');
  readonly page = path.join(this.folder, 'page');
  url = '';
  telnetPort = 0;
  log = '';
  env = process.env;
  private child: ChildProcess | undefined;

  /** It is stopped when the test ends, and must then exit cleanly: that is how sanitizers report. */
  constructor(test: Owner, world = 'tests/server/world') {
    cpSync(world, this.world, { recursive: true });
    mkdirSync(this.page);
    writeFileSync(path.join(this.page, 'index.html'), '<title>Test</title>');
    test.after(async () => {
      const status = this.child === undefined ? 0 : await this.stop();
      rmSync(this.folder, { recursive: true });
      if (status !== 0) {
        throw new Error(`the server ended with ${String(status)}:\n${this.log}`);
      }
    });
  }

  static async start(test: Owner, ...options: string[]): Promise<Server> {
    return new Server(test).start(...options);
  }

  get pid(): number {
    return this.child?.pid ?? NaN;
  }

  get isRunning(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** All that `fray serve` needs to run on this server's files. */
  command(...options: string[]): string[] {
    const ports = ['--port', '0', '--telnet-port', '0'];
    return ['serve', this.world, '--db', this.database, '--web', this.page, ...ports, ...options];
  }

  async start(...options: string[]): Promise<this> {
    const child = spawn(PROGRAM, this.command(...options), { env: this.env });
    let output = '';
    this.child = child;
    child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (this.log += text));
    let hasEnded = false;
    child.on('close', () => (hasEnded = true));
    const found = await until(() => ADDRESSES.exec(output) ?? hasEnded, 'the server to start');
    if (found === true) {
      this.child = undefined;
      throw new Error(`the server did not start:\n${this.log}`);
    }
    this.url = found[1] ?? found[3] ?? '';
    this.telnetPort = Number(found[2]);
    return this;
  }

  /** Gives its exit status, or null if a signal killed it. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    const child = this.child;
    this.child = undefined;
    if (child?.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      child.kill('SIGCONT'); // in case it is frozen
      await once(child, 'close');
    }
    return child?.exitCode ?? null;
  }

  async get(page: string): Promise<{ status: number; text: string; headers: Headers }> {
    const response = await fetch(new URL(page, this.url));
    return { status: response.status, text: await response.text(), headers: response.headers };
  }

  /** The value of a series, written as /metrics writes it. */
  async metric(series: string): Promise<number> {
    const lines = (await this.get('/metrics')).text.split('\n');
    return Number(lines.find((line) => line.startsWith(`${series} `))?.split(' ')[1]);
  }

  query(sql: string, database = this.database): string {
    const result = spawnSync('sqlite3', ['-cmd', '.timeout 20000', database, sql], {
      encoding: 'utf8',
    });
    if (result.status !== 0) {
      throw new Error(`sqlite3 failed: ${result.error?.message ?? result.stderr}`);
    }
    return result.stdout.trim();
  }

  editWorld(from: string | RegExp, to: string, name = 'world.toml'): void {
    const file = path.join(this.world, name);
    const text = readFileSync(file, 'utf8');
    if (text.replace(from, to) === text) {
      throw new Error(`the world has no ${String(from)}`);
    }
    writeFileSync(file, text.replace(from, to));
  }
}
