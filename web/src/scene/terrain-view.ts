/* The ground on the screen: square chunks, painted as the camera nears them and dropped after. */
import { CanvasSource, Container, Sprite, Texture } from 'pixi.js';
import { createPen, type Pen } from '../canvas';
import { offset, type Point } from '../geometry';
import type { Store } from '../state/store';
import type { Ground } from '../terrain/ground';
import { paintObstacles } from '../terrain/obstacles';
import { eachTile, type Patch } from '../terrain/outline';
import { paintSurfaces } from '../terrain/surfaces';
import { loadTileImages, paintLayers, type TileImages } from '../terrain/tilesets';
import { type Camera, TILE } from './camera';

/* In tiles. */
const SIDE = 8;
const AHEAD = 3; /* beyond the screen, that are made ready */
const KEPT = 14;
const PAINT_BUDGET = 4; /* milliseconds a frame, for chunks that are not yet seen */

interface Chunk extends Patch {
  sprite: Sprite;
}

/* Where bodies step from tile to tile, the player needs to see the tiles. */
function paintGrid(pen: Pen, ground: Ground, patch: Patch): void {
  pen.strokeStyle = '#00000016';
  pen.lineWidth = 0.03;
  eachTile(patch, 0, (x, y) => {
    if (!ground.obstacleAt(x, y)) {
      pen.strokeRect(x, y, 1, 1);
    }
  });
}

export class TerrainView {
  readonly container = new Container();
  private readonly chunks = new Map<string, Chunk>();
  private images: TileImages = new Map();

  constructor(
    private readonly store: Store,
    private readonly camera: Camera,
  ) {
    store.ground.subscribe((ground) => void this.enter(ground));
    store.tileChanges.listen((tile) => this.dropChunks((chunk) => this.gap(chunk, tile) < 3));
  }

  update(): void {
    const ground = this.store.ground.get();
    const deadline = performance.now() + PAINT_BUDGET;
    this.dropChunks((chunk) => this.beyondScreen(chunk) > KEPT);
    for (const patch of this.missingPatches()) {
      if (ground && (this.beyondScreen(patch) < 0 || performance.now() < deadline)) {
        this.addChunk(ground, patch);
      }
    }
    this.chunks.forEach((chunk) => (chunk.sprite.visible = this.beyondScreen(chunk) < 0));
  }

  private async enter(ground: Ground | undefined): Promise<void> {
    this.images = new Map();
    this.dropChunks(() => true);
    const images = await loadTileImages(ground?.zone.art);
    if (images.size > 0 && ground === this.store.ground.get()) {
      this.images = images;
      this.dropChunks(() => true);
    }
  }

  /* In tiles; negative if some of it is on the screen. */
  private beyondScreen(patch: Patch): number {
    const { center, reach } = this.camera;
    const beyond = (axis: 'x' | 'y') =>
      Math.abs(patch[axis] + SIDE / 2 - center[axis]) - reach[axis];
    return Math.max(beyond('x'), beyond('y')) - SIDE / 2;
  }

  /* How many tiles a point lies outside a patch. */
  private gap(patch: Patch, point: Point): number {
    const { x, y } = offset(
      this.store.zone,
      { x: patch.x + SIDE / 2, y: patch.y + SIDE / 2 },
      point,
    );
    return Math.max(Math.abs(x), Math.abs(y)) - SIDE / 2;
  }

  private missingPatches(): Patch[] {
    const { center, reach } = this.camera;
    const first = (axis: 'x' | 'y') =>
      Math.floor((center[axis] - reach[axis] - AHEAD) / SIDE) * SIDE;
    const patches: Patch[] = [];
    for (let y = first('y'); y < center.y + reach.y + AHEAD; y += SIDE) {
      for (let x = first('x'); x < center.x + reach.x + AHEAD; x += SIDE) {
        patches.push({ x, y, side: SIDE });
      }
    }
    return patches.filter(({ x, y }) => !this.chunks.has(`${x} ${y}`));
  }

  private addChunk(ground: Ground, patch: Patch): void {
    const pen = createPen(SIDE * TILE);
    pen.setTransform(TILE, 0, 0, TILE, -patch.x * TILE, -patch.y * TILE);
    paintSurfaces(pen, ground, patch);
    paintObstacles(pen, ground, patch);
    paintLayers(pen, ground, patch, this.images);
    if (ground.zone.tileMovement) {
      paintGrid(pen, ground, patch);
    }
    const sprite = new Sprite(new Texture({ source: new CanvasSource({ resource: pen.canvas }) }));
    sprite.position.set(patch.x * TILE, patch.y * TILE);
    this.container.addChild(sprite);
    this.chunks.set(`${patch.x} ${patch.y}`, { ...patch, sprite });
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
