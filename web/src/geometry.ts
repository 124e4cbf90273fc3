/* Points in tiles, and the short way between them in a zone that wraps. */

export interface Point {
  x: number;
  y: number;
}

export interface Plane {
  width: number;
  height: number;
  wrap: boolean;
}

export function modulo(value: number, by: number): number {
  return ((value % by) + by) % by;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function wrapped(plane: Plane, point: Point): Point {
  return plane.wrap ? { x: modulo(point.x, plane.width), y: modulo(point.y, plane.height) } : point;
}

export function offset(plane: Plane, from: Point, to: Point): Point {
  const short = (delta: number, side: number) =>
    plane.wrap ? delta - side * Math.round(delta / side) : delta;
  return { x: short(to.x - from.x, plane.width), y: short(to.y - from.y, plane.height) };
}

export function distance(plane: Plane, from: Point, to: Point): number {
  const { x, y } = offset(plane, from, to);
  return Math.hypot(x, y);
}

export function along(from: Point, angle: number, length: number): Point {
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}
