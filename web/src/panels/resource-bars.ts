/* A bar for each of the world's own resources that a creature has. */
import type { Resource } from '../state/creatures';
import type { Definitions } from '../state/catalog';
import { Bar } from './bar';
import { element } from './dom';

export class ResourceBars {
  readonly element = element('div', 'resources');
  private bars: Bar[] = [];

  show(resources: readonly Resource[], definitions: Definitions): void {
    if (resources.length !== this.bars.length) {
      this.bars = resources.map(() => new Bar('resource'));
      this.element.replaceChildren(...this.bars.map((bar) => bar.element));
    }
    resources.forEach((level, i) => {
      const { name, color } = definitions.resource(level.resource);
      /* Only a colour: anything else could make the page fetch an image. */
      this.bars[i]?.element.style.setProperty('--fill', CSS.supports('color', color) ? color : '');
      this.bars[i]?.showPool(name, level);
    });
  }
}
