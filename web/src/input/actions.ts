/* What the player can ask for, whether by key, click or touch. The server decides what happens. */
import { type Door, Targeting } from '#proto/catalog_pb';
import { EntityFlag, EventType, OrderType, Posture } from '#proto/snapshot_pb';
import { along, distance, type Point, rotated, wrapped } from '../geometry';
import type { Session } from '../net/session';
import type { Predictor, OrderInit } from '../predict/predictor';
import { type Creature, has, isDead, isDown, isFighting, NOBODY } from '../state/creatures';
import { Signal, watch } from '../state/signal';
import type { Store } from '../state/store';
import { doorCenter } from '../terrain/terrain';
import { Dealings } from './dealings';

/* The search radii of the targeting and interact keys, in tiles. */
const TARGET_SEARCH = 16;
const INTERACT_SEARCH = 8;
const DOOR_SEARCH = 4;
const MELEE_DISTANCE = 2.5;

const MAX_IMPLICIT_ORDERS = 32;

/* An ability, or an item and the ability that using it casts, if any. */
export interface Usable {
  ability: number;
  item: number;
}

function isEmptyCorpse(creature: Creature | undefined): boolean {
  return creature !== undefined && isDead(creature) && !has(creature, EntityFlag.HAS_LOOT);
}

export class Actions {
  /* The ground-targeted ability or item that is waiting for a click. */
  readonly aiming = new Signal<Usable | undefined>(undefined);
  readonly destination = new Signal<Point | undefined>(undefined);
  readonly dealings: Dealings;
  /* The ground under the mouse, if it is over the map. */
  cursor: () => Point | undefined = () => undefined;
  private isSprinting = false;
  private attacked = NOBODY;
  /* Recent orders that the player did not knowingly give. Their refusals are not shown. */
  private implicitOrders: number[] = [];

  constructor(
    private readonly store: Store,
    private readonly predictor: Predictor,
    session: Session,
  ) {
    this.dealings = new Dealings(store, (order) => this.order(order));
    const targetId = new Signal(NOBODY);
    store.target.subscribe((target) => targetId.set(target?.id ?? NOBODY));
    /* The server forgets the selection whenever it sends the zone. */
    watch([targetId, store.isExplaining, store.terrain], () => {
      if (store.stage.get() === 'playing') {
        const value = { entity: targetId.get(), explain: store.isExplaining.get() };
        session.send({ case: 'select', value });
      }
    });
    store.terrain.subscribe(() => this.aiming.set(undefined));
    this.deselectAfterDialogue();
    store.events.listen(({ type, target, order, text }) => {
      if (type === EventType.REFUSED && !this.implicitOrders.includes(order)) {
        store.notices.emit(text);
      } else if (type === EventType.DEATH && target === targetId.get()) {
        this.targetNextThreat(target === this.attacked);
      } else if (type === EventType.ITEM && isEmptyCorpse(store.target.get())) {
        store.target.set(undefined);
      }
    });
  }

  order(order: OrderInit, isImplicit = false): void {
    const id = this.predictor.order(order);
    if (isImplicit) {
      this.implicitOrders = [...this.implicitOrders.slice(-MAX_IMPLICIT_ORDERS), id];
    }
  }

  /*
   * `direction` is on the screen. On an isometric map it is turned by an eighth, so that two keys
   * together follow the grid. Tile movement has no diagonals, so there each key follows the grid.
   */
  steer(direction: Point, sprint: boolean): void {
    const turn = this.store.zone.tileMovement ? 0 : this.store.terrain.get()?.projection.rotation;
    this.isSprinting = sprint;
    this.predictor.core.steer(rotated(direction, -(turn ?? 0)), sprint);
    if (direction.x !== 0 || direction.y !== 0) {
      this.store.tutorialSteps.emit(sprint ? 'sprint' : 'move');
    }
  }

  walkTo(point: Point): void {
    this.predictor.core.walkTo(point);
    this.destination.set(point);
    this.store.tutorialSteps.emit('move');
  }

  /* Targets a creature and does its default action: talk or attack. */
  engage(creature: Creature): void {
    this.store.target.set(creature);
    if (this.store.canTalkTo(creature) && !isFighting(creature) && !isDead(creature)) {
      this.order({ type: OrderType.TALK, target: creature.id });
      this.store.tutorialSteps.emit('talk');
    } else if (creature.hostile && !isDead(creature)) {
      this.attack();
    }
  }

