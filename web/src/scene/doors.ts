/* Doors, drawn flat on the ground: a wooden leaf between two posts, which slides aside. */
import { Graphics } from 'pixi.js';
import type { Door } from '#proto/catalog_pb';
import type { View } from '../game';
import { clamp } from '../geometry';
import { doorCenter } from '../terrain/terrain';
import { TILE } from './camera';

const SLIDE_TIME = 0.25; /* seconds */
/* In tiles. */
const POST = 0.14;
const PLANK = 0.2;
const OPEN_LEAF = 0.1; /* what still shows of each half */

const [WOOD, SEAM, IRON, STONE] = [0xa06a35, 0x4a2d14, 0x2c2a33, 0xa9a79a];

export class Doors {
  readonly graphics = new Graphics();
  /* From 0, closed, to 1. */
  private readonly openness = new WeakMap<Door, number>();

  constructor(private readonly game: View) {}

  update(seconds: number): void {
    const { store, camera } = this.game;
    const terrain = store.terrain.get();
    this.graphics.clear();
    for (const door of store.zone.doors) {
      const goal = Number(terrain?.isDoorOpen(door));
      const step = seconds / SLIDE_TIME;
      const before = this.openness.get(door) ?? goal;
      const now = clamp(goal, before - step, before + step);
      this.openness.set(door, now);
      if (camera.sees(doorCenter(door), door.xMax - door.xMin + door.yMax - door.yMin)) {
        this.draw(door, now, terrain?.spansEastWest(door) ?? true);
      }
    }
  }

  private draw(door: Door, openness: number, isEastWest: boolean): void {
    const { x, y } = this.game.camera.toGround(doorCenter(door));
    const [width, height] = [door.xMax - door.xMin, door.yMax - door.yMin];
    const [half, depth] = isEastWest ? [width / 2, height] : [height / 2, width];
    /* From `start` to `end` along the door, on both sides of its middle. */
    const bars = (start: number, end: number, thickness: number) => {
      for (const from of [start, -end]) {
        const [a, b, c, d] = [
          from * TILE,
          (-thickness * TILE) / 2,
          (end - start) * TILE,
          thickness * TILE,
        ];
        if (isEastWest) {
          this.graphics.rect(x + a, y + b, c, d);
        } else {
          this.graphics.rect(x + b, y + a, d, c);
        }
      }
      return this.graphics;
    };
    const gap = openness * Math.max(0, half - POST - OPEN_LEAF);
    const leaf = depth - 0.3;
    /* A sill, since the top of a generated wall leans over the doorway and would seem to fill it. */
    bars(0, half, depth).fill(STONE);
    for (let at = gap; at < half; at += PLANK) {
      bars(at, Math.min(at + PLANK, half), leaf)
        .fill(WOOD)
        .stroke({ color: SEAM, width: 2 });
    }
    bars(gap, half, 0.1).fill(IRON);
    bars(half - POST, half, depth).fill(IRON);
  }
}
