/* A progress bar with a label over it. */
import { clamp } from '../geometry';
import type { Pool } from '../state/store';
import { element, setText } from './dom';

export class Bar {
  private readonly fill = element('div', 'fill');
  private readonly label = element('span', 'label');
  readonly element: HTMLElement;

  constructor(kind: string) {
    this.element = element('div', `bar ${kind}`, this.fill, this.label);
  }

  show(share: number, label = ''): void {
    this.fill.style.scale = `${clamp(share || 0, 0, 1).toFixed(3)} 1`;
    setText(this.label, label);
  }

  showPool(name: string, { current, max }: Pool): void {
    this.show(current / max, `${name}: ${current}/${max}`);
  }
}
