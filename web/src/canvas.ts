/* Off-screen canvases, on which terrain and sprites are painted once. */

export type Canvas2D = CanvasRenderingContext2D;

export function createCanvas(width: number, height = width): Canvas2D {
  const canvas = document.createElement('canvas');
  canvas.width = width;
  canvas.height = height;
  /* Drawn once and then uploaded as a texture, which is fastest from a CPU-side canvas. */
  const ctx = canvas.getContext('2d', { willReadFrequently: true });
  if (!ctx) {
    throw new Error('This browser cannot draw on a canvas.');
  }
  return ctx;
}

export function fillBox(
  ctx: Canvas2D,
  color: string,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  ctx.fillStyle = color;
  ctx.fillRect(x, y, width, height);
}

export function fillOval(
  ctx: Canvas2D,
  color: string | CanvasGradient,
  x: number,
  y: number,
  radius: number,
  radiusY = radius,
): void {
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.ellipse(x, y, radius, radiusY, 0, 0, 2 * Math.PI);
  ctx.fill();
}
