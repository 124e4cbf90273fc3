/* A zone's tiles and layers, unpacked, and the material that each tile is painted in. */
import type { Tileset, Zone, ZoneArt } from '#proto/catalog_pb';
import { clamp, modulo } from '../geometry';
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

export class Terrain {
  /* Underground there is no day or night, and plain walls are masonry. */
  readonly isUnderground: boolean;
  /* The map's own art, if it has images to draw. Otherwise terrain is generated. */
  readonly art: ZoneArt | undefined;
  readonly projection: Projection;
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

  /* A map with its own art has no materials, so only its obstacles are told apart. */
  minimapColorAt(x: number, y: number): string {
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
    if (tile === OPEN) {
      return this.contains(x, y) ? undefined : this.isUnderground ? 'masonry' : 'trees';
    }
    /* A wall may look low, as the sea does in maps that have only one kind of collision. */
    const fits = (material: Material): material is Obstacle =>
      tile === LOW ? isLow(material) : !isFloor(material);
    return this.painted(index, fits) ?? (tile === LOW ? 'water' : this.plainWall(x, y));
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
