/* How the zone's square tiles appear on the screen: square, flattened, or as isometric diamonds. */
import type { ZoneArt } from '#proto/catalog_pb';
import type { Point } from './geometry';

/* A linear map from tiles to screen tiles, the unit that the camera's zoom turns into pixels. */
export class Projection {
  static readonly TOP_DOWN = new Projection({ x: 1, y: 0 }, { x: 0, y: 1 }, 1);

  /* `east` and `south` are where one step in those directions leads. */
  private constructor(
    readonly east: Point,
    readonly south: Point,
    readonly tileWidth: number,
  ) {}

  /* Distances across the screen stay true, so a circle of radius 1 is always 2 wide. */
  static of({ isometric, tileWidth, tileHeight }: ZoneArt): Projection {
    const aspect = tileHeight / tileWidth;
    const half = Math.SQRT1_2;
    return isometric
      ? new Projection({ x: half, y: half * aspect }, { x: -half, y: half * aspect }, 2 * half)
      : new Projection({ x: 1, y: 0 }, { x: 0, y: aspect }, 1);
  }

  /* How far the zone's east is turned clockwise on the screen, in radians, before flattening. */
  get rotation(): number {
    return this.south.x === 0 ? 0 : Math.PI / 4;
  }

  project({ x, y }: Point): Point {
    const { east, south } = this;
    return { x: x * east.x + y * south.x, y: x * east.y + y * south.y };
  }

  unproject({ x, y }: Point): Point {
    const { east, south } = this;
    const determinant = east.x * south.y - south.x * east.y;
    return {
      x: (x * south.y - y * south.x) / determinant,
      y: (y * east.x - x * east.y) / determinant,
    };
  }

  projectAngle(angle: number): number {
    const { x, y } = this.project({ x: Math.cos(angle), y: Math.sin(angle) });
    return Math.atan2(y, x);
  }
}
