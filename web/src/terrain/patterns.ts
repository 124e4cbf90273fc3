/* The seamless textures that fill stretches of ground. All lengths are in tiles. */
import { createCanvas, fillBox, fillOval, type Canvas2D } from '../canvas';
import { COLORS, type Material } from './materials';
import { seededRandom, pick } from './noise';

const SIDE = 8;
const PIXELS_PER_TILE = 56;

type Roll = () => number;
type Mark = (ctx: Canvas2D, x: number, y: number, random: Roll) => void;

/* Draws a mark, and again beyond each edge that it may cross. */
function stamp(ctx: Canvas2D, x: number, y: number, seed: number, mark: Mark): void {
  const copies = (at: number) => [at, ...(at < 2 ? [at + SIDE] : at > SIDE - 2 ? [at - SIDE] : [])];
  for (const copyX of copies(x)) {
    for (const copyY of copies(y)) {
      mark(ctx, copyX, copyY, seededRandom(seed, 1));
    }
  }
}

function scatter(ctx: Canvas2D, count: number, mark: Mark): void {
  const random = seededRandom(count, 7);
  for (let i = 0; i < count; i++) {
    stamp(ctx, random() * SIDE, random() * SIDE, i, mark);
  }
}

/* Lays marks in rows, every other one shifted by half, as bricks are. */
function lay(ctx: Canvas2D, width: number, height: number, mark: Mark): void {
  for (let row = 0; row * height < SIDE; row++) {
    for (let column = 0; column * width < SIDE; column++) {
      stamp(ctx, (column + (row % 2) / 2) * width, row * height, row * 100 + column, mark);
    }
  }
}

function cloud(color: string): Mark {
  return (ctx, x, y, random) => {
    const radius = 0.7 + 1.2 * random();
    const glow = ctx.createRadialGradient(x, y, 0, x, y, radius);
    glow.addColorStop(0, `${color}50`);
    glow.addColorStop(1, `${color}00`);
    fillOval(ctx, glow, x, y, radius);
  };
}

function grain(color: string, size: number): Mark {
  return (ctx, x, y, random) => fillOval(ctx, color, x, y, size * (0.6 + random()), size * 0.7);
}

function curve(color: string, length: number): Mark {
  return (ctx, x, y, random) => {
    const half = length * (0.5 + random());
    ctx.strokeStyle = color;
    ctx.lineWidth = 0.035;
    ctx.beginPath();
    ctx.moveTo(x - half, y);
    ctx.bezierCurveTo(x - half / 3, y - 0.12, x + half / 3, y + 0.12, x + half, y);
    ctx.stroke();
  };
}

function tuft(color: string): Mark {
  return (ctx, x, y, random) => {
    ctx.strokeStyle = color;
    ctx.lineWidth = 0.028;
    ctx.beginPath();
    for (const lean of [-1, 0, 1]) {
      ctx.moveTo(x + lean * 0.04, y);
      ctx.lineTo(x + lean * 0.08, y - 0.07 - 0.09 * random());
    }
    ctx.stroke();
  };
}

function slab(width: number, height: number, colors: [string, ...string[]], round: number): Mark {
  return (ctx, x, y, random) => {
    ctx.fillStyle = pick(colors, random());
    ctx.beginPath();
    ctx.roundRect(x + 0.018, y + 0.018, width - 0.036, height - 0.036, round);
    ctx.fill();
    fillBox(ctx, '#ffffff14', x + 0.07, y + 0.025, width - 0.14, 0.035);
  };
}

function mottle(ctx: Canvas2D, light: string, dark: string): void {
  scatter(ctx, 22, cloud(light));
  scatter(ctx, 23, cloud(dark));
}

const RECIPES: Partial<Record<Material, (ctx: Canvas2D) => void>> = {
  grass(ctx) {
    mottle(ctx, '#7aa852', '#417342');
    scatter(ctx, 150, tuft('#3f6e3a90'));
    scatter(ctx, 130, tuft('#8db85e80'));
  },
  cave(ctx) {
    fillBox(ctx, '#4a4553', 0, 0, SIDE, SIDE);
    lay(ctx, 1, 1, slab(1, 1, ['#6a6472', '#706977', '#645f6d', '#686676'], 0.1));
    mottle(ctx, '#7f7686', '#4a5655');
    scatter(ctx, 60, grain('#2a273180', 0.03));
  },
  sand(ctx) {
    mottle(ctx, '#e3cb96', '#bf9f69');
    scatter(ctx, 46, curve('#b4945f50', 0.35));
    scatter(ctx, 200, grain('#a8875450', 0.016));
  },
  snow(ctx) {
    mottle(ctx, '#ffffff', '#b9cbdf');
    scatter(ctx, 40, curve('#a9bdd450', 0.35));
  },
  field(ctx) {
    lay(ctx, 1, 0.5, (furrows, x, y) => fillBox(furrows, '#5e442c', x, y + 0.3, 1, 0.14));
    lay(ctx, 0.25, 0.5, (crop, x, y, random) => tuft('#b9c95a')(crop, x, y + 0.24, random));
  },
  dirt(ctx) {
    mottle(ctx, '#b8996b', '#8b6c47');
    scatter(ctx, 170, grain('#7b5f3f70', 0.028));
    scatter(ctx, 90, grain('#cdb48a90', 0.03));
  },
  paving(ctx) {
    fillBox(ctx, '#6c6a66', 0, 0, SIDE, SIDE);
    lay(ctx, 2 / 3, 0.5, slab(2 / 3, 0.5, ['#8f8c84', '#97938a', '#87857f', '#928c80'], 0.1));
    scatter(ctx, 14, cloud('#6d7562'));
  },
  planks(ctx) {
    fillBox(ctx, '#5a3d24', 0, 0, SIDE, SIDE);
    lay(ctx, 2, 1 / 3, slab(2, 1 / 3, ['#96693f', '#a07246', '#8c6139'], 0.02));
  },
  water(ctx) {
    mottle(ctx, '#4796c0', '#28608f');
    scatter(ctx, 50, curve('#bfe6f555', 0.2));
  },
  lava(ctx) {
    mottle(ctx, '#ffc53d', '#8f1f10');
    scatter(ctx, 60, curve('#ffe07a90', 0.25));
    scatter(ctx, 40, grain('#5a160cb0', 0.09));
  },
  rock(ctx) {
    mottle(ctx, '#77747a', '#46444d');
    scatter(ctx, 70, curve('#34323a60', 0.18));
    scatter(ctx, 80, grain('#8d8a9070', 0.04));
  },
};

const painted = new Map<Material, HTMLCanvasElement>();

function paint(material: Material): HTMLCanvasElement {
  const ctx = createCanvas(SIDE * PIXELS_PER_TILE);
  ctx.scale(PIXELS_PER_TILE, PIXELS_PER_TILE);
  ctx.lineCap = 'round';
  fillBox(ctx, COLORS[material], 0, 0, SIDE, SIDE);
  RECIPES[material]?.(ctx);
  painted.set(material, ctx.canvas);
  return ctx.canvas;
}

/* A fill pattern for a context that is scaled to one unit a tile. */
export function patternOf(ctx: Canvas2D, material: Material): CanvasPattern | string {
  const pattern = ctx.createPattern(painted.get(material) ?? paint(material), 'repeat');
  pattern?.setTransform(new DOMMatrix().scale(1 / PIXELS_PER_TILE));
  return pattern ?? COLORS[material];
}
