/* `./dev chaos [FAULTS]`: kills and freezes a real cluster's processes at random, under bots. */
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Player } from '../../server/support/player';
import { until } from '../../server/support/until';
import { Cluster, type ClusterNode } from '../support/cluster';
import { Bot, type Playground } from './bot';
import { MAX_LOST_SECONDS, miscounts, TwinWatch, type Loss } from './checks';
import { allFaults, type Fault } from './faults';
import { between, pick } from './random';

const BOTS = 24;
const IDLE_BOTS = 4;
const FAULTS_PER_ROUND = 25;
const MAX_FAULTS_AT_ONCE = 3;
const SAMPLE_MS = 200;

/* In seconds. A lease is 8, so some nodes come back before they are replaced and some after. */
const FAULT_LENGTH = [0.5, 14] as const;
const FAULT_SPACING = [0.5, 6] as const;

function say(line: string): void {
  console.log(`${new Date().toISOString()} ${line}`);
}

class Run implements Playground {
  readonly problems: string[] = [];
  isCalm = false;
  isOver = false;
  private readonly bots: Bot[] = [];
  private readonly counts = new Map<string, number>();
  private readonly worst: Loss = { seconds: 0, avoidable: 0 };
  /** By victim. Each settles once its fault has been cured. */
  private readonly afflicted = new Map<string, Promise<void>>();

  constructor(private readonly cluster: Cluster) {}

  get gateways(): ClusterNode[] {
    return this.cluster.nodes.filter((node) => node.role === 'gateway');
  }

  get isDatabaseUp(): boolean {
    return !this.afflicted.has('postgresql');
  }

