/* The core, compiled to WebAssembly, behind typed calls. wasm/bridge.c is the other half. */
import type { Order, Refusal } from '#proto/snapshot_pb';
import type { Point } from '../geometry';

type Status = number;

interface Bridge {
  memory: WebAssembly.Memory;
  _initialize(): void;
  results(): number;
  inbox(size: number): number;
  statusName(status: Status): number;
  enterZone(rulesSize: number, tileCount: number): Status;
  reconcile(size: number): Status;
  setTile(x: number, y: number, tile: number): Status;
  steer(x: number, y: number, sprint: boolean): Status;
  walkTo(x: number, y: number): Status;
  order(type: number, def: number, value: number, hasPoint: boolean, x: number, y: number): Status;
  advance(seconds: number): void;
  nextInput(): number;
  prediction(): number;
  check(ability: number): Refusal;
  charges(ability: number): number;
  level(pool: number): number;
  hasSight(x: number, y: number): number;
  beginSnapshot(tick: bigint): void;
  place(slot: number, x: number, y: number, jumps: boolean): Status;
  picture(slot: number): void;
}

/* Each lists the results of one call, in order. A truth is 0 or 1. */
const POINT = ['x', 'y'] as const;
const INPUT = ['sequence', 'moveX', 'moveY', 'sprint', 'orderCount'] as const;
const PREDICTION = [
  ...POINT,
  ...(['facingX', 'facingY', 'mp', 'ep', 'isSprinting', 'isWalking', 'isLed'] as const),
  ...(['casting', 'castDuration', 'castRemaining'] as const),
  ...(['unansweredInputs', 'queuedInputs', 'inputLag'] as const),
  ...(['correctionCount', 'lastCorrection', 'largestCorrection'] as const),
] as const;

export type Input = Record<(typeof INPUT)[number], number>;
export type Prediction = Record<(typeof PREDICTION)[number], number>;

export interface Readiness {
  refusal: Refusal;
  wait: number /* seconds */;
}

export class Core {
  private constructor(private readonly bridge: Bridge) {}

  static async load(bytes: BufferSource): Promise<Core> {
    /* The C library's formatting links in calls for files, which the core never makes. */
    const noSystem = new Proxy({}, { get: () => () => 52 /* ENOSYS */ });
    const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: noSystem });
    const bridge = instance.exports as unknown as Bridge;
    bridge._initialize();
    return new Core(bridge);
  }

  enterZone(rules: Uint8Array, tiles: Uint8Array): void {
    const inbox = this.inbox(rules.length + tiles.length);
    inbox.set(rules);
    inbox.set(tiles, rules.length);
    this.require(this.bridge.enterZone(rules.length, tiles.length));
  }

  reconcile(capture: Uint8Array): void {
    this.inbox(capture.length).set(capture);
    this.require(this.bridge.reconcile(capture.length));
  }

  setTile(x: number, y: number, tile: number): void {
    this.require(this.bridge.setTile(x, y, tile));
  }

  steer(direction: Point, sprint: boolean): void {
    this.bridge.steer(direction.x, direction.y, sprint);
  }

  walkTo(point: Point): void {
    this.bridge.walkTo(point.x, point.y);
  }

  /* False if it cannot ride on an input, as when too many are waiting. */
  order({ type, def, value, point }: Order): boolean {
    return this.bridge.order(type, def, value, !!point, point?.x ?? 0, point?.y ?? 0) === 0;
  }

  advance(seconds: number): void {
    this.bridge.advance(seconds);
  }

  nextInput(): Input | undefined {
    return this.bridge.nextInput() ? this.results(INPUT) : undefined;
  }

  prediction(): Prediction | undefined {
    return this.bridge.prediction() ? this.results(PREDICTION) : undefined;
  }

  check(ability: number): Readiness {
    return { refusal: this.bridge.check(ability), ...this.results(['wait']) };
  }

  /* Undefined for an ability that is left to the server. */
  charges(ability: number): number | undefined {
    const count = this.bridge.charges(ability);
    return count < 0 ? undefined : count;
  }

  /* Undefined for a pool that is not predicted. */
  level(pool: number): number | undefined {
    const level = this.bridge.level(pool);
    return level < 0 ? undefined : level;
  }

  hasSight({ x, y }: Point): boolean {
    return this.bridge.hasSight(x, y) !== 0;
  }

  beginSnapshot(tick: bigint): void {
    this.bridge.beginSnapshot(tick);
  }

  place(slot: number, { x, y }: Point, jumps: boolean): void {
    this.require(this.bridge.place(slot, x, y, jumps));
  }

  picture(slot: number): Point {
    this.bridge.picture(slot);
    return this.results(POINT);
  }

  private inbox(size: number): Uint8Array {
    const address = this.bridge.inbox(size);
    if (address === 0) {
      throw new Error('out of memory');
    }
    return new Uint8Array(this.bridge.memory.buffer, address, size);
  }

  private results<Name extends string>(names: readonly Name[]): Record<Name, number> {
    const values = new Float64Array(this.bridge.memory.buffer, this.bridge.results(), names.length);
    return Object.fromEntries(names.map((name, i) => [name, values[i]])) as Record<Name, number>;
  }

  private require(status: Status): void {
    if (status !== 0) {
      const text = new Uint8Array(this.bridge.memory.buffer, this.bridge.statusName(status));
      throw new Error(new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
    }
  }
}
