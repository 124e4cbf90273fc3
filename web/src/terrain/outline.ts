/* Turns a set of tiles into a shape to fill and stroke. */
import { noise } from './noise';

/* A square of tiles: those from `x` and `y` up to, but not including, `side` more. */
export interface Region {
  x: number;
  y: number;
  side: number;
}

export type Covers = (x: number, y: number) => boolean;

/* Visits a region and a margin around it, row by row from the north. */
export function eachTile(
  region: Region,
  margin: number,
  visit: (x: number, y: number) => void,
): void {
  for (let y = region.y - margin; y < region.y + region.side + margin; y++) {
    for (let x = region.x - margin; x < region.x + region.side + margin; x++) {
      visit(x, y);
    }
  }
}

/* A square-edged outline, for built surfaces such as paving. */
export function squareOutline(region: Region, covers: Covers): Path2D {
  const path = new Path2D();
  eachTile(region, 1, (x, y) => {
    if (covers(x, y)) {
      path.rect(x, y, 1, 1);
    }
  });
  return path;
}

/* How far a cut corner bends back towards where it was, from 0 to 1. */
const OUTER_BULGE = 0.75;
const INNER_BULGE = 0.2;

const CORNERS = [
  [0, 0, 1, 0],
  [1, 0, 1, 1],
  [1, 1, 0, 1],
  [0, 1, 0, 0],
] as const;

/* One cell of marching squares, between the centres of four tiles. */
function addCell(path: Path2D, x: number, y: number, covers: Covers): void {
  const points: { x: number; y: number; isOnEdge: boolean }[] = [];
  for (const [fromX, fromY, toX, toY] of CORNERS) {
    const isInside = covers(x + fromX, y + fromY);
    if (isInside) {
      points.push({ x: fromX, y: fromY, isOnEdge: false });
    }
    if (isInside !== covers(x + toX, y + toY)) {
      const along = 0.38 + 0.24 * noise(2 * x + fromX + toX, 2 * y + fromY + toY);
      const isLevel = fromY === toY;
      points.push({ x: isLevel ? along : fromX, y: isLevel ? fromY : along, isOnEdge: true });
    }
  }
  let from = points.at(-1);
  if (!from) {
    return;
  }
  const bulge = points.length === 3 ? OUTER_BULGE : INNER_BULGE;
  const [middleX, middleY] = [x + 1, y + 1];
  path.moveTo(x + 0.5 + from.x, y + 0.5 + from.y);
  for (const to of points) {
    const pull = from.isOnEdge && to.isOnEdge ? 1 - bulge : 1;
    const bendX = middleX + ((from.x + to.x) / 2 - 0.5) * pull;
    const bendY = middleY + ((from.y + to.y) / 2 - 0.5) * pull;
    path.quadraticCurveTo(bendX, bendY, x + 0.5 + to.x, y + 0.5 + to.y);
    from = to;
  }
}

/* A rounded, slightly uneven outline, for natural surfaces such as grass and water. */
export function naturalOutline(region: Region, covers: Covers): Path2D {
  const path = new Path2D();
  eachTile(region, 2, (x, y) => addCell(path, x, y, covers));
  return path;
}
