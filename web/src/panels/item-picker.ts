/* Choosing an item from a list, and then how many: the way that shops, banks and trades are used. */
import { clamp } from '../geometry';
import type { Stack } from '../state/inventory';
import { button, element, panel, replaceKeepingFocus, setText } from './dom';
import { type ItemContext, itemRow } from './item-row';

/* An order's count is a 32-bit number. */
const MAX_COUNT = 2 ** 31 - 1;

/* What can be done with the chosen item. */
export interface Deal {
  /* The count that is proposed, the lowest, and the one that "Max" gives. */
  first: number;
  least: number;
  most: number;
  /* The button's words, such as "Buy 2 potions for 10 coins". */
  label(count: number): string;
  commit(count: number): void;
}

export interface Listing {
  stack: Stack;
  /* Beside its name, such as a price. */
  note?: string;
  isUnaffordable?: boolean;
  /* Without one, it is only there to be read. */
  deal?: Deal;
}

export interface ItemList {
  title: string;
  whenEmpty: string;
  listings: Listing[];
  isAccepted?: boolean;
}

function stepButton(name: string, sign: string, action: () => void): HTMLElement {
  const node = button('step', action, sign);
  node.setAttribute('aria-label', name);
  return node;
}

export class ItemPicker {
  readonly lists = element('div', 'item-lists');
  private readonly count = element('input');
  private readonly confirm = button('primary', () => this.commit());
  readonly counter = element(
    'div',
    'counter',
    stepButton('Fewer', '−', () => this.setCount(this.wanted - 1)),
    this.count,
    stepButton('More', '+', () => this.setCount(this.wanted + 1)),
    button('', () => this.setCount(this.deal?.most ?? 0), 'Max'),
    this.confirm,
  );
  private shown: ItemList[] = [];
  private chosen: { title: string; item: number } | undefined;

  constructor(private readonly context: ItemContext) {
    Object.assign(this.count, { type: 'text', inputMode: 'numeric', maxLength: 10 });
    this.count.setAttribute('aria-label', 'How many');
    this.count.addEventListener('input', () => this.showDeal());
    this.count.addEventListener('keydown', (event) => this.press(event));
  }

  /* The choice stays for as long as its item is in its list. */
  show(lists: ItemList[]): void {
    this.shown = lists;
    this.chosen = this.deal && this.chosen;
    const scrolls = Array.from(this.lists.children, ({ scrollTop }) => scrollTop);
    const parts = lists.map((list) => this.listElement(list));
    replaceKeepingFocus(this.lists, parts);
    parts.forEach((part, i) => (part.scrollTop = scrolls[i] ?? 0));
    this.showDeal();
  }

  private get deal(): Deal | undefined {
    const list = this.shown.find(({ title }) => title === this.chosen?.title);
    return list?.listings.find(({ stack }) => stack.item === this.chosen?.item)?.deal;
  }

  /* NaN unless a whole number is typed. One that is too high is for the server to refuse. */
  private get wanted(): number {
    const text = this.count.value.trim();
    return /^\d+$/.test(text) ? Math.min(Number(text), MAX_COUNT) : NaN;
  }

  private listElement({ title, whenEmpty, listings, isAccepted }: ItemList): HTMLElement {
    const rows = listings.map(({ stack, note = '', isUnaffordable = false, deal }) => {
      const choose = () => deal && this.choose(title, stack.item, deal);
      const node = itemRow(stack, this.context, [note, choose]);
      node.classList.toggle('unaffordable', isUnaffordable);
      if (deal) {
        const isChosen = this.chosen?.title === title && this.chosen.item === stack.item;
        node.setAttribute('aria-pressed', String(isChosen));
      }
      return node;
    });
    return panel(
      title,
      isAccepted ? 'accepted' : '',
      element('h3', '', title, isAccepted ? ' · accepted' : ''),
      ...(rows.length > 0 ? rows : [element('p', 'lore', whenEmpty)]),
    );
  }

  /* A row has the focus only if it was chosen by keyboard, and the count is then typed next. */
  private choose(title: string, item: number, { first }: Deal): void {
    const isByKeyboard = this.lists.contains(document.activeElement);
    this.chosen = { title, item };
    this.count.value = String(Math.min(first, MAX_COUNT));
    this.show(this.shown);
    if (isByKeyboard) {
      this.count.focus();
      this.count.select();
    }
  }

  private setCount(count: number): void {
    const { least = 0, most = 0 } = this.deal ?? {};
    this.count.value = String(clamp(count || 0, least, clamp(most, least, MAX_COUNT)));
    this.showDeal();
  }

  private showDeal(): void {
    const { deal, wanted } = this;
    this.counter.classList.toggle('idle', !deal);
    this.confirm.disabled = !deal || !(wanted >= deal.least);
    setText(
      this.confirm,
      !deal ? 'Choose an item' : this.confirm.disabled ? 'How many?' : deal.label(wanted),
    );
  }

  private press(event: KeyboardEvent): void {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step) {
      this.setCount(this.wanted + step);
    } else if (event.key === 'Enter' && !this.confirm.disabled) {
      this.commit();
    } else if (event.key === 'Escape') {
      this.dropChoice();
    } else if (event.key !== 'Enter') {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  private commit(): void {
    this.deal?.commit(this.wanted);
    this.dropChoice();
  }

  private dropChoice(): void {
    if (this.counter.contains(document.activeElement)) {
      this.lists.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
    }
    this.chosen = undefined;
    this.show(this.shown);
  }
}
