/* What part of the zone is on the screen. */
import { clamp, distance, offset, type Point, wrapped } from '../geometry';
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

  /* Where a point of the zone lies in the scene: in a zone that wraps, its nearest copy. */
  toScene(point: Point): Point {
    const { x, y } = offset(this.store.zone, this.center, point);
    return { x: (this.center.x + x) * TILE, y: (this.center.y + y) * TILE };
  }

  toScreen(point: Point): Point {
    const { x, y } = offset(this.store.zone, this.center, point);
    return { x: innerWidth / 2 + x * this.zoom, y: innerHeight / 2 + y * this.zoom };
  }

  toZone(pixel: Point): Point {
    return wrapped(this.store.zone, {
      x: this.center.x + (pixel.x - innerWidth / 2) / this.zoom,
      y: this.center.y + (pixel.y - innerHeight / 2) / this.zoom,
    });
  }

  sees(point: Point, margin: number): boolean {
    const { x, y } = offset(this.store.zone, this.center, point);
    return Math.abs(x) < this.reach.x + margin && Math.abs(y) < this.reach.y + margin;
  }
}
