/* The scene's sprites, each painted on a canvas when it is first needed. */
import { CanvasSource, Texture } from 'pixi.js';
import { createCanvas, fillOval, type Canvas2D } from '../canvas';
import type { Emblem } from '../emblems';
import { ICON_SIDE } from '../icon-shard';
import { iconOutline } from '../icons';

const SIDE = 192;
const cache = new Map<string, Texture>();

/* `paint` draws in coordinates from -1 to 1. Results are cached by `key`. */
function texture(key: string, paint: (ctx: Canvas2D, refresh: () => void) => void): Texture {
  const known = cache.get(key);
  if (known) {
    return known;
  }
  const ctx = createCanvas(SIDE);
  const source = new CanvasSource({ resource: ctx.canvas, autoGenerateMipmaps: true });
  ctx.setTransform(SIDE / 2, 0, 0, SIDE / 2, SIDE / 2, SIDE / 2);
  paint(ctx, () => source.update());
  const fresh = new Texture({ source });
  cache.set(key, fresh);
  return fresh;
}

function arc(ctx: Canvas2D, radius: number, width: number, from = 0, to = 2 * Math.PI): void {
  ctx.strokeStyle = '#fff';
  ctx.lineWidth = width;
  ctx.beginPath();
  ctx.arc(0, 0, radius, from, to);
  ctx.stroke();
}

function fillPath(ctx: Canvas2D, path: string): void {
  ctx.fillStyle = '#fff';
  ctx.fill(new Path2D(path));
}

/* All but the eyes are white, to be tinted. Directional shapes point east. */
const SHAPES = {
  glow: (ctx: Canvas2D) => {
    const fade = ctx.createRadialGradient(0, 0, 0, 0, 0, 1);
    fade.addColorStop(0, '#fff');
    fade.addColorStop(0.45, '#ffffff90');
    fade.addColorStop(1, '#ffffff00');
    fillOval(ctx, fade, 0, 0, 1);
  },
  disc: (ctx: Canvas2D) => fillOval(ctx, '#fff', 0, 0, 0.97),
  ring: (ctx: Canvas2D) => arc(ctx, 0.92, 0.09),
  reticle: (ctx: Canvas2D) => {
    for (let quarter = 0; quarter < 4; quarter++) {
      arc(ctx, 0.9, 0.1, (quarter * Math.PI) / 2, (quarter * Math.PI) / 2 + 1.1);
    }
  },
  notch: (ctx: Canvas2D) => fillPath(ctx, 'M0.98 0L0.68 0.25V-0.25Z'),
  slash: (ctx: Canvas2D) => fillPath(ctx, 'M0.2 -0.9Q1.6 0 0.2 0.9Q1.1 0 0.2 -0.9'),
  arrow: (ctx: Canvas2D) =>
    fillPath(ctx, 'M1 0L0.55 0.2V0.05H-0.6L-0.95 0.2L-0.8 0L-0.95 -0.2L-0.6 -0.05H0.55V-0.2Z'),
  eyes: (ctx: Canvas2D) => {
    for (const side of [-1, 1]) {
      fillOval(ctx, '#14121c', 0.45 * side, 0, 0.48, 0.56);
      fillOval(ctx, '#fff', 0.45 * side, 0, 0.39, 0.47);
      fillOval(ctx, '#14121c', 0.42 * side, 0.04, 0.15);
    }
  },
};

export type Shape = keyof typeof SHAPES;

export function shapeTexture(shape: Shape): Texture {
  return texture(shape, SHAPES[shape]);
}

/* In white with a dark edge. It appears once it has been fetched. */
async function paintIcon(
  ctx: Canvas2D,
  icon: string,
  fallback: string,
  side: number,
): Promise<void> {
  const path = new Path2D(await iconOutline(icon, fallback));
  ctx.transform(side / ICON_SIDE, 0, 0, side / ICON_SIDE, -side / 2, -side / 2);
  ctx.lineJoin = 'round';
  ctx.lineWidth = 34;
  ctx.strokeStyle = '#0d0b14a0';
  ctx.stroke(path);
  ctx.fillStyle = '#fffaf0';
  ctx.fill(path);
}

export function iconTexture(icon: string): Texture {
  return texture(
    `icon ${icon}`,
    (ctx, refresh) => void paintIcon(ctx, icon, '', 1.8).then(refresh),
  );
}

/* A creature: its icon on a disc of its colour, with a rim that tells friend from foe. */
export function tokenTexture(emblem: Emblem, rim: string): Texture {
  return texture(JSON.stringify([emblem, rim]), (ctx, refresh) => {
    const shade = ctx.createRadialGradient(-0.25, -0.45, 0, 0, 0, 0.95);
    shade.addColorStop(0, '#ffffff20');
    shade.addColorStop(0.5, '#00000028');
    shade.addColorStop(1, '#00000090');
    fillOval(ctx, '#12101a', 0, 0, 0.98);
    fillOval(ctx, rim, 0, 0, 0.92);
    fillOval(ctx, '#12101a', 0, 0, 0.82);
    fillOval(ctx, emblem.color, 0, 0, 0.79);
    fillOval(ctx, shade, 0, 0, 0.79);
    void paintIcon(ctx, emblem.icon, emblem.fallback, 1.26).then(refresh);
  });
}
