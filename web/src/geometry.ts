/* 2D vector helpers, in tiles. In a wrapping zone, offsets take the shortest way round. */

export interface Point {
  x: number;
  y: number;
}

export interface ZoneBounds {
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

export function wrapped(zone: ZoneBounds, point: Point): Point {
  return zone.wrap ? { x: modulo(point.x, zone.width), y: modulo(point.y, zone.height) } : point;
}

export function offset(zone: ZoneBounds, from: Point, to: Point): Point {
  const short = (delta: number, side: number) =>
    zone.wrap ? delta - side * Math.round(delta / side) : delta;
  return { x: short(to.x - from.x, zone.width), y: short(to.y - from.y, zone.height) };
}

export function distance(zone: ZoneBounds, from: Point, to: Point): number {
  const { x, y } = offset(zone, from, to);
  return Math.hypot(x, y);
}

export function along(from: Point, angle: number, length: number): Point {
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/* Clockwise on the screen, where y points down. */
export function rotated({ x, y }: Point, angle: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
