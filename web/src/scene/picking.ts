/* Which creature is under a point of the screen. */
import type { View } from '../game';
import { clamp, type Point } from '../geometry';
import { type Creature, isDead } from '../state/creatures';
import { diameterOf, topOf } from './appearance';

type Viewpoint = Pick<View, 'store' | 'camera' | 'predictor'>;

/* In tiles, from the creature's upright axis. A tall sprite can so be picked by its head. */
function distanceTo(
  { store, camera, predictor }: Viewpoint,
  creature: Creature,
  pixel: Point,
): number {
  const { x, y } = camera.toScreen(predictor.renderPosition(creature));
  const axis = Math.max(0, topOf(creature, store) - 0.56 * diameterOf(creature, store.zone));
  const nearest = clamp(pixel.y, y - (isDead(creature) ? 0 : axis * camera.zoom), y);
  return Math.hypot(pixel.x - x, pixel.y - nearest) / camera.zoom;
}

/* `margin` is the tiles around a creature that still count. The living come before corpses. */
export function pickCreature(
  view: Viewpoint,
  candidates: Creature[],
  pixel: Point,
  margin: number,
): Creature | undefined {
  return candidates
    .map((creature) => ({ creature, away: distanceTo(view, creature, pixel) }))
    .filter(({ creature, away }) => away <= diameterOf(creature, view.store.zone) / 2 + margin)
    .sort((a, b) => Number(isDead(a.creature)) - Number(isDead(b.creature)) || a.away - b.away)[0]
    ?.creature;
}
