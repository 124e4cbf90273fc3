/* What part of the zone is on the screen. */
import { clamp, distance, offset, type Point, wrapped } from '../geometry';
import { Projection } from '../projection';
import type { Store } from '../state/store';

/* The scene's own unit: a tile is this many, whatever the zoom. */
export const TILE = 64;

const FOLLOW_RATE = 9; /* exponential smoothing, per second */
const JUMP_DISTANCE = 12;
const MAX_ZOOM = 110;

export class Camera {
  /* In a wrapping zone this is not wrapped, so that the view never jumps at the seam. */
  center: Point = { x: 0, y: 0 };
  zoom: number; /* pixels to a tile */
  private wantedZoom: number;
  private isPlaced = false;

  constructor(private readonly store: Store) {
    this.zoom = this.wantedZoom = clamp(Math.sqrt(innerWidth * innerHeight) / 19, 30, 80);
    store.terrain.subscribe(() => (this.isPlaced = false));
  }

  /* Half of the screen, in tiles. */
  get reach(): Point {
    return { x: innerWidth / 2 / this.zoom, y: innerHeight / 2 / this.zoom };
  }

  /* Zooming out is limited to about the server's view distance. */
  zoomBy(factor: number): void {
    const reach = clamp(this.store.zone.viewDistance, 12, 32);
    const farthest = Math.min(Math.max(innerWidth, innerHeight) / 2 / reach, this.wantedZoom);
    this.wantedZoom = clamp(this.wantedZoom * factor, farthest, MAX_ZOOM);
  }

  follow(point: Point, seconds: number): void {
    const share = 1 - Math.exp(-FOLLOW_RATE * seconds);
    const isNear = this.isPlaced && distance(this.store.zone, this.center, point) < JUMP_DISTANCE;
    const { x, y } = offset(this.store.zone, this.center, point);
    const moved = { x: this.center.x + x * share, y: this.center.y + y * share };
    this.center = isNear ? moved : { x: point.x, y: point.y };
    this.zoom += (this.wantedZoom - this.zoom) * share;
    this.isPlaced = true;
  }

  get projection(): Projection {
    return this.store.terrain.get()?.projection ?? Projection.TOP_DOWN;
  }

  /* A point of the zone in scene units, unprojected. In a wrapping zone, its nearest copy. */
  toGround(point: Point): Point {
    const { x, y } = offset(this.store.zone, this.center, point);
    return { x: (this.center.x + x) * TILE, y: (this.center.y + y) * TILE };
  }

  toScene(point: Point): Point {
    return this.projection.project(this.toGround(point));
  }

  /* In pixels. `lift` raises it on the screen, by that many tiles' widths. */
  toScreen(point: Point, lift = 0): Point {
    const { x, y } = this.fromCenter(point);
    return { x: innerWidth / 2 + x * this.zoom, y: innerHeight / 2 + (y - lift) * this.zoom };
  }

  toZone(pixel: Point): Point {
    const { x, y } = this.projection.unproject({
      x: (pixel.x - innerWidth / 2) / this.zoom,
      y: (pixel.y - innerHeight / 2) / this.zoom,
    });
    return wrapped(this.store.zone, { x: this.center.x + x, y: this.center.y + y });
  }

  sees(point: Point, margin: number): boolean {
    const { x, y } = this.fromCenter(point);
    return Math.abs(x) < this.reach.x + margin && Math.abs(y) < this.reach.y + margin;
  }

  private fromCenter(point: Point): Point {
    return this.projection.project(offset(this.store.zone, this.center, point));
  }
}
