/*
 * A map's own art on the screen: square chunks, painted as the camera nears them and again when
 * one of their animated tiles changes. Each has a part under the creatures, and one over them.
 */
import { CanvasSource, Container, Sprite, Texture } from 'pixi.js';
import { type Box, grown, overlap } from '../art/grid';
import { MapPainter } from '../art/map-painter';
import type { AnimationClock } from '../art/tileset';
import { type Canvas2D, createCanvas } from '../canvas';
import type { Store } from '../state/store';
import type { Terrain } from '../terrain/terrain';
import { type Camera, TILE } from './camera';

const CHUNK_PIXELS = 256;
/* In pixels across a tile. Up to the first it is pixel art, which is not smoothed. */
const MAX_PIXEL_ART_TILE = 64;
const MAX_PAINTED_TILE = 96; /* larger tiles are scaled down, to bound the textures' memory */
const PAINT_BUDGET = 4; /* milliseconds a frame, for chunks that are not yet seen */

class Chunk {
  readonly sprite: Sprite;
  private readonly ctx = createCanvas(CHUNK_PIXELS);
  private nextChange = 0;

  constructor(
    readonly box: Box,
    isSmooth: boolean,
    private readonly paint: (ctx: Canvas2D, box: Box, clock: AnimationClock) => void,
  ) {
    const side = box.right - box.left;
    const scaleMode = isSmooth ? 'linear' : 'nearest';
    const source = new CanvasSource({ resource: this.ctx.canvas, scaleMode });
    const texture = new Texture({ source });
    this.sprite = new Sprite({ texture, x: box.left, y: box.top, width: side, height: side });
    this.ctx.imageSmoothingEnabled = isSmooth;
    this.ctx.scale(CHUNK_PIXELS / side, CHUNK_PIXELS / side);
    this.ctx.translate(-box.left, -box.top);
  }

  repaintIfDue(now: number): void {
    if (now >= this.nextChange) {
      const { left, top, right, bottom } = this.box;
      const clock = { now, nextChange: Infinity };
      this.ctx.clearRect(left, top, right - left, bottom - top);
      this.paint(this.ctx, this.box, clock);
      this.sprite.texture.source.update();
      this.nextChange = clock.nextChange;
    }
  }
}

/* The chunks of one of the two parts. */
class ChunkLayer {
  readonly container = new Container();
  private readonly chunks = new Map<string, Chunk>();

  clear(): void {
    this.keepOnly(() => false);
  }

  /* `screen` and `side` are in the map's pixels. */
  update(screen: Box, side: number, create: (box: Box) => Chunk): void {
    const now = performance.now();
    const near = grown(screen, side / 2);
    this.keepOnly(({ box }) => overlap(box, grown(screen, 2 * side)));
    for (let row = Math.floor(near.top / side); row * side < near.bottom; row++) {
      for (let column = Math.floor(near.left / side); column * side < near.right; column++) {
        const [left, top, key] = [column * side, row * side, `${column} ${row}`];
        const box = { left, top, right: left + side, bottom: top + side };
        const hasTime = performance.now() < now + PAINT_BUDGET;
        if (!this.chunks.has(key) && (hasTime || overlap(box, screen))) {
          const chunk = create(box);
          chunk.repaintIfDue(now);
          this.chunks.set(key, chunk);
          this.container.addChild(chunk.sprite);
        }
      }
    }
    for (const chunk of this.chunks.values()) {
      chunk.sprite.visible = overlap(chunk.box, screen);
      if (chunk.sprite.visible) {
        chunk.repaintIfDue(now);
      }
    }
  }

  private keepOnly(isKept: (chunk: Chunk) => boolean): void {
    for (const [key, chunk] of this.chunks) {
      if (!isKept(chunk)) {
        chunk.sprite.destroy({ texture: true, textureSource: true });
        this.chunks.delete(key);
      }
    }
  }
}

export class ArtView {
  readonly ground = new ChunkLayer();
  readonly overhead = new ChunkLayer();
  /* Undefined while its images load, and in a zone without art. */
  private painter: MapPainter | undefined;

  constructor(
    private readonly store: Store,
    private readonly camera: Camera,
  ) {
    store.terrain.subscribe((terrain) => void this.enter(terrain));
  }

  update(): void {
    const { painter } = this;
    const terrain = this.store.terrain.get();
    if (!painter || !terrain?.art) {
      return;
    }
    const { tileWidth } = terrain.art;
    const pixelsPerUnit = tileWidth / terrain.projection.tileWidth;
    const side = CHUNK_PIXELS * Math.max(1, tileWidth / MAX_PAINTED_TILE);
    const isSmooth = tileWidth > MAX_PIXEL_ART_TILE;
    const center = terrain.projection.project(this.camera.center);
    const { reach } = this.camera;
    const screen = {
      left: (center.x - reach.x) * pixelsPerUnit,
      right: (center.x + reach.x) * pixelsPerUnit,
      top: (center.y - reach.y) * pixelsPerUnit,
      bottom: (center.y + reach.y) * pixelsPerUnit,
    };
    const show = (layer: ChunkLayer, paint: MapPainter['paintGround']) => {
      layer.container.scale.set(TILE / pixelsPerUnit);
      layer.update(screen, side, (box) => new Chunk(box, isSmooth, paint));
    };
    show(this.ground, painter.paintGround.bind(painter));
    if (painter.hasOverhead) {
      show(this.overhead, painter.paintOverhead.bind(painter));
    }
  }

  private async enter(terrain: Terrain | undefined): Promise<void> {
    const previous = this.painter;
    this.painter = undefined;
    this.ground.clear();
    this.overhead.clear();
    const painter = terrain?.art && (await MapPainter.load(terrain, terrain.art, previous));
    if (terrain === this.store.terrain.get()) {
      this.painter = painter;
    }
  }
}
