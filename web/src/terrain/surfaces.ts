/* Paints the flat part of generated terrain: floors, water and what lies on them. */
import { fillOval, type Pen } from '../canvas';
import type { Ground } from './ground';
import { COLORS, FLOORS, type Material } from './materials';
import { dice, pick } from './noise';
import { type Covers, eachTile, naturalOutline, type Patch, squareOutline } from './outline';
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

function paintSurface(pen: Pen, patch: Patch, material: Material, covers: Covers): void {
  const edge = edgeOf(material);
  const shape = (edge.isBuilt ? squareOutline : naturalOutline)(patch, covers);
  for (const [color, reach] of edge.bands) {
    pen.strokeStyle = color;
    pen.lineWidth = 2 * reach;
    pen.stroke(shape);
  }
  pen.fillStyle = patternOf(pen, material);
  pen.fill(shape);
}

function paintFlowers(pen: Pen, x: number, y: number, roll: () => number): void {
  const petal = pick(['#f4f0dc', '#f2cf5b', '#d98ac2', '#9db8f2'], roll());
  for (let i = 0; i < 4; i++) {
    const [atX, atY] = [x + 0.15 + 0.7 * roll(), y + 0.15 + 0.7 * roll()];
    fillOval(pen, '#35603390', atX, atY + 0.05, 0.06, 0.035);
    fillOval(pen, petal, atX, atY, 0.05);
    fillOval(pen, '#c98a2b', atX, atY, 0.018);
  }
}

function paintPebbles(pen: Pen, x: number, y: number, roll: () => number): void {
  for (let i = 0; i < 3; i++) {
    const [atX, atY, size] = [x + 0.2 + 0.6 * roll(), y + 0.2 + 0.6 * roll(), 0.04 + 0.06 * roll()];
    fillOval(pen, '#00000030', atX + 0.02, atY + 0.03, size, size * 0.7);
    fillOval(pen, '#99958f', atX, atY, size, size * 0.7);
  }
}

function decorate(pen: Pen, ground: Ground, x: number, y: number): void {
  const roll = dice(ground.seedAt(x, y), 3);
  const chance = roll();
  const floor = ground.obstacleAt(x, y) ? undefined : ground.floorAt(x, y);
  if (floor === 'grass' && chance < 0.05) {
    paintFlowers(pen, x, y, roll);
  } else if (floor && !EDGES[floor] && chance > 0.98) {
    paintPebbles(pen, x, y, roll);
  }
}

export function paintSurfaces(pen: Pen, ground: Ground, patch: Patch): void {
  const present = new Set<Material | undefined>();
  eachTile(patch, 2, (x, y) => present.add(ground.floorAt(x, y)).add(ground.obstacleAt(x, y)));
  const [lowest = 'grass', ...floors] = FLOORS.filter((floor) => present.has(floor));
  pen.lineJoin = 'round';
  pen.fillStyle = patternOf(pen, lowest);
  pen.fillRect(patch.x, patch.y, patch.side, patch.side);
  const paintFloor = (floor: Material) =>
    paintSurface(pen, patch, floor, (x, y) => ground.floorAt(x, y) === floor);
  floors.filter((floor) => floor !== 'planks').forEach(paintFloor);
  eachTile(patch, 0, (x, y) => decorate(pen, ground, x, y));
  for (const liquid of (['water', 'lava', 'pit'] as const).filter((low) => present.has(low))) {
    paintSurface(pen, patch, liquid, (x, y) => ground.obstacleAt(x, y) === liquid);
  }
  /* Last, so that a bridge lies over the banks. */
  floors.filter((floor) => floor === 'planks').forEach(paintFloor);
}
