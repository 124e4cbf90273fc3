/* A Tiled tileset: where each tile's pixels are, which frame it shows, and how it is drawn. */
import type { TileInfo, Tileset } from '#proto/catalog_pb';
import type { Canvas2D } from '../canvas';
import type { Point } from '../geometry';
import { TILE_ID_MASK } from '../terrain/terrain';
import type { Images, ImageSource } from './images';

const FLIPPED_HORIZONTALLY = 0x80000000;
const FLIPPED_VERTICALLY = 0x40000000;
const FLIPPED_DIAGONALLY = 0x20000000;

export interface Size {
  width: number;
  height: number;
}

/* A rectangle of an image. */
interface Cutout extends Point, Size {
  source: ImageSource;
}

/* The time of one painting, in milliseconds. Drawing an animated tile lowers `nextChange`. */
export interface AnimationClock {
  readonly now: number;
  nextChange: number;
}

export class TilesetPainter {
  private readonly tiles: Map<number, TileInfo>;

  constructor(
    readonly info: Tileset,
    private readonly images: Images,
  ) {
    this.tiles = new Map(info.tiles.map((tile) => [tile.id, tile]));
  }

  /* The longest side of any of its tiles. */
  get maxSide(): number {
    const sides = this.info.tiles.map(({ id }) => {
      const { width = 0, height = 0 } = this.cutout(id) ?? {};
      return Math.max(width, height);
    });
    return sides.reduce(
      (a, b) => Math.max(a, b),
      Math.max(this.info.tileWidth, this.info.tileHeight),
    );
  }

  /* Undefined if its image is missing. `tile` is an id in this tileset, and may have flip bits. */
  sizeOf(tile: number): Size | undefined {
    return this.cutout(tile & TILE_ID_MASK);
  }

  /* Draws a tile at a size, with its bottom left corner at the context's origin. */
  draw(ctx: Canvas2D, tile: number, size: Size, tint: number, clock: AnimationClock): void {
    const cutout = this.cutout(this.frameOf(tile & TILE_ID_MASK, clock));
    const picture = cutout && this.images.get(cutout.source, tint);
    if (!cutout || !picture) {
      return;
    }
    let scale = { x: size.width / cutout.width, y: size.height / cutout.height };
    if (this.info.keepsAspect) {
      scale = { x: Math.min(scale.x, scale.y), y: Math.min(scale.x, scale.y) };
    }
    /* A diagonal flip swaps a tall tile's width and height, and its corner stays where it is. */
    const isTransposed = (tile & FLIPPED_DIAGONALLY) !== 0;
    const [across, up] = isTransposed ? [size.height, size.width] : [size.width, size.height];
    ctx.translate(this.info.offsetX * scale.x + across / 2, this.info.offsetY * scale.y - up / 2);
    ctx.scale(tile & FLIPPED_HORIZONTALLY ? -1 : 1, tile & FLIPPED_VERTICALLY ? -1 : 1);
    if (isTransposed) {
      ctx.transform(0, 1, 1, 0, 0, 0);
    }
    ctx.scale(scale.x, scale.y);
    const { x, y, width, height } = cutout;
    ctx.drawImage(picture, x, y, width, height, -width / 2, -height / 2, width, height);
  }

  /* As in Tiled, a frame with no duration stops the animation there. */
  private frameOf(id: number, clock: AnimationClock): number {
    const frames = this.tiles.get(id)?.frames ?? [];
    const period = frames.reduce((sum, { milliseconds }) => sum + (milliseconds || Infinity), 0);
    let left = clock.now % period;
    for (const { tile, milliseconds } of frames) {
      left -= milliseconds || Infinity;
      if (left < 0) {
        clock.nextChange = Math.min(clock.nextChange, clock.now - left);
        return tile;
      }
    }
    return id;
  }

  private cutout(id: number): Cutout | undefined {
    const own = this.tiles.get(id);
    const source = own?.imageUrl ? own : this.info;
    const image = this.images.original(source);
    if (image && source === own) {
      const { x, y } = own;
      return { source, x, y, width: own.width || image.width, height: own.height || image.height };
    }
    const { tileWidth: width, tileHeight: height, margin, spacing } = this.info;
    /* Tiled counts the columns in the image itself, which may have grown since the map was saved. */
    const columns = Math.floor(((image?.width ?? 0) - margin + spacing) / (width + spacing));
    const x = margin + (id % columns) * (width + spacing);
    const y = margin + Math.floor(id / columns) * (height + spacing);
    return image && columns > 0 && y < image.height ? { source, x, y, width, height } : undefined;
  }
}
