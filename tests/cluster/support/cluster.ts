/* A cluster of real processes, with a database of its own on the given services. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { OrderType } from '#proto/snapshot_pb';
import type { Player } from '../../server/support/player';
import { PROGRAM, Server, type Owner } from '../../server/support/server';
import { Services } from '../../server/support/services';
import { until } from '../../server/support/until';

export const WORLD = 'tests/cluster/world';

export type Role = 'gateway' | 'zones' | 'both';

/** Unlike `fray` of the server's tests, it lets other tests run meanwhile. Throws if that fails. */
export async function fray(...parameters: string[]): Promise<string> {
  return (await promisify(execFile)(PROGRAM, parameters)).stdout;
}

export class ClusterNode extends Server {
  constructor(
    owner: Owner,
    readonly name: string,
    readonly role: Role,
    public nats: string,
  ) {
    super(owner, WORLD);
  }

  override command(...options: string[]): string[] {
    const role = this.role === 'both' ? [] : ['--role', this.role];
    return super.command('--nats', this.nats, '--name', this.name, ...role, ...options);
  }

  freeze(): void {
    process.kill(this.pid, 'SIGSTOP');
  }

  thaw(): void {
    process.kill(this.pid, 'SIGCONT');
  }

  async logs(pattern: RegExp): Promise<void> {
    await until(
      () => pattern.test(this.log),
      () => `${String(pattern)} in the log of ${this.name}:\n${this.log}`,
    );
  }

  /** Waits until /healthz says that. */
  async reports(pattern: RegExp): Promise<void> {
    await until(
      async () => pattern.test((await this.get('/healthz')).text),
      () => `${String(pattern)} from ${this.name}, whose log is:\n${this.log}`,
    );
  }
}

export class Cluster {
  readonly nodes: ClusterNode[] = [];
  /** For each node that `start` starts. */
  options: string[] = [];
  private readonly endings: (() => Promise<void>)[] = [];

  private constructor(
    readonly services: Services,
    readonly database: string,
    readonly nats: string,
  ) {}

  /** It has no nodes yet. Without `shared`, it starts services of its own, which it may break. */
  static async create(owner: Owner, shared?: Services): Promise<Cluster> {
    const services = shared ?? new Services();
    await services.run('start');
    const [database, nats] = [await services.newDatabase(), await services.run('url', 'nats')];
    const cluster = new Cluster(services, database, nats);
    owner.after(() => cluster.stop().finally(() => (shared ? undefined : services.close())));
    return cluster;
  }

  /** Without starting it. */
  add(name: string, role: Role): ClusterNode {
    const node = new ClusterNode(
      { after: (work) => this.endings.push(work) },
      name,
      role,
      this.nats,
    );
    node.database = this.database;
    this.nodes.push(node);
    return node;
  }

  /** Returns once zones can be given to it. */
  async start(name: string, role: Role): Promise<ClusterNode> {
    return this.launch(this.add(name, role));
  }

  /** The same for one that has been added. */
  async launch(node: ClusterNode, ...options: string[]): Promise<ClusterNode> {
    await node.start(...this.options, ...options);
    const id = await node.metric('fray_node_id');
    await until(
      async () => (await this.query(`SELECT is_on_bus FROM nodes WHERE id = ${id}`)) === '1',
      `${node.name} to be up`,
    );
    return node;
  }

  /** The first zone to start goes to host1, and the next to host2. */
  async startFour(): Promise<Record<`${'host' | 'gateway'}${1 | 2}`, ClusterNode>> {
    const host1 = await this.start('host1', 'zones');
    const [host2, gateway1, gateway2] = await Promise.all([
      this.start('host2', 'zones'),
      this.start('gateway1', 'gateway'),
      this.start('gateway2', 'gateway'),
    ]);
    return { host1, host2, gateway1, gateway2 };
  }

  /** Runs `fray cluster`. */
  async operate(...words: string[]): Promise<string> {
    return fray('cluster', ...words, '--db', this.database);
  }

  async query(sql: string): Promise<string> {
    return (await promisify(execFile)('psql', ['-XAtq', '-c', sql, this.database])).stdout.trim();
  }

  /** The name of its node. */
  async hostOf(zone: string): Promise<string> {
    return this.query(`SELECT name FROM zones JOIN nodes ON id = host WHERE zone = '${zone}'`);
  }

  async makeBuilder(player: Player): Promise<void> {
    await fray('role', '--db', this.database, player.account?.name ?? '', 'builder');
    await player.hear(/role is now builder/);
  }

  /** Each node that is running must exit cleanly. */
  private async stop(): Promise<void> {
    for (const result of await Promise.allSettled(this.endings.map((end) => end()))) {
      if (result.status === 'rejected') {
        throw result.reason;
      }
    }
  }
}

export function useStone(player: Player, zone: string): void {
  player.order({ type: OrderType.USE, def: player.number('items', `${zone}_stone`) });
}

export async function warp(player: Player, zone: string): Promise<void> {
  useStone(player, zone);
  await player.enter(zone);
}
