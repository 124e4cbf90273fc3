/* Draws a map's layers with its own tileset images, as Tiled does. */
import type { Tileset, ZoneArt } from '#proto/catalog_pb';
import type { Canvas2D } from '../canvas';
import { type Terrain, TILE_ID_MASK } from './terrain';
import { eachTile, type Region } from './outline';

const FLIPPED_HORIZONTALLY = 0x80000000;
const FLIPPED_VERTICALLY = 0x40000000;
const FLIPPED_DIAGONALLY = 0x20000000;

/* The images that could be loaded. */
export type TileImages = Map<Tileset, HTMLImageElement>;

export async function loadTileImages(art: ZoneArt | undefined): Promise<TileImages> {
  const images: TileImages = new Map();
  const tilesets = art && !art.isometric ? art.tilesets.filter((set) => set.imageUrl !== '') : [];
  const load = async (tileset: Tileset) => {
    const image = new Image();
    image.src = tileset.imageUrl;
    await image.decode();
    images.set(tileset, image);
  };
  await Promise.allSettled(tilesets.map(load));
  return images;
}

/* In the map's pixels, from the south-west corner of the tile's cell. */
function drawTile(ctx: Canvas2D, tileset: Tileset, image: HTMLImageElement, cell: number): void {
  const { tileWidth: width, tileHeight: height, margin, spacing } = tileset;
  const columns =
    tileset.columns || Math.floor((image.width - margin + spacing) / (width + spacing));
  const number = (cell & TILE_ID_MASK) - tileset.firstGid;
  const left = margin + (number % columns) * (width + spacing);
  const top = margin + Math.floor(number / columns) * (height + spacing);
  ctx.translate(tileset.offsetX + width / 2, tileset.offsetY - height / 2);
  ctx.scale(cell & FLIPPED_HORIZONTALLY ? -1 : 1, cell & FLIPPED_VERTICALLY ? -1 : 1);
  if (cell & FLIPPED_DIAGONALLY) {
    ctx.transform(0, 1, 1, 0, 0, 0);
  }
  ctx.drawImage(image, left, top, width, height, -width / 2, -height / 2, width, height);
}

export function paintLayers(
  ctx: Canvas2D,
  terrain: Terrain,
  region: Region,
  images: TileImages,
): void {
  const art = terrain.zone.art;
  if (!art || images.size === 0) {
    return;
  }
  /* A tile can be larger than its cell, and reach into the patch from outside. */
  const reaches = [...images.keys()].flatMap((set) => [
    (set.tileWidth + Math.abs(set.offsetX)) / art.tileWidth,
    (set.tileHeight + Math.abs(set.offsetY)) / art.tileHeight,
  ]);
  for (const layer of terrain.layers) {
    eachTile(region, Math.ceil(Math.max(...reaches)) - 1, (x, y) => {
      const cell = terrain.contains(x, y) ? layer.cells[terrain.indexOf(x, y)] : 0;
      const tileset = cell ? terrain.tilesetOf(cell) : undefined;
      const image = tileset && images.get(tileset);
      if (cell && tileset && image) {
        ctx.save();
        ctx.globalAlpha = layer.opacity;
        ctx.imageSmoothingEnabled = false;
        ctx.transform(1 / art.tileWidth, 0, 0, 1 / art.tileHeight, x, y + 1);
        drawTile(ctx, tileset, image, cell);
        ctx.restore();
      }
    });
  }
}
