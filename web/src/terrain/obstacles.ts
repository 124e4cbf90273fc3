/* Paints what stands on generated terrain, seen from above and a little from the south. */
import { fillBox, fillOval, type Pen } from '../canvas';
import type { Ground } from './ground';
import { COLORS, type Obstacle } from './materials';
import { dice, noise, pick } from './noise';
import { eachTile, naturalOutline, type Patch, squareOutline } from './outline';
import { patternOf } from './patterns';

const SHADOW = '#0a0c1848';
const LONGEST_HOUSE = 24;

/* One tile of an obstacle. The pen's origin is its north-west corner. */
interface Piece {
  /* Whether the same obstacle goes on at an offset. */
  joins: (dx: number, dy: number) => boolean;
  roll: () => number;
  x: number;
  y: number;
}

/* Deep in a wood, a tree can stray from its tile without hiding where one may walk. */
function paintTree(pen: Pen, { roll, joins }: Piece): void {
  const isDeep = joins(-1, 0) && joins(1, 0) && joins(0, -1) && joins(0, 1);
  if (isDeep && roll() < 0.3) {
    return;
  }
  const stray = isDeep ? 0.9 : 0.2;
  const x = 0.5 + stray * (roll() - 0.5);
  const y = 0.22 + 0.8 * stray * (roll() - 0.5);
  const size = (isDeep ? 0.66 : 0.56) + (isDeep ? 0.34 : 0.14) * roll();
  const [dark, middle, light] = pick<readonly [string, string, string]>(
    [
      ['#1d4228', '#2c5e33', '#43803f'],
      ['#1b3f2d', '#275a3b', '#3a7a49'],
      ['#27482a', '#3b6a31', '#5a8f3e'],
    ] as const,
    roll(),
  );
  fillOval(pen, SHADOW, x + 0.12, y + 0.6, size, 0.3);
  fillBox(pen, '#543a24', x - 0.09, y + 0.28, 0.18, 0.42);
  for (const [color, scale, lift] of [
    [dark, 1, 0],
    [middle, 0.8, 0.08],
    [light, 0.45, 0.2],
  ] as const) {
    const turn = roll() * Math.PI;
    for (let i = 0; i < 6; i++) {
      const [angle, out] = [turn + (i * Math.PI) / 3, 0.5 * size * scale];
      const [leafX, leafY] = [
        x - lift / 2 + out * Math.cos(angle),
        y - lift + out * Math.sin(angle),
      ];
      fillOval(pen, color, leafX, leafY, size * scale * (0.5 + 0.12 * roll()));
    }
  }
}

function paintMasonry(pen: Pen, { joins, roll }: Piece): void {
  const top = joins(0, 1) ? 1 : 0.42;
  const rim = '#9895a3';
  fillBox(pen, COLORS.masonry, 0, 0, 1, 1);
  fillBox(pen, '#ffffff07', 0.1 * roll(), 0.1 * roll(), 0.5 + 0.4 * roll(), 0.4);
  for (let row = 0; row < 3 && top < 1; row++) {
    for (let left = -(row % 2) / 4; left < 1; left += 0.5) {
      const [from, to] = [Math.max(left + 0.015, 0), Math.min(left + 0.485, 1)];
      const color = pick(['#7d7987', '#726e7d', '#87828d'], roll());
      fillBox(pen, color, from, top + row * 0.195, to - from, 0.17);
      fillBox(pen, `rgb(10 10 20 / ${row * 0.13})`, from, top + row * 0.195, to - from, 0.17);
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
      fillBox(pen, rim, x, y, width, height);
    }
  }
}

/* How many more tiles the obstacle goes on in a direction. */
function run(piece: Piece, dx: number, dy: number): number {
  let length = 0;
  while (length < LONGEST_HOUSE && piece.joins(dx * (length + 1), dy * (length + 1))) {
    length++;
  }
  return length;
}

function paintFacade(pen: Pen, west: number, east: number): void {
  const timber = '#59402a';
  fillBox(pen, '#dccfae', 0, 0, 1, 1);
  fillBox(pen, '#7d7972', 0, 0.86, 1, 0.14);
  fillBox(pen, timber, 0, 0, west === 0 ? 0.1 : 0.04, 0.86);
  fillBox(pen, timber, east === 0 ? 0.9 : 0.96, 0, east === 0 ? 0.1 : 0.04, 0.86);
  if (west === Math.floor((west + east) / 2)) {
    fillBox(pen, timber, 0.2, 0.22, 0.6, 0.78);
    fillBox(pen, '#84592f', 0.26, 0.28, 0.48, 0.72);
    fillOval(pen, '#e8c35c', 0.65, 0.66, 0.035);
  } else if (Math.min(west, east) % 2 === 1 || west + east < 4) {
    fillBox(pen, timber, 0.26, 0.28, 0.48, 0.42);
    fillBox(pen, '#f5d77f', 0.31, 0.33, 0.17, 0.32);
    fillBox(pen, '#f5d77f', 0.52, 0.33, 0.17, 0.32);
  }
  fillBox(pen, '#00000048', 0, 0, 1, 0.16);
}

