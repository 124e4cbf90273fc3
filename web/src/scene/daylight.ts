/* Day and night: a coloured overlay on the map, most transparent around the player. */
import { element } from '../panels/dom';
import type { Store } from '../state/store';

type Tint = [red: number, green: number, blue: number, opacity: number];

const NIGHT: Tint = [8, 12, 48, 0.76];
const DAY: Tint = [20, 24, 30, 0.14];
const UNDERGROUND: Tint = [6, 4, 16, 0.48];

const BY_HOUR: [number, Tint][] = [
  [0, NIGHT],
  [4.5, NIGHT],
  [6, [120, 60, 60, 0.38]],
  [7.5, DAY],
  [17, DAY],
  [19, [120, 48, 24, 0.42]],
  [21, NIGHT],
  [24, NIGHT],
];

export function tintAt(hour: number): Tint {
  const next = BY_HOUR.findIndex(([from]) => from > hour);
  const [start, before] = BY_HOUR[next - 1] ?? [0, NIGHT];
  const [end, after] = BY_HOUR[next] ?? [24, NIGHT];
  const mix = (i: 0 | 1 | 2 | 3) =>
    before[i] + ((after[i] - before[i]) * (hour - start)) / (end - start);
  return [mix(0), mix(1), mix(2), mix(3)];
}

export function daylight(store: Store): HTMLElement {
  const overlay = element('div', 'daylight');
  store.snapshots.listen(() => {
    const [red, green, blue, opacity] = store.terrain.get()?.isUnderground
      ? UNDERGROUND
      : tintAt(store.hour);
    overlay.style.setProperty('--tint', [red, green, blue].map(Math.round).join(' '));
    overlay.style.opacity = opacity.toFixed(2);
  });
  return overlay;
}
