/* Off-screen canvases, on which terrain and sprites are painted once. */

export type Pen = CanvasRenderingContext2D;

export function createPen(width: number, height = width): Pen {
  const canvas = document.createElement('canvas');
  canvas.width = width;
  canvas.height = height;
  /* Each is painted once and then uploaded, which is quickest from ordinary memory. */
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (!pen) {
    throw new Error('This browser cannot draw on a canvas.');
  }
  return pen;
}

export function fillBox(
  pen: Pen,
  color: string,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

export function fillOval(
  pen: Pen,
  color: string | CanvasGradient,
  x: number,
  y: number,
  radius: number,
  radiusY = radius,
): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, radius, radiusY, 0, 0, 2 * Math.PI);
  pen.fill();
}
