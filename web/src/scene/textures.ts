/* The scene's sprites, each painted on a canvas when it is first needed. */
import { CanvasSource, Texture } from 'pixi.js';
import { createPen, fillOval, type Pen } from '../canvas';
import type { Emblem } from '../emblems';
import { ICON_SIDE } from '../icon-shard';
import { iconOutline } from '../icons';

const SIDE = 192;
const made = new Map<string, Texture>();

/* The pen's square runs from -1 to 1. */
function texture(key: string, paint: (pen: Pen, refresh: () => void) => void): Texture {
  const known = made.get(key);
  if (known) {
    return known;
  }
  const pen = createPen(SIDE);
  const source = new CanvasSource({ resource: pen.canvas, autoGenerateMipmaps: true });
  pen.setTransform(SIDE / 2, 0, 0, SIDE / 2, SIDE / 2, SIDE / 2);
  paint(pen, () => source.update());
  const fresh = new Texture({ source });
  made.set(key, fresh);
  return fresh;
}

function arc(pen: Pen, radius: number, width: number, from = 0, to = 2 * Math.PI): void {
  pen.strokeStyle = '#fff';
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(0, 0, radius, from, to);
  pen.stroke();
}

function fillPath(pen: Pen, path: string): void {
  pen.fillStyle = '#fff';
  pen.fill(new Path2D(path));
}

/* All but the eyes are white, to be tinted. Those that point do so to the east. */
const SHAPES = {
  glow: (pen: Pen) => {
    const fade = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
    fade.addColorStop(0, '#fff');
    fade.addColorStop(0.45, '#ffffff90');
    fade.addColorStop(1, '#ffffff00');
    fillOval(pen, fade, 0, 0, 1);
  },
  disc: (pen: Pen) => fillOval(pen, '#fff', 0, 0, 0.97),
  ring: (pen: Pen) => arc(pen, 0.92, 0.09),
  reticle: (pen: Pen) => {
    for (let quarter = 0; quarter < 4; quarter++) {
      arc(pen, 0.9, 0.1, (quarter * Math.PI) / 2, (quarter * Math.PI) / 2 + 1.1);
    }
  },
  notch: (pen: Pen) => fillPath(pen, 'M0.98 0L0.68 0.25V-0.25Z'),
  slash: (pen: Pen) => fillPath(pen, 'M0.2 -0.9Q1.6 0 0.2 0.9Q1.1 0 0.2 -0.9'),
  arrow: (pen: Pen) =>
    fillPath(pen, 'M1 0L0.55 0.2V0.05H-0.6L-0.95 0.2L-0.8 0L-0.95 -0.2L-0.6 -0.05H0.55V-0.2Z'),
  eyes: (pen: Pen) => {
    for (const side of [-1, 1]) {
      fillOval(pen, '#14121c', 0.45 * side, 0, 0.48, 0.56);
      fillOval(pen, '#fff', 0.45 * side, 0, 0.39, 0.47);
      fillOval(pen, '#14121c', 0.42 * side, 0.04, 0.15);
    }
  },
};

export type Shape = keyof typeof SHAPES;

export function shapeTexture(shape: Shape): Texture {
  return texture(shape, SHAPES[shape]);
}

/* In white with a dark edge. It appears once it has been fetched. */
async function paintIcon(pen: Pen, icon: string, fallback: string, side: number): Promise<void> {
  const path = new Path2D(await iconOutline(icon, fallback));
  pen.transform(side / ICON_SIDE, 0, 0, side / ICON_SIDE, -side / 2, -side / 2);
  pen.lineJoin = 'round';
  pen.lineWidth = 34;
  pen.strokeStyle = '#0d0b14a0';
  pen.stroke(path);
  pen.fillStyle = '#fffaf0';
  pen.fill(path);
}

export function iconTexture(icon: string): Texture {
  return texture(
    `icon ${icon}`,
    (pen, refresh) => void paintIcon(pen, icon, '', 1.8).then(refresh),
  );
}

/* A creature: its icon on a disc of its colour, with a rim that tells friend from foe. */
export function tokenTexture(emblem: Emblem, rim: string): Texture {
  return texture(JSON.stringify([emblem, rim]), (pen, refresh) => {
    const shade = pen.createRadialGradient(-0.25, -0.45, 0, 0, 0, 0.95);
    shade.addColorStop(0, '#ffffff20');
    shade.addColorStop(0.5, '#00000028');
    shade.addColorStop(1, '#00000090');
    fillOval(pen, '#12101a', 0, 0, 0.98);
    fillOval(pen, rim, 0, 0, 0.92);
    fillOval(pen, '#12101a', 0, 0, 0.82);
    fillOval(pen, emblem.color, 0, 0, 0.79);
    fillOval(pen, shade, 0, 0, 0.79);
    void paintIcon(pen, emblem.icon, emblem.fallback, 1.26).then(refresh);
  });
}
