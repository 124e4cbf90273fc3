/* The action bar: abilities and usable items. Cooldowns and costs come from the predictor. */
import { Refusal } from '#proto/snapshot_pb';
import { abilityEmblem, itemEmblem } from '../emblems';
import type { Game } from '../game';
import type { Slot } from '../input/slots';
import { watch } from '../state/signal';
import { abilityCard, itemCard } from '../tooltips/cards';
import { element, emblemElement, panel, setText } from './dom';
import { incomingAttack } from './telegraph';
import type { Tooltip } from './tooltip';
import { numberText, timeText } from './wording';

class SlotButton {
  readonly element: HTMLButtonElement;
  private readonly time = element('span', 'time');
  private readonly count = element('span', 'count');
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
      element('span', 'cost', cost('mp', ability.mpCost), cost('ep', ability.epCost), this.count),
      this.time,
    );
    this.element.setAttribute('aria-label', (item ?? ability).name);
    tooltip.attach(this.element, () =>
      item ? itemCard(usable.item, definitions) : abilityCard(ability, definitions),
    );
    this.listen();
  }

  update(counters: number[]): void {
    const { predictor, actions, store } = this.game;
    const { ability, item } = this.usable;
    const { refusal, wait } = predictor.core.check(ability);
    const held = store.sheet.get().inventory.find((entry) => entry.item === item);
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
    setText(this.count, item && held ? `×${held.count}` : '');
  }

  /* It acts on the way down, as a key does, so that holding it can charge. */
  private listen(): void {
    const { actions } = this.game;
    this.element.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      this.element.setPointerCapture(event.pointerId);
      actions.use(this.usable);
    });
    this.element.addEventListener('lostpointercapture', () => actions.release(this.usable));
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
