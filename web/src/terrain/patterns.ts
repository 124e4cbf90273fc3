/* The seamless textures that fill stretches of ground. All lengths are in tiles. */
import { createPen, fillBox, fillOval, type Pen } from '../canvas';
import { COLORS, type Material } from './materials';
import { dice, pick } from './noise';

const SIDE = 8;
const PIXELS_PER_TILE = 56;

type Roll = () => number;
type Mark = (pen: Pen, x: number, y: number, roll: Roll) => void;

/* Draws a mark, and again beyond each edge that it may cross. */
function stamp(pen: Pen, x: number, y: number, seed: number, mark: Mark): void {
  const copies = (at: number) => [at, ...(at < 2 ? [at + SIDE] : at > SIDE - 2 ? [at - SIDE] : [])];
  for (const copyX of copies(x)) {
    for (const copyY of copies(y)) {
      mark(pen, copyX, copyY, dice(seed, 1));
    }
  }
}

function scatter(pen: Pen, count: number, mark: Mark): void {
  const roll = dice(count, 7);
  for (let i = 0; i < count; i++) {
    stamp(pen, roll() * SIDE, roll() * SIDE, i, mark);
  }
}

/* Lays marks in rows, every other one shifted by half, as bricks are. */
function lay(pen: Pen, width: number, height: number, mark: Mark): void {
  for (let row = 0; row * height < SIDE; row++) {
    for (let column = 0; column * width < SIDE; column++) {
      stamp(pen, (column + (row % 2) / 2) * width, row * height, row * 100 + column, mark);
    }
  }
}

function cloud(color: string): Mark {
  return (pen, x, y, roll) => {
    const radius = 0.7 + 1.2 * roll();
    const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
    glow.addColorStop(0, `${color}50`);
    glow.addColorStop(1, `${color}00`);
    fillOval(pen, glow, x, y, radius);
  };
}

function grain(color: string, size: number): Mark {
  return (pen, x, y, roll) => fillOval(pen, color, x, y, size * (0.6 + roll()), size * 0.7);
}

function curve(color: string, length: number): Mark {
  return (pen, x, y, roll) => {
    const half = length * (0.5 + roll());
    pen.strokeStyle = color;
    pen.lineWidth = 0.035;
    pen.beginPath();
    pen.moveTo(x - half, y);
    pen.bezierCurveTo(x - half / 3, y - 0.12, x + half / 3, y + 0.12, x + half, y);
    pen.stroke();
  };
}

function tuft(color: string): Mark {
  return (pen, x, y, roll) => {
    pen.strokeStyle = color;
    pen.lineWidth = 0.028;
    pen.beginPath();
    for (const lean of [-1, 0, 1]) {
      pen.moveTo(x + lean * 0.04, y);
      pen.lineTo(x + lean * 0.08, y - 0.07 - 0.09 * roll());
    }
    pen.stroke();
  };
}

function slab(width: number, height: number, colors: [string, ...string[]], round: number): Mark {
  return (pen, x, y, roll) => {
    pen.fillStyle = pick(colors, roll());
    pen.beginPath();
    pen.roundRect(x + 0.018, y + 0.018, width - 0.036, height - 0.036, round);
    pen.fill();
    fillBox(pen, '#ffffff14', x + 0.07, y + 0.025, width - 0.14, 0.035);
  };
}

function mottle(pen: Pen, light: string, dark: string): void {
  scatter(pen, 22, cloud(light));
  scatter(pen, 23, cloud(dark));
}

const RECIPES: Partial<Record<Material, (pen: Pen) => void>> = {
  grass(pen) {
    mottle(pen, '#7aa852', '#417342');
    scatter(pen, 150, tuft('#3f6e3a90'));
    scatter(pen, 130, tuft('#8db85e80'));
  },
  cave(pen) {
    fillBox(pen, '#4a4553', 0, 0, SIDE, SIDE);
    lay(pen, 1, 1, slab(1, 1, ['#6a6472', '#706977', '#645f6d', '#686676'], 0.1));
    mottle(pen, '#7f7686', '#4a5655');
    scatter(pen, 60, grain('#2a273180', 0.03));
  },
  sand(pen) {
    mottle(pen, '#e3cb96', '#bf9f69');
    scatter(pen, 46, curve('#b4945f50', 0.35));
    scatter(pen, 200, grain('#a8875450', 0.016));
  },
  snow(pen) {
    mottle(pen, '#ffffff', '#b9cbdf');
    scatter(pen, 40, curve('#a9bdd450', 0.35));
  },
  field(pen) {
    lay(pen, 1, 0.5, (furrows, x, y) => fillBox(furrows, '#5e442c', x, y + 0.3, 1, 0.14));
    lay(pen, 0.25, 0.5, (crop, x, y, roll) => tuft('#b9c95a')(crop, x, y + 0.24, roll));
  },
  dirt(pen) {
    mottle(pen, '#b8996b', '#8b6c47');
    scatter(pen, 170, grain('#7b5f3f70', 0.028));
    scatter(pen, 90, grain('#cdb48a90', 0.03));
  },
  paving(pen) {
    fillBox(pen, '#6c6a66', 0, 0, SIDE, SIDE);
    lay(pen, 2 / 3, 0.5, slab(2 / 3, 0.5, ['#8f8c84', '#97938a', '#87857f', '#928c80'], 0.1));
    scatter(pen, 14, cloud('#6d7562'));
  },
  planks(pen) {
    fillBox(pen, '#5a3d24', 0, 0, SIDE, SIDE);
    lay(pen, 2, 1 / 3, slab(2, 1 / 3, ['#96693f', '#a07246', '#8c6139'], 0.02));
  },
  water(pen) {
    mottle(pen, '#4796c0', '#28608f');
    scatter(pen, 50, curve('#bfe6f555', 0.2));
  },
  lava(pen) {
    mottle(pen, '#ffc53d', '#8f1f10');
    scatter(pen, 60, curve('#ffe07a90', 0.25));
    scatter(pen, 40, grain('#5a160cb0', 0.09));
  },
  rock(pen) {
    mottle(pen, '#77747a', '#46444d');
    scatter(pen, 70, curve('#34323a60', 0.18));
    scatter(pen, 80, grain('#8d8a9070', 0.04));
  },
};

const painted = new Map<Material, HTMLCanvasElement>();

function paint(material: Material): HTMLCanvasElement {
  const pen = createPen(SIDE * PIXELS_PER_TILE);
  pen.scale(PIXELS_PER_TILE, PIXELS_PER_TILE);
  pen.lineCap = 'round';
  fillBox(pen, COLORS[material], 0, 0, SIDE, SIDE);
  RECIPES[material]?.(pen);
  painted.set(material, pen.canvas);
  return pen.canvas;
}

/* A fill for a pen whose unit is the tile. */
export function patternOf(pen: Pen, material: Material): CanvasPattern | string {
  const pattern = pen.createPattern(painted.get(material) ?? paint(material), 'repeat');
  pattern?.setTransform(new DOMMatrix().scale(1 / PIXELS_PER_TILE));
  return pattern ?? COLORS[material];
}
