/* Paints the flat part of generated terrain: floors, water and what lies on them. */
import { fillOval, type Canvas2D } from '../canvas';
import type { Terrain } from './terrain';
import { COLORS, FLOORS, type Material } from './materials';
import { seededRandom, pick } from './noise';
import { type Covers, eachTile, naturalOutline, type Region, squareOutline } from './outline';
import { patternOf } from './patterns';

interface Edge {
  isBuilt?: boolean;
  /* Bands around the shape, from the outside in: a colour, and how far out it reaches. */
  bands: [string, number][];
}

const EDGES: Partial<Record<Material, Edge>> = {
  paving: {
    isBuilt: true,
    bands: [
      ['#00000020', 0.12],
      ['#62605c', 0.06],
    ],
  },
  planks: {
    isBuilt: true,
    bands: [
      ['#00000038', 0.14],
      ['#4d331d', 0.06],
    ],
  },
  field: { isBuilt: true, bands: [['#5e442c80', 0.1]] },
  water: {
    bands: [
      ['#00000016', 0.36],
      ['#c4b07c', 0.27],
      ['#cdeaf0', 0.12],
      ['#5fa9c9', 0.07],
    ],
  },
  lava: {
    bands: [
      ['#ff7a2a22', 0.6],
      ['#ff7a2a30', 0.38],
      ['#2a1512', 0.2],
      ['#ffb43a', 0.06],
    ],
  },
  pit: {
    bands: [
      ['#00000030', 0.3],
      ['#2b2733', 0.18],
      ['#17151d', 0.08],
    ],
  },
};

function edgeOf(material: Material): Edge {
  const color = COLORS[material];
  return (
    EDGES[material] ?? {
      bands: [
        [`${color}40`, 0.26],
        [`${color}90`, 0.12],
      ],
    }
  );
}

function paintSurface(ctx: Canvas2D, region: Region, material: Material, covers: Covers): void {
  const edge = edgeOf(material);
  const shape = (edge.isBuilt ? squareOutline : naturalOutline)(region, covers);
  for (const [color, reach] of edge.bands) {
    ctx.strokeStyle = color;
    ctx.lineWidth = 2 * reach;
    ctx.stroke(shape);
  }
  ctx.fillStyle = patternOf(ctx, material);
  ctx.fill(shape);
}

function paintFlowers(ctx: Canvas2D, x: number, y: number, random: () => number): void {
  const petal = pick(['#f4f0dc', '#f2cf5b', '#d98ac2', '#9db8f2'], random());
  for (let i = 0; i < 4; i++) {
    const [atX, atY] = [x + 0.15 + 0.7 * random(), y + 0.15 + 0.7 * random()];
    fillOval(ctx, '#35603390', atX, atY + 0.05, 0.06, 0.035);
    fillOval(ctx, petal, atX, atY, 0.05);
    fillOval(ctx, '#c98a2b', atX, atY, 0.018);
  }
}

function paintPebbles(ctx: Canvas2D, x: number, y: number, random: () => number): void {
  for (let i = 0; i < 3; i++) {
    const [atX, atY, size] = [
      x + 0.2 + 0.6 * random(),
      y + 0.2 + 0.6 * random(),
      0.04 + 0.06 * random(),
    ];
    fillOval(ctx, '#00000030', atX + 0.02, atY + 0.03, size, size * 0.7);
    fillOval(ctx, '#99958f', atX, atY, size, size * 0.7);
  }
}

function decorate(ctx: Canvas2D, terrain: Terrain, x: number, y: number): void {
  const random = seededRandom(terrain.seedAt(x, y), 3);
  const chance = random();
  const floor = terrain.obstacleAt(x, y) ? undefined : terrain.floorAt(x, y);
  if (floor === 'grass' && chance < 0.05) {
    paintFlowers(ctx, x, y, random);
  } else if (floor && !EDGES[floor] && chance > 0.98) {
    paintPebbles(ctx, x, y, random);
  }
}

export function paintSurfaces(ctx: Canvas2D, terrain: Terrain, region: Region): void {
  const present = new Set<Material | undefined>();
  eachTile(region, 2, (x, y) => present.add(terrain.floorAt(x, y)).add(terrain.obstacleAt(x, y)));
  const [lowest = 'grass', ...floors] = FLOORS.filter((floor) => present.has(floor));
  ctx.lineJoin = 'round';
  ctx.fillStyle = patternOf(ctx, lowest);
  ctx.fillRect(region.x, region.y, region.side, region.side);
  const paintFloor = (floor: Material) =>
    paintSurface(ctx, region, floor, (x, y) => terrain.floorAt(x, y) === floor);
  floors.filter((floor) => floor !== 'planks').forEach(paintFloor);
  eachTile(region, 0, (x, y) => decorate(ctx, terrain, x, y));
  for (const liquid of (['water', 'lava', 'pit'] as const).filter((low) => present.has(low))) {
    paintSurface(ctx, region, liquid, (x, y) => terrain.obstacleAt(x, y) === liquid);
  }
  /* Last, so that a bridge lies over the banks. */
  floors.filter((floor) => floor === 'planks').forEach(paintFloor);
}