  attack(isImplicit = false): void {
    const target = this.enemy();
    if (target) {
      const type = target.posture === Posture.UNCONSCIOUS ? OrderType.FINISH : OrderType.ATTACK;
      this.order({ type, target: target.id, sprint: this.isSprinting }, isImplicit);
      this.attacked = target.id;
      this.store.tutorialSteps.emit('attack');
    }
  }

  /* `item` 0 takes everything. */
  loot(corpse: bigint, item = 0): void {
    this.order({ type: OrderType.LOOT, target: corpse, def: item });
    this.store.tutorialSteps.emit('loot');
  }

  /* Walks up to a door, and opens or closes it. */
  useDoor(door: Door): void {
    const isOpen = this.store.terrain.get()?.isDoorOpen(door);
    const value = this.store.zone.doors.indexOf(door) + 1;
    this.order({ type: isOpen ? OrderType.CLOSE_DOOR : OrderType.OPEN_DOOR, value });
  }

  /*
   * Loots the chosen corpse, or trades with whoever has asked or is chosen. Otherwise it turns to
   * the nearest corpse, speaker or door.
   */
  interact(): void {
    const { entity, loot } = this.store.selection.get();
    const offers = (creature: Creature) =>
      isDead(creature) ? has(creature, EntityFlag.HAS_LOOT) : this.store.canTalkTo(creature);
    const [nearest] = this.nearby(INTERACT_SEARCH, offers);
    const door = this.doorWithin(Math.min(DOOR_SEARCH, nearest ? this.away(nearest) : Infinity));
    const [target, [asker]] = [this.store.target.get(), this.dealings.requests.get()];
    const isPartner = this.dealings.canTradeWith(target) && !isFighting(target);
    if (loot.length > 0) {
      this.loot(entity);
    } else if (!this.store.trade.get().open && (asker !== undefined || isPartner)) {
      this.dealings.trade(asker ?? target?.id ?? NOBODY);
    } else if (door) {
      this.useDoor(door);
    } else if (nearest && isDead(nearest)) {
      this.loot(nearest.id);
    } else if (nearest) {
      this.engage(nearest);
    }
  }

  reply(choice: number): void {
    this.order({ type: OrderType.REPLY, value: choice, turn: this.store.dialogue.get().turn });
  }

  /* Takes up a posture, or stands if it has that one already. */
  togglePosture(posture: Posture): void {
    const value = this.store.self.get()?.posture === posture ? Posture.STANDING : posture;
    this.order({ type: OrderType.POSTURE, value });
  }

  /* Turns without moving. */
  face({ x, y }: Point): void {
    this.order({ type: OrderType.FACE, point: { x, y } }, true);
  }

  /* Whether the player has an ability for fallen allies, which are then worth selecting. */
  get canRevive(): boolean {
    const { abilities, definitions } = this.store;
    return abilities
      .get()
      .abilities.some(
        ({ ability }) => definitions.get().ability(ability).target === Targeting.DEAD_ALLY,
      );
  }

  /* The next enemy out from the player, or with -1 the one before. */
  cycleTarget(step: 1 | -1): void {
    const enemies = this.enemies();
    const at = enemies.findIndex((enemy) => enemy.id === this.store.target.get()?.id);
    this.store.target.set(enemies.at(at < 0 ? 0 : (at + step) % enemies.length));
  }

  /* Escape: cancels the first that applies of aiming, a window, a request, a dialogue and the fight. */
  cancel(): void {
    if (this.aiming.get()) {
      this.aiming.set(undefined);
    } else if (this.store.openWindow.get()) {
      this.store.openWindow.set('');
    } else if (this.dealings.requests.get().length > 0 || this.store.trade.get().partner) {
      this.dealings.cancelTrade(this.dealings.requests.get()[0]);
    } else if (this.store.dialogue.get().npc !== NOBODY) {
      this.reply(0);
    } else {
      this.order({ type: OrderType.STOP });
      this.store.target.set(undefined);
    }
  }

  /* The basic attack starts auto-attacking, so that its key need not be pressed for each swing. */
  use(usable: Usable, point = this.cursor()): void {
    if (!usable.item && usable.ability === this.store.abilities.get().attack && this.enemy()) {
      this.aiming.set(undefined);
      this.attack();
      return;
    }
    const aim = this.aim(usable, point);
    this.aiming.set(aim ? undefined : usable);
    if (aim) {
      const type = usable.item ? OrderType.USE : OrderType.CAST;
      this.order({ type, def: usable.item || usable.ability, ...aim });
      this.store.tutorialSteps.emit('cast');
    }
  }

