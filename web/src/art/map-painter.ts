/* Paints any part of a map as Tiled does. All lengths are the map's own pixels. */
import { create } from '@bufbuild/protobuf';
import {
  type ImageLayer,
  type LayerStyle,
  LayerStyleSchema,
  type TileObject,
  type Tileset,
  type ZoneArt,
} from '#proto/catalog_pb';
import type { Canvas2D } from '../canvas';
import type { Terrain } from '../terrain/terrain';
import { type Box, Grid, grown, overlap, shifted } from './grid';
import { cssColor, Images, NO_TINT } from './images';
import { type AnimationClock, TilesetPainter } from './tileset';

/* In tiles: how far a tile's picture is looked for from its cell. It bounds the cost of painting. */
const MAX_OVERHANG = 64;
const MISSING_OBSTACLE = '#55506a';
const PLAIN = create(LayerStyleSchema, { opacity: 1, tint: NO_TINT });

/* One painting of one layer. `box` is what is wanted, in the layer's coordinates. */
interface Job {
  ctx: Canvas2D;
  box: Box;
  tint: number;
  clock: AnimationClock;
}

interface Layer {
  style: LayerStyle;
  paint: (job: Job) => void;
}

export class MapPainter {
  private readonly grid: Grid;
  private readonly tilesets: Map<Tileset | undefined, TilesetPainter>;
  private readonly layers: Layer[];
  /* The furthest that a tile reaches beyond its cell. */
  private readonly overhang: number;

  private constructor(
    private readonly terrain: Terrain,
    private readonly art: ZoneArt,
    readonly images: Images,
  ) {
    this.grid = new Grid(art, terrain.zone);
    this.tilesets = new Map(art.tilesets.map((info) => [info, new TilesetPainter(info, images)]));
    this.layers = [
      ...terrain.layers.map(({ cells }, i) => this.tileLayer(cells, art.layers[i]?.style)),
      ...art.objectLayers.map(({ style, objects }) => this.objectLayer(objects, style)),
      ...art.imageLayers.map((layer) => this.imageLayer(layer)),
    ].sort((a, b) => a.style.order - b.style.order);
    const reaches = [...this.tilesets.values()].map(
      ({ maxSide, info }) => maxSide + Math.max(Math.abs(info.offsetX), Math.abs(info.offsetY)),
    );
    this.overhang = Math.min(Math.max(0, ...reaches), MAX_OVERHANG * art.tileWidth);
  }

  static async load(terrain: Terrain, art: ZoneArt, previous?: MapPainter): Promise<MapPainter> {
    const sources = [...art.tilesets.flatMap((set) => [set, ...set.tiles]), ...art.imageLayers];
    return new MapPainter(terrain, art, await Images.load(sources, previous?.images));
  }

  get hasOverhead(): boolean {
    return this.layers.some(({ style }) => style.overhead);
  }

  /* What lies under the creatures. */
  paintGround(ctx: Canvas2D, box: Box, clock: AnimationClock): void {
    ctx.fillStyle = cssColor(this.art.background);
    ctx.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
    for (const layer of this.layers.filter(({ style }) => !style.overhead)) {
      this.paintLayer(ctx, box, layer, clock);
    }
  }

  /* What covers them. An ordinary layer that Tiled draws over an overhead one still shows on it. */
  paintOverhead(ctx: Canvas2D, box: Box, clock: AnimationClock): void {
    for (const layer of this.layers.slice(this.layers.findIndex(({ style }) => style.overhead))) {
      ctx.globalCompositeOperation = layer.style.overhead ? 'source-over' : 'source-atop';
      this.paintLayer(ctx, box, layer, clock);
    }
    ctx.globalCompositeOperation = 'source-over';
  }

  private paintLayer(
    ctx: Canvas2D,
    box: Box,
    { style, paint }: Layer,
    clock: AnimationClock,
  ): void {
    const { offsetX, offsetY, opacity, tint } = style;
    for (const copy of this.grid.copiesIn(grown(shifted(box, -offsetX, -offsetY), this.overhang))) {
      const [x, y] = [offsetX + copy.x, offsetY + copy.y];
      ctx.save();
      ctx.globalAlpha = opacity;
      ctx.translate(x, y);
      paint({ ctx, box: shifted(box, -x, -y), tint, clock });
      ctx.restore();
    }
  }

