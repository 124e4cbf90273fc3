/* A player who trades and warps without rest, and comes back through any gateway. */
import { setTimeout as sleep } from 'node:timers/promises';
import { FailureCode } from '#proto/session_pb';
import { EventType, OrderType, TradeStep, type Trade } from '#proto/snapshot_pb';
import { PASSWORD, Player } from '../../server/support/player';
import { until } from '../../server/support/until';
import { useStone, type ClusterNode } from '../support/cluster';
import { GOODS, PlayClock, type Loss, type Sighting } from './checks';
import { between, chance, pick } from './random';

const ZONES = ['north', 'east', 'south', 'west'];

/** What the bots share with the run. */
export interface Playground {
  readonly gateways: ClusterNode[];
  readonly isDatabaseUp: boolean;
  readonly isCalm: boolean; // the bots stand still, to be counted
  readonly isOver: boolean;
  count(what: string): void;
  noteLoss(name: string, loss: Loss): void;
  fail(problem: string): void;
}

export class Bot {
  private readonly clock = new PlayClock();
  private token: string;
  private zone = '';
  private heardAt = Date.now();
  private snapshotsSeen = 0;
  private snapshotsSampled = 0;
  private asker = 0n;

  constructor(
    private readonly run: Playground,
    readonly name: string,
    public player: Player,
    /** Warps and trades are saved at once, so only one who does neither tests the regular saves. */
    private readonly isIdle: boolean,
  ) {
    this.token = player.joined?.token ?? '';
    this.follow(player);
    if (isIdle) {
      this.warp();
    }
  }

  async play(): Promise<void> {
    /* Some give a silent gateway up at once, and some wait for longer than a failover takes. */
    let patience = between(2, 20) * 1000;
    while (!this.run.isOver) {
      await sleep(between(50, 200));
      if (this.player.isClosed || Date.now() - this.heardAt > patience) {
        await this.reconnect();
        patience = between(2, 20) * 1000;
      } else if (this.player.isInZone && !this.run.isCalm && !this.isIdle) {
        this.act();
      }
    }
    this.player.socket.terminate();
  }

  /** Waits for three seconds of snapshots on one connection. */
  async awaitPlay(): Promise<void> {
    let [player, start] = [this.player, this.player.snapshots];
    await until(() => {
      if (player !== this.player) {
        [player, start] = [this.player, 0];
      }
      return player.snapshots >= start + 30;
    }, `${this.name} to be playing again`);
  }

  /** Whom it sees, if it has had a snapshot since the last call. */
  sample(): Sighting[] {
    const { snapshots, isInZone, view, zone } = this.player;
    const isNew = isInZone && snapshots !== this.snapshotsSampled;
    this.snapshotsSampled = snapshots;
    return (isNew ? [...view.slots.values()] : []).map(({ entry }) => ({
      name: entry.name,
      place: `${zone?.id ?? ''} as ${entry.entity}`,
    }));
  }

  private async reconnect(): Promise<void> {
    this.player.socket.removeAllListeners('message').terminate();
    this.player.isClosed = true;
    const gateway = pick(this.run.gateways) ?? { url: '' };
    const player = await Player.open(gateway, { handshakeTimeout: 2000 }).catch(() => undefined);
    if (player === undefined) {
      return;
    }
    this.follow(player);
    player.send({ case: 'hello', value: { version: 1 } });
    if (this.token !== '') {
      player.send({ case: 'resume', value: { token: this.token } });
    } else {
      player.send({ case: 'signIn', value: { name: this.name, password: PASSWORD } });
    }
  }

  private follow(player: Player): void {
    this.player = player;
    this.heardAt = Date.now();
    this.snapshotsSeen = 0;
    player.socket.on('message', () => {
      this.readLogin();
      if (player.snapshots !== this.snapshotsSeen) {
        this.snapshotsSeen = player.snapshots;
        this.readSnapshot();
      }
    });
  }

  private readLogin(): void {
    const { player } = this;
    const failure = player.failures.shift();
    if (failure?.code === FailureCode.TOKEN) {
      this.run.fail(`${this.name} has to sign in again`);
      this.token = '';
    }
    if (failure !== undefined) {
      this.run.count(`failures: ${FailureCode[failure.code].toLowerCase()}`);
      player.socket.terminate();
    } else if (player.joined !== undefined) {
      this.run.count('logins');
      this.token = player.joined.token;
      player.joined = undefined;
    } else if (player.account !== undefined && this.token === '') {
      player.account = undefined;
      player.send({ case: 'play', value: { name: this.name } });
    }
  }

  private readSnapshot(): void {
    const { player } = this;
    this.heardAt = Date.now();
    const loss = this.clock.read(player.count('moment'), this.run.isDatabaseUp);
    if (loss !== undefined) {
      this.run.noteLoss(this.name, loss);
    }
    if (player.zone !== undefined && player.zone.id !== this.zone) {
      this.zone = player.zone.id;
      this.run.count('warps');
    }
    for (const { type, value, source } of player.view.events.splice(0)) {
      if (type === EventType.TRADE && value === BigInt(TradeStep.ASKED)) {
        this.asker = source;
      } else if (type === EventType.TRADE && value === BigInt(TradeStep.DONE)) {
        /* Both sides hear of it. */
        if (source > (player.zone?.ownEntity ?? 0n)) {
          this.run.count('trades');
        }
      }
    }
  }

  private act(): void {
    const { player } = this;
    const { trade } = player.view;
    if (trade?.open) {
      this.bargain(trade);
    } else if (this.asker !== 0n) {
      player.order({ type: OrderType.TRADE, target: this.asker });
      this.asker = 0n;
    } else if (chance(0.04)) {
      this.warp();
    } else if (chance(0.3)) {
      const others = [...player.view.slots.values()].filter((each) => each !== player.self);
      player.order({ type: OrderType.TRADE, target: pick(others)?.entry.entity });
    }
  }

  private bargain(trade: Trade): void {
    const { player } = this;
    if (trade.own?.offers.length === 0 && chance(0.9)) {
      const def = player.number('items', pick(GOODS) ?? '');
      player.order({ type: OrderType.OFFER, def, value: Math.ceil(between(0, 30)) });
    } else if (trade.own?.accepted !== true) {
      player.order({ type: OrderType.ACCEPT_TRADE, value: trade.revision });
      /* So that a trade and a handover often fall in one tick. */
      if (trade.theirs?.accepted && chance(0.3)) {
        this.warp();
      }
    }
  }

  private warp(): void {
    useStone(this.player, pick(ZONES.filter((zone) => zone !== this.zone)) ?? '');
  }
}
