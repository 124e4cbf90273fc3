/* Client-side prediction and interpolation: feeds snapshots to the core, and sends its inputs. */
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { EventType, type Order, OrderSchema, type WorldSnapshot } from '#proto/snapshot_pb';
import type { Point } from '../geometry';
import type { Session } from '../net/session';
import { poolOfResource } from '../state/catalog';
import type { Creature } from '../state/creatures';
import { Stream } from '../state/signal';
import type { Store } from '../state/store';
import type { Core, Input, Prediction } from './core';

const SPRINT = 0x01;
const JUMPS = [EventType.TELEPORT, EventType.RESPAWN];

export type OrderInit = MessageInitShape<typeof OrderSchema>;

export class Predictor {
  /* As of this frame; undefined until the zone's first snapshot. */
  prediction: Prediction | undefined;
  readonly inputs = new Stream<Input>(); /* each, once it has been sent */
  private orders: Order[] = []; /* waiting for an input, as in the predictor */
  private lastOrderId = 0;

  constructor(
    readonly core: Core,
    private readonly store: Store,
    private readonly session: Session,
  ) {
    store.terrain.subscribe((terrain) => {
      this.prediction = undefined;
      this.orders = [];
      if (terrain) {
        this.guard(() => core.enterZone(terrain.zone.predictionRules, terrain.tiles));
      }
    });
    store.tileChanges.listen(({ x, y, tile }) => this.guard(() => core.setTile(x, y, tile)));
    store.snapshots.listen((snapshot) => this.guard(() => this.take(snapshot)));
  }

  /* Where to draw a creature in this frame. */
  renderPosition(creature: Creature): Point {
    const own = creature.id === this.store.ownId ? this.prediction : undefined;
    return own ?? this.core.picture(creature.slot);
  }

  /* Returns the id that a refusal of it will carry. */
  order(init: OrderInit): number {
    const order = create(OrderSchema, init);
    order.id = ++this.lastOrderId;
    if (this.store.stage.get() === 'playing' && this.core.order(order)) {
      this.orders.push(order);
    }
    return order.id;
  }

  advance(seconds: number): void {
    if (this.store.stage.get() !== 'playing') {
      return;
    }
    this.core.advance(seconds);
    this.sendInputs();
    this.prediction = this.core.prediction();
    const self = this.store.self.get();
    if (this.prediction && self) {
      this.store.mp.set({ current: Math.floor(this.prediction.mp), max: self.mpMax });
      this.store.ep.set({ current: Math.floor(this.prediction.ep), max: self.epMax });
      this.store.resources.set(
        self.resources.map(({ resource, current, max }) => ({
          ...{ resource, max },
          current: Math.floor(this.core.level(poolOfResource(resource)) ?? current),
        })),
      );
    }
  }

  private sendInputs(): void {
    for (let input = this.core.nextInput(); input; input = this.core.nextInput()) {
      const { sequence, moveX, moveY } = input;
      const clientTimeMs = performance.now() >>> 0;
      const actionFlags = input.sprint ? SPRINT : 0;
      const orders = this.orders.splice(0, input.orderCount);
      const value = { sequence, clientTimeMs, moveX, moveY, actionFlags, orders };
      this.session.send({ case: 'input', value });
      this.inputs.emit(input);
    }
  }

  private take(snapshot: WorldSnapshot): void {
    const jumpers = new Set([
      ...snapshot.entered.map((entry) => entry.entity),
      ...snapshot.events.filter((event) => JUMPS.includes(event.type)).map((event) => event.target),
    ]);
    this.core.beginSnapshot(snapshot.tick);
    for (const creature of this.store.creatures.all()) {
      this.core.place(creature.slot, creature, jumpers.has(creature.id));
    }
    if (snapshot.prediction.length > 0) {
      this.core.reconcile(snapshot.prediction);
    }
  }

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.session.end(`This page cannot follow the server (${String(error)}). Try reloading it.`);
    }
  }
}