  private tileLayer(cells: Uint32Array, style = PLAIN): Layer {
    const paint = (job: Job) =>
      this.grid.eachCell(grown(job.box, this.overhang), (x, y) => {
        const cell = cells[y * this.terrain.zone.width + x];
        if (cell) {
          this.paintCell(job, x, y, cell);
        }
      });
    return { style, paint };
  }

  private paintCell({ ctx, box, tint, clock }: Job, x: number, y: number, cell: number): void {
    const tileset = this.tilesets.get(this.terrain.tilesetOf(cell));
    const tile = cell - (tileset?.info.firstGid ?? 0);
    const ownSize = tileset?.sizeOf(tile);
    if (!tileset || !ownSize) {
      this.markMissing(ctx, x, y);
      return;
    }
    const { offsetX, offsetY, fitsGrid } = tileset.info;
    const size = fitsGrid ? { width: this.art.tileWidth, height: this.art.tileHeight } : ownSize;
    const at = this.grid.anchorOf(x, y);
    const side = Math.max(size.width, size.height);
    const bounds = { left: at.x, top: at.y - side, right: at.x + side, bottom: at.y };
    if (fitsGrid || overlap(shifted(bounds, offsetX, offsetY), box)) {
      ctx.save();
      ctx.translate(at.x, at.y);
      tileset.draw(ctx, tile, size, tint, clock);
      ctx.restore();
    }
  }

  /* An obstacle whose image is missing must not be invisible. */
  private markMissing(ctx: Canvas2D, x: number, y: number): void {
    if (this.terrain.isBlocked(x, y)) {
      ctx.fillStyle = MISSING_OBSTACLE;
      ctx.beginPath();
      for (const corner of [0, 1, 3, 2]) {
        const point = this.grid.pixelOf(x + (corner & 1), y + (corner >> 1));
        ctx.lineTo(point.x, point.y);
      }
      ctx.fill();
    }
  }

  private objectLayer(objects: TileObject[], style = PLAIN): Layer {
    return { style, paint: (job) => objects.forEach((object) => this.paintObject(job, object)) };
  }

  private paintObject({ ctx, box, tint, clock }: Job, object: TileObject): void {
    const tileset = this.tilesets.get(this.art.tilesets[object.tileset]);
    const ownSize = tileset?.sizeOf(object.tile);
    if (!tileset || !ownSize) {
      return;
    }
    const { x, y } = object;
    const { anchorX, anchorY, offsetX, offsetY } = tileset.info;
    const size = { width: object.width || ownSize.width, height: object.height || ownSize.height };
    const reach = Math.hypot(
      size.width * (1 + Math.abs(offsetX) / ownSize.width),
      size.height * (1 + Math.abs(offsetY) / ownSize.height),
    );
    if (overlap(grown({ left: x, top: y, right: x, bottom: y }, reach), box)) {
      ctx.save();
      ctx.globalAlpha *= object.opacity;
      ctx.translate(x, y);
      ctx.rotate((object.rotation * Math.PI) / 180);
      ctx.translate(-anchorX * size.width, (1 - anchorY) * size.height);
      tileset.draw(ctx, object.tile, size, tint, clock);
      ctx.restore();
    }
  }

  private imageLayer(layer: ImageLayer): Layer {
    const paint = ({ ctx, box, tint }: Job) => {
      const picture = this.images.get(layer, tint);
      const pattern = picture && ctx.createPattern(picture, 'repeat');
      if (picture && pattern) {
        const [left, right] = layer.repeatX ? [box.left, box.right] : [0, picture.width];
        const [top, bottom] = layer.repeatY ? [box.top, box.bottom] : [0, picture.height];
        ctx.fillStyle = pattern;
        ctx.fillRect(left, top, right - left, bottom - top);
      }
    };
    return { style: layer.style ?? PLAIN, paint };
  }
}
