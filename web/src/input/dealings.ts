/* Shops, banks and trades: which of their windows is open, and the orders that they give. */
import { EntityFlag, EventType, OrderType, TradeStep } from '#proto/snapshot_pb';
import { distance } from '../geometry';
import type { OrderInit } from '../predict/predictor';
import { type Creature, type EntityId, has, isDead, NOBODY } from '../state/creatures';
import { Signal } from '../state/signal';
import type { Store } from '../state/store';

/* Tiles that the player may walk away from a merchant before the window closes. */
const WALK_AWAY = 2;

export type Service = 'shop' | 'bank';

export class Dealings {
  /* The NPC whose shop or bank was last opened. */
  readonly merchant = new Signal<Creature | undefined>(undefined);
  /* The players who have asked to trade and await an answer, oldest first. */
  readonly requests = new Signal<readonly EntityId[]>([]);
  private openedAtDistance = 0;

  constructor(
    private readonly store: Store,
    private readonly order: (order: OrderInit) => void,
  ) {
    store.events.listen(({ type, source, value }) => {
      if (type === EventType.SHOP || type === EventType.BANK) {
        this.open(type === EventType.SHOP ? 'shop' : 'bank', source);
      } else if (type === EventType.TRADE) {
        const others = this.requests.get().filter((id) => id !== source);
        this.requests.set(value === BigInt(TradeStep.ASKED) ? [...others, source] : others);
      }
    });
    store.terrain.subscribe(() => this.requests.set([]));
    store.arrivals.listen(() => this.merchant.set(undefined));
    /* A reload may have renumbered the merchant's definition. */
    store.definitions.subscribe(() => this.merchant.set(undefined));
    store.snapshots.listen(() => this.forgetWhoIsGone());
    this.keepTradeOnScreen();
  }

  get isAtMerchant(): boolean {
    return ['shop', 'bank'].includes(this.store.openWindow.get());
  }

  servicesOf(npc: EntityId): Service[] {
    const info = this.store.definitions.get().creature(this.store.creatures.get(npc) ?? {});
    return (['shop', 'bank'] as const).filter((service) => info[service]);
  }

  open(service: Service, npc: EntityId): void {
    const merchant = this.store.creatures.get(npc);
    if (merchant) {
      this.openedAtDistance = this.distanceTo(merchant);
      this.merchant.set(merchant);
      this.store.openWindow.set(service);
    }
  }

  /* Buys, sells, deposits or withdraws. */
  transfer(type: OrderType, item: number, count: number): void {
    this.order({ type, target: this.merchant.get()?.id, def: item, value: count });
  }

  canTradeWith(creature: Creature | undefined): creature is Creature {
    const isOther = creature !== undefined && creature.id !== this.store.ownId;
    return isOther && has(creature, EntityFlag.PLAYER) && !isDead(creature);
  }

  /* Asks a player to trade, or agrees to. */
  trade(partner: EntityId): void {
    this.order({ type: OrderType.TRADE, target: partner });
  }

  /* Turns down that player's request, or else ends the player's own trade or request. */
  cancelTrade(asker = NOBODY): void {
    this.order({ type: OrderType.CANCEL_TRADE, target: asker });
  }

  /* `count` is how many are on offer from now on. */
  offer(item: number, count: number): void {
    this.order({ type: OrderType.OFFER, def: item, value: count });
  }

  accept(revision: number): void {
    this.order({ type: OrderType.ACCEPT_TRADE, value: revision });
  }

  private distanceTo(creature: Creature): number {
    return distance(this.store.zone, this.store.self.get() ?? creature, creature);
  }

  private forgetWhoIsGone(): void {
    const { creatures, openWindow, self } = this.store;
    const merchant = creatures.get(this.merchant.get()?.id ?? NOBODY);
    const isNear =
      merchant &&
      ![merchant, self.get() ?? merchant].some(isDead) &&
      this.distanceTo(merchant) < this.openedAtDistance + WALK_AWAY;
    if (this.isAtMerchant && !isNear) {
      openWindow.set('');
    }
    const present = this.requests.get().filter((id) => creatures.get(id));
    if (present.length < this.requests.get().length) {
      this.requests.set(present);
    }
  }

  /* Closing a trade's window cancels the trade. Another window only covers it for a while. */
  private keepTradeOnScreen(): void {
    const { trade, openWindow } = this.store;
    const isOpen = new Signal(false);
    let shown = openWindow.get();
    trade.subscribe(({ open }) => isOpen.set(open));
    isOpen.subscribe((open) => {
      if (open || openWindow.get() === 'trade') {
        openWindow.set(open ? 'trade' : '');
      }
    });
    openWindow.subscribe((name) => {
      const wasTrade = shown === 'trade';
      shown = name;
      if (name === '' && isOpen.get()) {
        if (wasTrade) {
          this.cancelTrade();
        } else {
          openWindow.set('trade');
        }
      }
    });
  }
}
