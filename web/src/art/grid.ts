/* Where a map's cells lie, in its own pixels, and the order in which Tiled draws them. */
import type { ZoneArt } from '#proto/catalog_pb';
import type { Point } from '../geometry';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function shifted(box: Box, x: number, y: number): Box {
  return { left: box.left + x, top: box.top + y, right: box.right + x, bottom: box.bottom + y };
}

export function grown(box: Box, by: number): Box {
  return { left: box.left - by, top: box.top - by, right: box.right + by, bottom: box.bottom + by };
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function range(first: number, last: number, isDescending = false): number[] {
  const length = Math.max(0, last - first + 1);
  return Array.from({ length }, (_, i) => (isDescending ? last - i : first + i));
}

export class Grid {
  constructor(
    private readonly art: ZoneArt,
    private readonly zone: { width: number; height: number; wrap: boolean },
  ) {}

  /* Of a point in tiles. */
  pixelOf(x: number, y: number): Point {
    const { isometric, tileWidth, tileHeight } = this.art;
    return isometric
      ? { x: ((x - y) * tileWidth) / 2, y: ((x + y) * tileHeight) / 2 }
      : { x: x * tileWidth, y: y * tileHeight };
  }

  /* The bottom left corner of a cell's bounding box, where its tile is anchored. */
  anchorOf(x: number, y: number): Point {
    return this.art.isometric ? this.pixelOf(x + 0.5, y + 1.5) : this.pixelOf(x, y + 1);
  }

  /* Visits the map's cells around a box, in drawing order. */
  eachCell(box: Box, visit: (x: number, y: number) => void): void {
    const tiles = this.tilesAround(box);
    const [left, right] = [Math.max(tiles.left, 0), Math.min(tiles.right, this.zone.width - 1)];
    const [top, bottom] = [Math.max(tiles.top, 0), Math.min(tiles.bottom, this.zone.height - 1)];
    if (this.art.isometric) {
      /* Row by row of the screen, each from left to right. */
      for (const row of range(left + top, right + bottom)) {
        const columns = range(Math.max(left, row - bottom), Math.min(right, row - top));
        columns.forEach((x) => visit(x, row - x));
      }
    } else {
      const columns = range(left, right, this.art.drawsLeftward);
      for (const y of range(top, bottom, this.art.drawsUpward)) {
        columns.forEach((x) => visit(x, y));
      }
    }
  }

  /* The pixel offsets of the copies of the map that a box touches: just 0, 0 unless it wraps. */
  copiesIn(box: Box): Point[] {
    const { width, height, wrap } = this.zone;
    const { left, top, right, bottom } = this.tilesAround(box);
    const copies = (from: number, to: number, side: number) =>
      wrap ? range(Math.floor(from / side), Math.floor(to / side)) : [0];
    return copies(top, bottom, height).flatMap((row) =>
      copies(left, right, width).map((column) => this.pixelOf(column * width, row * height)),
    );
  }

  /* The first and last columns and rows that a box of pixels touches. */
  private tilesAround({ left, top, right, bottom }: Box): Box {
    const { isometric, tileWidth, tileHeight } = this.art;
    const [west, east] = [left / tileWidth, right / tileWidth];
    const [north, south] = [top / tileHeight, bottom / tileHeight];
    return {
      left: Math.floor(isometric ? north + west : west),
      right: Math.floor(isometric ? south + east : east),
      top: Math.floor(isometric ? north - east : north),
      bottom: Math.floor(isometric ? south - west : south),
    };
  }
}