  count(what: string): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1);
  }

  fail(problem: string): void {
    say(`FAILED: ${problem}`);
    this.problems.push(problem);
  }

  noteLoss(name: string, { seconds, avoidable }: Loss): void {
    this.count('characters put back');
    this.worst.seconds = Math.max(this.worst.seconds, seconds);
    this.worst.avoidable = Math.max(this.worst.avoidable, avoidable);
    if (avoidable > MAX_LOST_SECONDS) {
      this.fail(`${name} lost ${seconds} s of play, ${avoidable} s with the database up`);
    }
  }

  async play(faults: number): Promise<void> {
    await this.populate();
    const background = [this.watchForTwins(), ...this.bots.map((bot) => bot.play())];
    try {
      for (let done = 0; done < faults && this.problems.length === 0; done += FAULTS_PER_ROUND) {
        await this.inflict(Math.min(FAULTS_PER_ROUND, faults - done));
        await this.audit();
      }
    } finally {
      this.isOver = true;
      await Promise.all([...background, ...this.afflicted.values()]);
    }
    await this.auditDatabase();
  }

  report(): void {
    const counts = [...this.counts].sort(([a], [b]) => a.localeCompare(b));
    console.table({
      ...Object.fromEntries(counts),
      'most play lost, in seconds': this.worst.seconds,
      'most lost with the database up': this.worst.avoidable,
    });
  }

  private async populate(): Promise<void> {
    const { gateway1 } = await this.cluster.startFour();
    await this.cluster.start('host3', 'zones');
    for (let number = 1; number <= BOTS; number++) {
      const name = `bot${number}`;
      this.bots.push(new Bot(this, name, await Player.member(gateway1, name), number <= IDLE_BOTS));
    }
  }

  private async watchForTwins(): Promise<void> {
    const watch = new TwinWatch();
    while (!this.isOver) {
      await sleep(SAMPLE_MS);
      watch.sample(this.bots.flatMap((bot) => bot.sample())).forEach((twin) => this.fail(twin));
    }
  }

  /** That many kills and freezes, among drains and stops. Returns once all have been cured. */
  private async inflict(count: number): Promise<void> {
    const faults = allFaults(this.cluster);
    for (let left = count; left > 0 && this.problems.length === 0;) {
      await sleep(between(...FAULT_SPACING) * 1000);
      await until(() => this.afflicted.size < MAX_FAULTS_AT_ONCE);
      const fault = pick(faults.filter(({ victim }) => !this.afflicted.has(victim)));
      if (fault !== undefined) {
        left -= fault.kind === 'kill' || fault.kind === 'freeze' ? 1 : 0;
        const cured = this.suffer(fault).catch((error: unknown) => this.fail(String(error)));
        this.afflicted.set(fault.victim, cured);
      }
    }
    await Promise.all(this.afflicted.values());
  }

  private async suffer(fault: Fault): Promise<void> {
    const { kind, victim, role } = fault;
    const seconds = between(...FAULT_LENGTH);
    if (this.cluster.nodes.some((node) => node.name === victim && !node.isRunning)) {
      this.fail(`${victim} has crashed`);
    }
    say(`${kind} ${victim} for ${seconds.toFixed(1)} s`);
    this.count(`${kind} ${role}`);
    await fault.begin();
    await sleep(seconds * 1000);
    await fault.end();
    say(`${victim} is back`);
    this.afflicted.delete(victim);
  }

  /** With no faults, everyone is soon playing again, on exactly one host. */
  private async audit(): Promise<void> {
    const hosts = this.cluster.nodes.filter((node) => node.role === 'zones');
    this.isCalm = true;
    await Promise.all(this.cluster.nodes.map((node) => node.reports(/^ok/)));
    await Promise.all(this.bots.map((bot) => bot.awaitPlay()));
    await until(async () => {
      const pages = await Promise.all(hosts.map(async (host) => (await host.get('/metrics')).text));
      const counts = pages.join('').match(/(?<=^fray_players\{.*\} )\d+/gm) ?? [];
      return counts.reduce((sum, count) => sum + Number(count), 0) === BOTS;
    }, `the hosts to have ${BOTS} players between them`);
    miscounts(this.bots.map((bot) => bot.player)).forEach((problem) => this.fail(problem));
    say(`audited after ${this.counts.get('trades') ?? 0} trades`);
    this.isCalm = false;
  }

  /** What the database holds once every node has been killed. */
  private async auditDatabase(): Promise<void> {
    await Promise.all(this.cluster.nodes.map((node) => node.stop('SIGKILL')));
    const node = await this.cluster.start('auditor', 'both');
    const players = [];
    for (const { name } of this.bots) {
      players.push(await Player.member(node, name, 'again'));
    }
    miscounts(players).forEach((problem) => this.fail(`in the database, ${problem}`));
  }
}

function keepLogs(cluster: Cluster): void {
  const folder = mkdtempSync(path.join(tmpdir(), 'fray-chaos-'));
  for (const { name, log } of cluster.nodes) {
    writeFileSync(path.join(folder, `${name}.log`), log);
  }
  say(`the nodes' logs are in ${folder}`);
}

async function main(faults: number): Promise<boolean> {
  let stopCluster = () => Promise.resolve();
  const cluster = await Cluster.create({ after: (work) => (stopCluster = work) });
  cluster.options = ['--max-new-accounts', String(BOTS), '--max-per-address', '1000'];
  const run = new Run(cluster);
  /* Such as a snapshot that does not follow from the last. */
  process.on('uncaughtException', (error) => run.fail(error.stack ?? error.message));
  await run.play(faults).catch((error: unknown) => run.fail(String(error)));
  await stopCluster().catch((error: unknown) => run.fail(String(error)));
  run.report();
  if (run.problems.length > 0) {
    keepLogs(cluster);
  }
  say(run.problems.length === 0 ? 'passed' : `failed:\n${run.problems.join('\n')}`);
  return run.problems.length === 0;
}

const faults = Number(process.argv[2] ?? 200);
if (!Number.isInteger(faults) || faults < 1) {
  console.error('Give the number of kills and freezes, or nothing for 200.');
  process.exit(2);
}
process.exit((await main(faults)) ? 0 : 1);
