/* Paints what stands on generated terrain, seen from above and a little from the south. */
import { fillBox, fillOval, type Canvas2D } from '../canvas';
import type { Terrain } from './terrain';
import { COLORS, type Obstacle } from './materials';
import { seededRandom, noise, pick } from './noise';
import { eachTile, naturalOutline, type Region, squareOutline } from './outline';
import { patternOf } from './patterns';

const SHADOW = '#0a0c1848';
const MAX_HOUSE = 24;

/* One tile of an obstacle. The canvas origin is its north-west corner. */
interface Piece {
  /* Whether the same obstacle goes on at an offset. */
  joins: (dx: number, dy: number) => boolean;
  random: () => number;
  x: number;
  y: number;
}

/* Deep in a wood, a tree can stray from its tile without hiding where one may walk. */
function paintTree(ctx: Canvas2D, { random, joins }: Piece): void {
  const isDeep = joins(-1, 0) && joins(1, 0) && joins(0, -1) && joins(0, 1);
  if (isDeep && random() < 0.3) {
    return;
  }
  const stray = isDeep ? 0.9 : 0.2;
  const x = 0.5 + stray * (random() - 0.5);
  const y = 0.22 + 0.8 * stray * (random() - 0.5);
  const size = (isDeep ? 0.66 : 0.56) + (isDeep ? 0.34 : 0.14) * random();
  const [dark, middle, light] = pick<readonly [string, string, string]>(
    [
      ['#1d4228', '#2c5e33', '#43803f'],
      ['#1b3f2d', '#275a3b', '#3a7a49'],
      ['#27482a', '#3b6a31', '#5a8f3e'],
    ] as const,
    random(),
  );
  fillOval(ctx, SHADOW, x + 0.12, y + 0.6, size, 0.3);
  fillBox(ctx, '#543a24', x - 0.09, y + 0.28, 0.18, 0.42);
  for (const [color, scale, lift] of [
    [dark, 1, 0],
    [middle, 0.8, 0.08],
    [light, 0.45, 0.2],
  ] as const) {
    const turn = random() * Math.PI;
    for (let i = 0; i < 6; i++) {
      const [angle, out] = [turn + (i * Math.PI) / 3, 0.5 * size * scale];
      const [leafX, leafY] = [
        x - lift / 2 + out * Math.cos(angle),
        y - lift + out * Math.sin(angle),
      ];
      fillOval(ctx, color, leafX, leafY, size * scale * (0.5 + 0.12 * random()));
    }
  }
}

function paintMasonry(ctx: Canvas2D, { joins, random }: Piece): void {
  const top = joins(0, 1) ? 1 : 0.42;
  const rim = '#9895a3';
  fillBox(ctx, COLORS.masonry, 0, 0, 1, 1);
  fillBox(ctx, '#ffffff07', 0.1 * random(), 0.1 * random(), 0.5 + 0.4 * random(), 0.4);
  for (let row = 0; row < 3 && top < 1; row++) {
    for (let left = -(row % 2) / 4; left < 1; left += 0.5) {
      const [from, to] = [Math.max(left + 0.015, 0), Math.min(left + 0.485, 1)];
      const color = pick(['#7d7987', '#726e7d', '#87828d'], random());
      fillBox(ctx, color, from, top + row * 0.195, to - from, 0.17);
      fillBox(ctx, `rgb(10 10 20 / ${row * 0.13})`, from, top + row * 0.195, to - from, 0.17);
    }
  }
  const rims = [
    [0, -1, 0, 0, 1, 0.1],
    [-1, 0, 0, 0, 0.1, top],
    [1, 0, 0.9, 0, 0.1, top],
    [0, 1, 0, top - 0.1, 1, 0.1],
  ] as const;
  for (const [dx, dy, x, y, width, height] of rims) {
    if (!joins(dx, dy)) {
      fillBox(ctx, rim, x, y, width, height);
    }
  }
}

/* How many more tiles the obstacle goes on in a direction. */
function run(piece: Piece, dx: number, dy: number): number {
  let length = 0;
  while (length < MAX_HOUSE && piece.joins(dx * (length + 1), dy * (length + 1))) {
    length++;
  }
  return length;
}

function paintFacade(ctx: Canvas2D, west: number, east: number): void {
  const timber = '#59402a';
  fillBox(ctx, '#dccfae', 0, 0, 1, 1);
  fillBox(ctx, '#7d7972', 0, 0.86, 1, 0.14);
  fillBox(ctx, timber, 0, 0, west === 0 ? 0.1 : 0.04, 0.86);
  fillBox(ctx, timber, east === 0 ? 0.9 : 0.96, 0, east === 0 ? 0.1 : 0.04, 0.86);
  if (west === Math.floor((west + east) / 2)) {
    fillBox(ctx, timber, 0.2, 0.22, 0.6, 0.78);
    fillBox(ctx, '#84592f', 0.26, 0.28, 0.48, 0.72);
    fillOval(ctx, '#e8c35c', 0.65, 0.66, 0.035);
  } else if (Math.min(west, east) % 2 === 1 || west + east < 4) {
    fillBox(ctx, timber, 0.26, 0.28, 0.48, 0.42);
    fillBox(ctx, '#f5d77f', 0.31, 0.33, 0.17, 0.32);
    fillBox(ctx, '#f5d77f', 0.52, 0.33, 0.17, 0.32);
  }
  fillBox(ctx, '#00000048', 0, 0, 1, 0.16);
}

