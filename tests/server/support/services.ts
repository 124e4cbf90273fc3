/* A PostgreSQL and a nats-server of the test's own, run by tests/services. */
import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

export type Service = 'postgresql' | 'nats';
type Command = 'start' | 'stop' | 'kill' | 'restart' | 'freeze' | 'thaw' | 'url' | 'pids';

export class Services {
  readonly folder = mkdtempSync(path.join(tmpdir(), 'fray-services-'));
  private databases = 0;

  /** With `tls`, both demand TLS and credentials; the certificate is `folder`/certificate.pem. */
  constructor(private readonly tls = false) {}

  /** Without a service, it is for both. Gives the command's output. */
  async run(command: Command, service?: Service): Promise<string> {
    const env = {
      ...process.env,
      SERVICES_OWNER: String(process.pid),
      SERVICES_TLS: this.tls ? '1' : '',
    };
    const parameters = [this.folder, command, ...(service ? [service] : [])];
    return (await promisify(execFile)('tests/services', parameters, { env })).stdout.trim();
  }

  /** The URL of a new, empty database. */
  async newDatabase(): Promise<string> {
    const url = await this.run('url', 'postgresql');
    const name = `game_${++this.databases}`;
    psql(url, `CREATE DATABASE ${name}`);
    return url.replace(/\/postgres(?=\?|$)/, `/${name}`);
  }

  async close(): Promise<void> {
    await this.run('kill');
    rmSync(this.folder, { recursive: true });
  }
}

/** Gives a line for each row, with | between its values. */
export function psql(url: string, sql: string): string {
  return execFileSync('psql', ['-XAtq', '-c', sql, url], { encoding: 'utf8' }).trim();
}