  /* Called when the key or button of `use` is released. Fires a charged ability. */
  release(usable: Usable): void {
    const ability = this.store.definitions.get().ability(usable.ability);
    if (ability.chargeTime > 0 && !this.aiming.get()) {
      this.order({ type: OrderType.RELEASE }, true);
    }
  }

  /* The selected enemy, or else the nearest, which it then selects. */
  enemy(): Creature | undefined {
    const target = this.store.target.get();
    const enemy = target?.hostile && !isDead(target) ? target : this.enemies()[0];
    if (enemy) {
      this.store.target.set(enemy);
    }
    return enemy;
  }

  /* Otherwise the next heal or buff would go to whoever was last spoken to. */
  private deselectAfterDialogue(): void {
    const { dialogue, target, openWindow } = this.store;
    let speaker = NOBODY;
    watch([dialogue, openWindow], () => {
      const merchant = this.dealings.isAtMerchant ? this.dealings.merchant.get() : undefined;
      const npc = merchant?.id ?? dialogue.get().npc;
      const selected = target.get();
      if (npc === NOBODY && selected?.id === speaker && !isFighting(selected)) {
        target.set(undefined);
      }
      speaker = npc;
    });
  }

  /* After a kill, targets the next attacker, and keeps attacking if it is already in range. */
  private targetNextThreat(wasAttacking: boolean): void {
    const { creatures, ownId, abilities, definitions } = this.store;
    const isThreat = (creature: Creature) =>
      creature.hostile &&
      !isDead(creature) &&
      [creature.target, creatures.get(creature.target)?.owner].includes(ownId);
    const { range } = definitions.get().ability(abilities.get().attack);
    const [next] = this.nearby(TARGET_SEARCH, isThreat);
    if (next) {
      this.store.target.set(next);
    }
    if (wasAttacking && this.nearby(Math.max(range, MELEE_DISTANCE), isThreat).length > 0) {
      this.attack(true);
    }
  }

  /* Undefined if the player has yet to point at the ground. */
  private aim(usable: Usable, point?: Point): { target?: bigint; point?: Point } | undefined {
    const { target: selected, ownId, definitions } = this.store;
    const ability = definitions.get().ability(usable.ability);
    const target = selected.get();
    const living = target && !isDead(target) ? target : undefined;
    switch (usable.ability ? ability.target : Targeting.SELF) {
      case Targeting.SELF:
        return {};
      case Targeting.GROUND:
        return point && { point: { x: point.x, y: point.y } };
      case Targeting.ALLY:
        return { target: living && !living.hostile ? living.id : ownId };
      case Targeting.ANY:
        return { target: living?.id ?? ownId };
      case Targeting.DEAD_ALLY: {
        const fits = (creature: Creature) => isDown(creature) && !creature.hostile;
        return {
          target: (target && fits(target) ? target : this.nearby(TARGET_SEARCH, fits)[0])?.id,
        };
      }
      case Targeting.ENEMY: {
        const enemy = this.enemy();
        return !enemy && ability.area ? { point: this.ahead() } : { target: enemy?.id };
      }
    }
  }

  private ahead(): Point | undefined {
    const { prediction } = this.predictor;
    const facing = prediction ? Math.atan2(prediction.facingY, prediction.facingX) : 0;
    return prediction && wrapped(this.store.zone, along(prediction, facing, 1));
  }

  /* Enemies that are in sight or attacking the player. NPCs with dialogue count only in combat. */
  private enemies(): Creature[] {
    const isEnemy = (creature: Creature) =>
      creature.hostile &&
      !isDead(creature) &&
      (creature.target === this.store.ownId || this.predictor.core.hasSight(creature)) &&
      (isFighting(creature) || !this.store.canTalkTo(creature));
    return this.nearby(TARGET_SEARCH, isEnemy);
  }

  private away(point: Point): number {
    const self = this.store.self.get();
    return self ? distance(this.store.zone, self, point) : Infinity;
  }

  private doorWithin(radius: number): Door | undefined {
    const away = (door: Door) => this.away(doorCenter(door));
    return this.store.zone.doors
      .filter((door) => away(door) < radius)
      .sort((a, b) => away(a) - away(b))[0];
  }

  /* The nearest first. */
  private nearby(radius: number, fits: (creature: Creature) => boolean): Creature[] {
    const self = this.store.self.get();
    return this.store.creatures
      .all()
      .filter((creature) => creature !== self && fits(creature) && this.away(creature) <= radius)
      .sort((a, b) => this.away(a) - this.away(b));
  }
}
