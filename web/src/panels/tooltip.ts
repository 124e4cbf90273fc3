/* The one tooltip: shown on hover, on keyboard focus, or on a long press of a finger. */
import { clamp } from '../geometry';
import type { Store } from '../state/store';
import type { Card, Comparison } from '../tooltips/cards';
import { element, placeAt } from './dom';
import { capitalized } from './wording';

const MARGIN = 8; /* pixels */
const LONG_PRESS = 450; /* milliseconds, for a finger */

export class Tooltip {
  readonly element = element('div', 'tooltip glass');
  private owner: HTMLElement | undefined;
  private longPressed: HTMLElement | undefined;
  private pressedAt = 0;
  private timer = 0;

  constructor(private readonly store: Store) {
    this.element.setAttribute('role', 'tooltip');
    this.hide();
  }

  /* True from the end of a long press on the owner until the next press. */
  wasLongPressed(owner: HTMLElement): boolean {
    return this.longPressed === owner;
  }

  attach(owner: HTMLElement, card: () => Card): void {
    const show = () => this.show(owner, card());
    owner.addEventListener('pointerenter', ({ pointerType }) => {
      if (pointerType === 'mouse') {
        show();
      }
    });
    owner.addEventListener('pointerdown', ({ pointerType, timeStamp }) => {
      this.longPressed = undefined;
      this.pressedAt = timeStamp;
      if (pointerType !== 'mouse') {
        clearTimeout(this.timer);
        this.timer = window.setTimeout(show, LONG_PRESS);
      }
    });
    /* By the events' own times: on a slow phone, the timer can fire in the middle of a quick tap. */
    owner.addEventListener('pointerup', ({ pointerType, timeStamp }) => {
      const isLong = pointerType !== 'mouse' && timeStamp - this.pressedAt >= LONG_PRESS;
      this.longPressed = isLong ? owner : undefined;
    });
    /* A long press is for reading, so the click that may end it must not use anything. */
    owner.addEventListener(
      'click',
      (event) => {
        if (this.wasLongPressed(owner) && event.detail > 0) {
          event.stopImmediatePropagation();
        }
      },
      { capture: true },
    );
    owner.addEventListener('contextmenu', (event) => event.preventDefault());
    owner.addEventListener('focus', () => owner.matches(':focus-visible') && show());
    owner.addEventListener('pointerleave', () => this.hide());
    owner.addEventListener('blur', () => this.hide());
  }

  /* A removed element gets no pointerleave event, so this checks once a frame. */
  update(): void {
    if (this.owner?.offsetParent === null) {
      this.hide();
    }
  }

  private hide(): void {
    clearTimeout(this.timer);
    this.owner = undefined;
    this.element.hidden = true;
  }

  private show(owner: HTMLElement, card: Card): void {
    this.owner = owner;
    this.element.replaceChildren(
      ...cardElements({ ...card, description: this.store.filled(card.description) }),
    );
    this.element.hidden = false;
    const { left, width, top, bottom } = owner.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = this.element;
    placeAt(this.element, {
      x: Math.round(
        clamp(left + (width - offsetWidth) / 2, MARGIN, innerWidth - offsetWidth - MARGIN),
      ),
      y: Math.round(
        top > offsetHeight + 2 * MARGIN
          ? top - offsetHeight - MARGIN
          : Math.min(bottom + MARGIN, innerHeight - offsetHeight - MARGIN),
      ),
    });
  }
}

function comparisonElement({ title, changes }: Comparison): HTMLElement {
  const lines = changes?.map(({ text, isGain }) => element('p', isGain ? 'gain' : 'loss', text));
  const same =
    lines?.length === 0 ? [element('p', '', 'Nothing is lost, and no stat changes')] : [];
  return element('div', 'comparison', element('h4', '', title), ...(lines ?? []), ...same);
}

function cardElements({ name, facts, lines, comparisons = [], description }: Card): HTMLElement[] {
  return [
    element('h3', '', capitalized(name)),
    element('p', 'facts', facts.join(' · ')),
    ...lines.map((line) => element('p', '', `${line}.`)),
    element('p', 'lore', description),
    ...comparisons.map(comparisonElement),
  ];
}
