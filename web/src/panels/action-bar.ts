/* The action bar: abilities and usable items. Cooldowns and costs come from the predictor. */
import { Refusal } from '#proto/snapshot_pb';
import { abilityEmblem, itemEmblem } from '../emblems';
import type { Game } from '../game';
import type { Slot } from '../input/slots';
import { watch } from '../state/signal';
import { abilityCard } from '../tooltips/cards';
import { itemCard } from '../tooltips/items';
import { quantityOf } from '../tooltips/quantity';
import { element, emblemElement, panel, setText } from './dom';
import { incomingAttack } from './telegraph';
import type { Tooltip } from './tooltip';
import { numberText, timeText } from './wording';

class SlotButton {
  readonly element: HTMLButtonElement;
  private readonly time = element('span', 'time');
  private readonly count = element('span', 'count');
  private readonly charges = element('span', 'charges');
  private readonly otherCosts = element('span', '');
  private longestWait = 0; /* the cooldown's full length, for the sweep */

  constructor(
    private readonly game: Game,
    tooltip: Tooltip,
    private readonly usable: Slot,
  ) {
    const definitions = game.store.definitions.get();
    const ability = definitions.ability(usable.ability);
    const item = usable.item ? definitions.item(usable.item) : undefined;
    const cost = (pool: string, amount: number) =>
      element('span', pool, amount > 0 ? numberText(amount) : '');
    this.element = element(
      'button',
      'slot',
      emblemElement(item ? itemEmblem(item) : abilityEmblem(ability)),
      element('span', 'sweep'),
      element('kbd', '', usable.key),
      element(
        'span',
        'cost',
        cost('mp', ability.mpCost),
        cost('ep', ability.epCost),
        this.otherCosts,
        this.count,
      ),
      this.charges,
      this.time,
    );
    this.element.setAttribute('aria-label', (item ?? ability).name);
    tooltip.attach(this.element, () =>
      item ? itemCard(usable.item, definitions) : abilityCard(ability, definitions),
    );
    this.listen(tooltip);
  }

  update(counters: number[]): void {
    const { predictor, actions, store } = this.game;
    const { ability, item } = this.usable;
    const { refusal, wait } = predictor.core.check(ability);
    const held = store.inventory.get().items.find((entry) => entry.item === item);
    this.longestWait = wait > 0 ? Math.max(this.longestWait, wait) : 0;
    this.element.style.setProperty('--covered', (wait / this.longestWait || 0).toFixed(3));
    this.element.classList.toggle('unaffordable', refusal === Refusal.COST);
    this.element.classList.toggle('barred', refusal === Refusal.STATE);
    this.element.classList.toggle('suggested', counters.includes(ability));
    this.element.classList.toggle(
      'active',
      actions.aiming.get() === this.usable ||
        (ability > 0 && predictor.prediction?.casting === ability),
    );
    setText(this.time, wait > 0 && this.longestWait > 1.5 ? timeText(wait) : '');
    this.element.classList.toggle('charging', this.isCharging);
    setText(this.count, item && held ? `×${held.count}` : '');
    this.showCostsAndCharges();
  }

  private showCostsAndCharges(): void {
    const { predictor, store } = this.game;
    const { ability } = this.usable;
    const definitions = store.definitions.get();
    const { costs, charges } = definitions.ability(ability);
    const amounts = costs.map((cost) => quantityOf(cost, 'amount', cost.amount, definitions));
    setText(
      this.otherCosts,
      amounts.map((amount) => ('low' in amount ? numberText(amount.low) : '?')).join(' '),
    );
    const sent = () => store.abilities.get().abilities.find((known) => known.ability === ability);
    setText(
      this.charges,
      charges > 0 ? String(predictor.core.charges(ability) ?? sent()?.charges ?? '') : '',
    );
  }

  /*
   * A mouse acts on the way down, as a key does, so that holding the button charges. A finger acts
   * on the way up, because holding it there is how a tooltip is read.
   */
  private listen(tooltip: Tooltip): void {
    let isHeld = false;
    this.element.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      this.element.setPointerCapture(event.pointerId);
      isHeld = event.pointerType === 'mouse' && event.button === 0;
      if (isHeld) {
        this.press();
      }
    });
    this.element.addEventListener('pointerup', (event) => {
      const isInside = this.element.contains(document.elementFromPoint(event.x, event.y));
      if (event.pointerType !== 'mouse' && isInside && !tooltip.wasLongPressed(this.element)) {
        this.tap();
      }
    });
    this.element.addEventListener('lostpointercapture', () => {
      if (isHeld) {
        this.game.actions.release(this.usable);
      }
    });
  }

  /* Pressing the button that is being aimed cancels the aiming. */
  private press(): void {
    const { actions } = this.game;
    if (actions.aiming.get() === this.usable) {
      actions.aiming.set(undefined);
    } else {
      actions.use(this.usable);
    }
  }

  /* One tap starts a charge, and the next releases it. */
  private tap(): void {
    if (this.isCharging) {
      this.game.actions.release(this.usable);
    } else {
      this.press();
    }
  }

  private get isCharging(): boolean {
    const { predictor, store } = this.game;
    const { ability } = this.usable;
    return (
      predictor.prediction?.casting === ability &&
      store.definitions.get().ability(ability).chargeTime > 0
    );
  }
}

export function actionBar(game: Game, tooltip: Tooltip): HTMLElement {
  const { store, slots } = game;
  const bar = panel('Actions', 'actions');
  let shown: SlotButton[] = [];
  watch([slots, store.definitions], () => {
    shown = slots.get().map((slot) => new SlotButton(game, tooltip, slot));
    bar.replaceChildren(...shown.map((slot) => slot.element));
    bar.classList.toggle('many', shown.length > 10);
  });
  store.frames.listen(() => {
    const counters = incomingAttack(store)?.ability.counteredBy ?? [];
    shown.forEach((slot) => slot.update(counters));
  });
  return bar;
}