function paintHouse(pen: Pen, piece: Piece): void {
  const [west, east] = [run(piece, -1, 0), run(piece, 1, 0)];
  const [north, south] = [run(piece, 0, -1), run(piece, 0, 1)];
  if (south === 0 && north > 0) {
    paintFacade(pen, west, east);
    return;
  }
  const roof = noise(piece.x - west, piece.y - north);
  const ridge = Math.round((north + south) * 1.6) / 4 - north;
  fillBox(pen, pick([COLORS.house, '#54688a', '#a8743c', '#8a4a44'], roof), 0, 0, 1, 1);
  for (let y = 0; y < 1; y += 0.25) {
    fillBox(pen, y < ridge ? '#10102040' : '#ffffff0c', 0, y, 1, 0.25);
    fillBox(pen, '#00000030', 0, y + 0.21, 1, 0.04);
    for (let x = (y % 0.5) / 2; x < 1; x += 0.25) {
      fillBox(pen, `rgb(0 0 0 / ${0.12 * piece.roll()})`, x, y, Math.min(0.23, 1 - x), 0.21);
    }
    if (y === ridge) {
      fillBox(pen, '#ffffff48', 0, y, 1, 0.09);
    }
  }
  fillBox(pen, '#33201890', 0, 0, west === 0 ? 0.08 : 0, 1);
  fillBox(pen, '#33201890', 0.92, 0, east === 0 ? 0.08 : 0, 1);
}

function paintFence(pen: Pen, { joins }: Piece): void {
  const [from, to] = [joins(-1, 0) ? 0 : 0.5, joins(1, 0) ? 1 : 0.5];
  fillOval(pen, SHADOW, 0.55, 0.8, 0.2, 0.08);
  fillBox(pen, '#9a7245', from, 0.36, to - from, 0.09);
  fillBox(pen, '#9a7245', from, 0.58, to - from, 0.09);
  fillBox(pen, '#9a7245', 0.455, 0.5, 0.09, joins(0, 1) ? 0.8 : 0);
  fillBox(pen, COLORS.fence, 0.41, 0.24, 0.18, 0.56);
  fillBox(pen, '#b88d58', 0.41, 0.22, 0.18, 0.08);
}

const PIECES: Partial<Record<Obstacle, (pen: Pen, piece: Piece) => void>> = {
  trees: paintTree,
  masonry: paintMasonry,
  house: paintHouse,
  fence: paintFence,
};

function paintShape(
  pen: Pen,
  shape: Path2D,
  style: string | CanvasPattern,
  lift: number,
  reach: number,
): void {
  pen.save();
  pen.translate(0, -lift);
  pen.fillStyle = pen.strokeStyle = style;
  pen.lineWidth = 2 * reach;
  pen.stroke(shape);
  pen.fill(shape);
  pen.restore();
}

/* Rock is one mass: its shadow, the strata of its face, a lit rim and its top. */
function paintRock(pen: Pen, ground: Ground, patch: Patch): void {
  const shape = naturalOutline(patch, (x, y) => ground.obstacleAt(x, y) === 'rock');
  paintShape(pen, shape, '#0a0c1828', -0.12, 0.2);
  paintShape(pen, shape, '#2f2d36', 0.02, 0.13);
  paintShape(pen, shape, '#3e3b45', 0.16, 0.12);
  paintShape(pen, shape, '#4a4751', 0.3, 0.11);
  paintShape(pen, shape, '#8d8a90', 0.44, 0.1);
  paintShape(pen, shape, patternOf(pen, 'rock'), 0.44, 0.04);
}

function paintShadows(pen: Pen, ground: Ground, patch: Patch): void {
  const isAt = (x: number, y: number, ...kinds: (Obstacle | undefined)[]) =>
    kinds.includes(ground.obstacleAt(x, y));
  pen.save();
  pen.fillStyle = '#122a1bd0';
  pen.fill(naturalOutline(patch, (x, y) => isAt(x, y, 'trees')));
  pen.translate(0.2, 0.22);
  pen.fillStyle = SHADOW;
  pen.fill(squareOutline(patch, (x, y) => isAt(x, y, 'house', 'masonry')));
  pen.restore();
}

export function paintObstacles(pen: Pen, ground: Ground, patch: Patch): void {
  paintShadows(pen, ground, patch);
  paintRock(pen, ground, patch);
  eachTile(patch, 2, (x, y) => {
    const obstacle = ground.obstacleAt(x, y);
    const paint = obstacle && PIECES[obstacle];
    if (paint) {
      const joins = (dx: number, dy: number) => ground.obstacleAt(x + dx, y + dy) === obstacle;
      pen.translate(x, y);
      paint(pen, { joins, roll: dice(ground.seedAt(x, y), 5), x, y });
      pen.translate(-x, -y);
    }
  });
}
