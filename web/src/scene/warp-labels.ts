/* A label over each warp that names its destination. */
import type { View } from '../game';
import { element, placeAt } from '../panels/dom';

export function warpLabels({ store, camera }: View): HTMLElement {
  const labels = element('div', 'warp-labels');
  store.terrain.subscribe(() => {
    labels.replaceChildren(
      ...store.zone.warps.map(({ destination }) => element('div', 'warp-label', destination)),
    );
  });
  store.frames.listen(() => {
    store.zone.warps.forEach(({ xMin, xMax, yMin }, index) => {
      placeAt(
        labels.children[index] as HTMLElement,
        camera.toScreen({ x: (xMin + xMax) / 2, y: yMin }, 0.15),
      );
    });
  });
  return labels;
}
