/* A zone's tiles and layers, unpacked, and the material that each tile is painted in. */
import type { Door, Tileset, Zone, ZoneArt } from '#proto/catalog_pb';
import { clamp, modulo, type Point } from '../geometry';
import { Projection } from '../projection';
import {
  COLORS,
  type Floor,
  isFloor,
  isLow,
  type Material,
  materialNamed,
  type Obstacle,
} from './materials';

export const TILE_ID_MASK = 0x0fffffff;
const OPEN = 0;
const LOW = 2;
const PLAIN_COLORS = [COLORS.paving, COLORS.masonry, COLORS.water]; /* open, wall, low */

export interface Layer {
  name: string;
  cells: Uint32Array;
}

export function doorCenter({ xMin, yMin, xMax, yMax }: Door): Point {
  return { x: (xMin + xMax) / 2, y: (yMin + yMax) / 2 };
}

export class Terrain {
  /* Underground there is no day or night, and plain walls are masonry. */
  readonly isUnderground: boolean;
  /* The map's own art, if it has images to draw. Otherwise terrain is generated. */
  readonly art: ZoneArt | undefined;
  readonly projection: Projection;
  /* By the index of each tile that they cover. */
  private readonly doors = new Map<number, Door>();
  private readonly commonFloor: Floor;
  private readonly layerMaterials: (Material | undefined)[];
  private readonly tilesetMaterials: Map<Tileset | undefined, Material | undefined>;

  constructor(
    readonly zone: Zone,
    readonly tiles: Uint8Array,
    readonly layers: Layer[],
  ) {
    this.art = zone.art?.hasImages ? zone.art : undefined;
    this.projection = this.art ? Projection.of(this.art) : Projection.TOP_DOWN;
    this.layerMaterials = layers.map((layer) => materialNamed(layer.name));
    const tilesets = zone.art?.tilesets ?? [];
    this.tilesetMaterials = new Map(tilesets.map((set) => [set, materialNamed(set.name)]));
    zone.doors.forEach((door) => this.addDoor(door));
    this.commonFloor = this.findCommonFloor();
    this.isUnderground = this.commonFloor === 'cave';
  }

  contains(x: number, y: number): boolean {
    return this.zone.wrap || (x >= 0 && y >= 0 && x < this.zone.width && y < this.zone.height);
  }

  /* Coordinates outside the zone are wrapped, or else clamped to its edge. */
  indexOf(x: number, y: number): number {
    const { width, height, wrap } = this.zone;
    const inside = (at: number, side: number) => (wrap ? modulo(at, side) : clamp(at, 0, side - 1));
    return inside(y, height) * width + inside(x, width);
  }

  isBlocked(x: number, y: number): boolean {
    return this.tiles[this.indexOf(x, y)] !== OPEN;
  }

  doorAt(point: Point): Door | undefined {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    return this.contains(x, y) ? this.doors.get(this.indexOf(x, y)) : undefined;
  }

  /* A closed door's tiles are walls, in a recording too. */
  isDoorOpen(door: Door): boolean {
    const { x, y } = doorCenter(door);
    return !this.isBlocked(Math.floor(x), Math.floor(y));
  }

  /* A square door runs the same way as the wall that it is in. */
  spansEastWest({ xMin, yMin, xMax, yMax }: Door): boolean {
    const excess = xMax - xMin - (yMax - yMin);
    return excess === 0 ? this.isBlocked(Math.floor(xMin) - 1, Math.floor(yMin)) : excess > 0;
  }

  /* A map with its own art has no materials, so only its obstacles are told apart. */
  minimapColorAt(x: number, y: number): string {
    if (this.doorAt({ x, y })) {
      return COLORS.planks;
    }
    return this.art
      ? (PLAIN_COLORS[this.tiles[this.indexOf(x, y)] ?? OPEN] ?? '')
      : COLORS[this.obstacleAt(x, y) ?? this.floorAt(x, y)];
  }

  seedAt(x: number, y: number): number {
    return this.zone.wrap ? this.indexOf(x, y) : y * 8191 + x;
  }

  tilesetOf(cell: number): Tileset | undefined {
    const id = cell & TILE_ID_MASK;
    return this.zone.art?.tilesets.reduce<Tileset | undefined>(
      (found, set) => (set.firstGid <= id ? set : found),
      undefined,
    );
  }

  floorAt(x: number, y: number): Floor {
    return this.painted(this.indexOf(x, y), isFloor) ?? this.commonFloor;
  }

  obstacleAt(x: number, y: number): Obstacle | undefined {
    const index = this.indexOf(x, y);
    const tile = this.tiles[index];
    if (tile === OPEN || this.doors.has(index)) {
      return this.contains(x, y) ? undefined : this.isUnderground ? 'masonry' : 'trees';
    }
    /* A wall may look low, as the sea does in maps that have only one kind of collision. */
    const fits = (material: Material): material is Obstacle =>
      tile === LOW ? isLow(material) : !isFloor(material);
    return this.painted(index, fits) ?? (tile === LOW ? 'water' : this.plainWall(x, y));
  }

  private addDoor(door: Door): void {
    for (let y = Math.floor(door.yMin); y < door.yMax; y++) {
      for (let x = Math.floor(door.xMin); x < door.xMax; x++) {
        this.doors.set(this.indexOf(x, y), door);
      }
    }
  }

  /* The topmost material that a layer gives this tile, of those that fit. */
  private painted<T extends Material>(index: number, fits: (material: Material) => material is T) {
    for (let i = this.layers.length - 1; i >= 0; i--) {
      const cell = this.layers[i]?.cells[index];
      const material = cell
        ? (this.layerMaterials[i] ?? this.tilesetMaterials.get(this.tilesetOf(cell)))
        : undefined;
      if (material && fits(material)) {
        return material;
      }
    }
    return undefined;
  }

  private plainWall(x: number, y: number): Obstacle {
    if (this.isUnderground) {
      return 'masonry';
    }
    const isOpen = (dx: number, dy: number) => this.tiles[this.indexOf(x + dx, y + dy)] === OPEN;
    const isAlone = isOpen(1, 0) && isOpen(-1, 0) && isOpen(0, 1) && isOpen(0, -1);
    return isAlone && this.floorAt(x, y) === 'grass' ? 'trees' : 'rock';
  }

  private findCommonFloor(): Floor {
    const counts = new Map<Floor, number>();
    const stride = 1 + 2 * Math.floor(this.tiles.length / 8000);
    for (let index = 0; index < this.tiles.length; index += stride) {
      const floor = this.painted(index, isFloor) ?? 'grass';
      counts.set(floor, (counts.get(floor) ?? 0) + (this.tiles[index] === OPEN ? 1 : 0));
    }
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'grass';
  }
}

async function inflate(bytes: Uint8Array): Promise<ArrayBuffer> {
  const stream = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Response(stream).arrayBuffer();
}

export async function unpackTerrain(zone: Zone): Promise<Terrain> {
  const layers = (zone.art?.layers ?? []).map(async ({ name, gids }) => ({
    name,
    cells: new Uint32Array(await inflate(gids)),
  }));
  return new Terrain(zone, new Uint8Array(await inflate(zone.tiles)), await Promise.all(layers));
}
