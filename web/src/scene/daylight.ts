/* Day and night: a veil over the map, thinnest around the player. */
import { element } from '../panels/dom';
import type { Store } from '../state/store';

type Veil = [red: number, green: number, blue: number, opacity: number];

const NIGHT: Veil = [8, 12, 48, 0.76];
const DAY: Veil = [20, 24, 30, 0.14];
const UNDERGROUND: Veil = [6, 4, 16, 0.48];

const BY_HOUR: [number, Veil][] = [
  [0, NIGHT],
  [4.5, NIGHT],
  [6, [120, 60, 60, 0.38]],
  [7.5, DAY],
  [17, DAY],
  [19, [120, 48, 24, 0.42]],
  [21, NIGHT],
  [24, NIGHT],
];

export function veilAt(hour: number): Veil {
  const next = BY_HOUR.findIndex(([from]) => from > hour);
  const [start, before] = BY_HOUR[next - 1] ?? [0, NIGHT];
  const [end, after] = BY_HOUR[next] ?? [24, NIGHT];
  const mix = (i: 0 | 1 | 2 | 3) =>
    before[i] + ((after[i] - before[i]) * (hour - start)) / (end - start);
  return [mix(0), mix(1), mix(2), mix(3)];
}

export function daylight(store: Store): HTMLElement {
  const veil = element('div', 'daylight');
  store.snapshots.listen(() => {
    const [red, green, blue, opacity] = store.ground.get()?.isUnderground
      ? UNDERGROUND
      : veilAt(store.hour);
    veil.style.setProperty('--veil', [red, green, blue].map(Math.round).join(' '));
    veil.style.opacity = opacity.toFixed(2);
  });
  return veil;
}