function paintHouse(ctx: Canvas2D, piece: Piece): void {
  const [west, east] = [run(piece, -1, 0), run(piece, 1, 0)];
  const [north, south] = [run(piece, 0, -1), run(piece, 0, 1)];
  if (south === 0 && north > 0) {
    paintFacade(ctx, west, east);
    return;
  }
  const roof = noise(piece.x - west, piece.y - north);
  const ridge = Math.round((north + south) * 1.6) / 4 - north;
  fillBox(ctx, pick([COLORS.house, '#54688a', '#a8743c', '#8a4a44'], roof), 0, 0, 1, 1);
  for (let y = 0; y < 1; y += 0.25) {
    fillBox(ctx, y < ridge ? '#10102040' : '#ffffff0c', 0, y, 1, 0.25);
    fillBox(ctx, '#00000030', 0, y + 0.21, 1, 0.04);
    for (let x = (y % 0.5) / 2; x < 1; x += 0.25) {
      fillBox(ctx, `rgb(0 0 0 / ${0.12 * piece.random()})`, x, y, Math.min(0.23, 1 - x), 0.21);
    }
    if (y === ridge) {
      fillBox(ctx, '#ffffff48', 0, y, 1, 0.09);
    }
  }
  fillBox(ctx, '#33201890', 0, 0, west === 0 ? 0.08 : 0, 1);
  fillBox(ctx, '#33201890', 0.92, 0, east === 0 ? 0.08 : 0, 1);
}

function paintFence(ctx: Canvas2D, { joins }: Piece): void {
  const [from, to] = [joins(-1, 0) ? 0 : 0.5, joins(1, 0) ? 1 : 0.5];
  fillOval(ctx, SHADOW, 0.55, 0.8, 0.2, 0.08);
  fillBox(ctx, '#9a7245', from, 0.36, to - from, 0.09);
  fillBox(ctx, '#9a7245', from, 0.58, to - from, 0.09);
  fillBox(ctx, '#9a7245', 0.455, 0.5, 0.09, joins(0, 1) ? 0.8 : 0);
  fillBox(ctx, COLORS.fence, 0.41, 0.24, 0.18, 0.56);
  fillBox(ctx, '#b88d58', 0.41, 0.22, 0.18, 0.08);
}

const PIECES: Partial<Record<Obstacle, (ctx: Canvas2D, piece: Piece) => void>> = {
  trees: paintTree,
  masonry: paintMasonry,
  house: paintHouse,
  fence: paintFence,
};

function paintShape(
  ctx: Canvas2D,
  shape: Path2D,
  style: string | CanvasPattern,
  lift: number,
  reach: number,
): void {
  ctx.save();
  ctx.translate(0, -lift);
  ctx.fillStyle = ctx.strokeStyle = style;
  ctx.lineWidth = 2 * reach;
  ctx.stroke(shape);
  ctx.fill(shape);
  ctx.restore();
}

/* Rock is one mass: its shadow, the strata of its face, a lit rim and its top. */
function paintRock(ctx: Canvas2D, terrain: Terrain, region: Region): void {
  const shape = naturalOutline(region, (x, y) => terrain.obstacleAt(x, y) === 'rock');
  paintShape(ctx, shape, '#0a0c1828', -0.12, 0.2);
  paintShape(ctx, shape, '#2f2d36', 0.02, 0.13);
  paintShape(ctx, shape, '#3e3b45', 0.16, 0.12);
  paintShape(ctx, shape, '#4a4751', 0.3, 0.11);
  paintShape(ctx, shape, '#8d8a90', 0.44, 0.1);
  paintShape(ctx, shape, patternOf(ctx, 'rock'), 0.44, 0.04);
}

function paintShadows(ctx: Canvas2D, terrain: Terrain, region: Region): void {
  const isAt = (x: number, y: number, ...kinds: (Obstacle | undefined)[]) =>
    kinds.includes(terrain.obstacleAt(x, y));
  ctx.save();
  ctx.fillStyle = '#122a1bd0';
  ctx.fill(naturalOutline(region, (x, y) => isAt(x, y, 'trees')));
  ctx.translate(0.2, 0.22);
  ctx.fillStyle = SHADOW;
  ctx.fill(squareOutline(region, (x, y) => isAt(x, y, 'house', 'masonry')));
  ctx.restore();
}

export function paintObstacles(ctx: Canvas2D, terrain: Terrain, region: Region): void {
  paintShadows(ctx, terrain, region);
  paintRock(ctx, terrain, region);
  eachTile(region, 2, (x, y) => {
    const obstacle = terrain.obstacleAt(x, y);
    const paint = obstacle && PIECES[obstacle];
    if (paint) {
      const joins = (dx: number, dy: number) => terrain.obstacleAt(x + dx, y + dy) === obstacle;
      ctx.translate(x, y);
      paint(ctx, { joins, random: seededRandom(terrain.seedAt(x, y), 5), x, y });
      ctx.translate(-x, -y);
    }
  });
}
