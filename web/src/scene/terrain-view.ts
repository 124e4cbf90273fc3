/* Generated terrain, for zones without art: square chunks that are painted as the camera nears. */
import { CanvasSource, Container, Sprite, Texture } from 'pixi.js';
import { createCanvas, type Canvas2D } from '../canvas';
import { offset, type Point } from '../geometry';
import type { Store } from '../state/store';
import type { Terrain } from '../terrain/terrain';
import { paintObstacles } from '../terrain/obstacles';
import { eachTile, type Region } from '../terrain/outline';
import { paintSurfaces } from '../terrain/surfaces';
import { type Camera, TILE } from './camera';

/* In tiles. */
const SIDE = 8;
const AHEAD = 3; /* beyond the screen, that are made ready */
const KEPT = 14;
const PAINT_BUDGET = 4; /* milliseconds a frame, for chunks that are not yet seen */

interface Chunk extends Region {
  sprite: Sprite;
}

/* Where bodies step from tile to tile, the player needs to see the tiles. */
function paintGrid(ctx: Canvas2D, terrain: Terrain, region: Region): void {
  ctx.strokeStyle = '#00000016';
  ctx.lineWidth = 0.03;
  eachTile(region, 0, (x, y) => {
    if (!terrain.obstacleAt(x, y)) {
      ctx.strokeRect(x, y, 1, 1);
    }
  });
}

export class TerrainView {
  readonly container = new Container();
  private readonly chunks = new Map<string, Chunk>();

  constructor(
    private readonly store: Store,
    private readonly camera: Camera,
  ) {
    store.terrain.subscribe(() => this.dropChunks(() => true));
    store.tileChanges.listen((tile) => this.dropChunks((chunk) => this.gap(chunk, tile) < 3));
  }

  update(): void {
    const terrain = this.store.terrain.get();
    if (!terrain || terrain.art) {
      return;
    }
    const deadline = performance.now() + PAINT_BUDGET;
    this.dropChunks((chunk) => this.beyondScreen(chunk) > KEPT);
    for (const region of this.missingRegions()) {
      if (this.beyondScreen(region) < 0 || performance.now() < deadline) {
        this.addChunk(terrain, region);
      }
    }
    this.chunks.forEach((chunk) => (chunk.sprite.visible = this.beyondScreen(chunk) < 0));
  }

  /* In tiles; negative if some of it is on the screen. */
  private beyondScreen(region: Region): number {
    const { center, reach } = this.camera;
    const beyond = (axis: 'x' | 'y') =>
      Math.abs(region[axis] + SIDE / 2 - center[axis]) - reach[axis];
    return Math.max(beyond('x'), beyond('y')) - SIDE / 2;
  }

  /* How many tiles a point lies outside a patch. */
  private gap(region: Region, point: Point): number {
    const { x, y } = offset(
      this.store.zone,
      { x: region.x + SIDE / 2, y: region.y + SIDE / 2 },
      point,
    );
    return Math.max(Math.abs(x), Math.abs(y)) - SIDE / 2;
  }

  private missingRegions(): Region[] {
    const { center, reach } = this.camera;
    const first = (axis: 'x' | 'y') =>
      Math.floor((center[axis] - reach[axis] - AHEAD) / SIDE) * SIDE;
    const regions: Region[] = [];
    for (let y = first('y'); y < center.y + reach.y + AHEAD; y += SIDE) {
      for (let x = first('x'); x < center.x + reach.x + AHEAD; x += SIDE) {
        regions.push({ x, y, side: SIDE });
      }
    }
    return regions.filter(({ x, y }) => !this.chunks.has(`${x} ${y}`));
  }

  private addChunk(terrain: Terrain, region: Region): void {
    const ctx = createCanvas(SIDE * TILE);
    ctx.setTransform(TILE, 0, 0, TILE, -region.x * TILE, -region.y * TILE);
    paintSurfaces(ctx, terrain, region);
    paintObstacles(ctx, terrain, region);
    if (terrain.zone.tileMovement) {
      paintGrid(ctx, terrain, region);
    }
    const sprite = new Sprite(new Texture({ source: new CanvasSource({ resource: ctx.canvas }) }));
    sprite.position.set(region.x * TILE, region.y * TILE);
    this.container.addChild(sprite);
    this.chunks.set(`${region.x} ${region.y}`, { ...region, sprite });
  }

  private dropChunks(isDropped: (chunk: Chunk) => boolean): void {
    for (const [key, chunk] of this.chunks) {
      if (isDropped(chunk)) {
        chunk.sprite.destroy({ texture: true, textureSource: true });
        this.chunks.delete(key);
      }
    }
  }
}
