/* The land around the player from above, with the zone's name and the game clock. */
import { createPen, fillBox, fillOval, type Pen } from '../canvas';
import { offset, type Point } from '../geometry';
import { iconElement } from '../icons';
import { RELATION_COLORS, relationOf } from '../scene/looks';
import { isDead } from '../state/creatures';
import type { Store } from '../state/store';
import type { Ground } from '../terrain/ground';
import { COLORS } from '../terrain/materials';
import { eachTile, type Patch } from '../terrain/outline';
import { element, panel, refiller, setText } from './dom';

const PIXELS = 320;
const SPAN = 48; /* tiles across */
const SLACK = 16; /* tiles that the player can go before the land is painted anew */
const REDRAW = 0.2; /* seconds */

interface Land extends Patch {
  ground: Ground;
  image: HTMLCanvasElement /* a pixel for each tile */;
}

function paintLand(ground: Ground, center: Point): Land {
  const side = SPAN + 2 * SLACK + 2;
  const patch = { x: Math.round(center.x) - side / 2, y: Math.round(center.y) - side / 2, side };
  const pen = createPen(side);
  eachTile(patch, 0, (x, y) => {
    if (ground.contains(x, y)) {
      fillBox(
        pen,
        COLORS[ground.obstacleAt(x, y) ?? ground.floorAt(x, y)],
        x - patch.x,
        y - patch.y,
        1,
        1,
      );
    }
  });
  return { ...patch, ground, image: pen.canvas };
}

function isAround({ x, y, side }: Land, center: Point): boolean {
  return Math.max(Math.abs(x + side / 2 - center.x), Math.abs(y + side / 2 - center.y)) < SLACK;
}

function draw(pen: Pen, land: Land, center: Point, store: Store): void {
  const dot = (color: string, point: Point, radius: number) => {
    const { x, y } = offset(store.zone, center, point);
    fillOval(pen, '#0d0c14', x, y, radius + 0.35);
    fillOval(pen, color, x, y, radius);
  };
  pen.setTransform(PIXELS / SPAN, 0, 0, PIXELS / SPAN, PIXELS / 2, PIXELS / 2);
  pen.imageSmoothingEnabled = false;
  fillBox(pen, '#14131c', -SPAN / 2, -SPAN / 2, SPAN, SPAN);
  pen.drawImage(land.image, land.x - center.x, land.y - center.y);
  for (const { xMin, xMax, yMin, yMax } of store.zone.warps) {
    dot('#b9a2ff', { x: (xMin + xMax) / 2, y: (yMin + yMax) / 2 }, 1.5);
  }
  for (const creature of store.creatures.all().filter((each) => !isDead(each))) {
    dot(RELATION_COLORS[relationOf(creature, store)], creature, Math.max(0.8, creature.radius));
  }
  dot('#ffffff', center, 1.2);
}

function clockText(hour: number): string {
  const parts = [Math.floor(hour), 10 * Math.floor((hour % 1) * 6)];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

export function minimap(store: Store): HTMLElement {
  const pen = createPen(PIXELS);
  const [name, sky, clock] = [element('h2'), element('span'), element('span')];
  const refillSky = refiller(sky);
  let land: Land | undefined;
  let untilRedraw = 0;
  store.tileChanges.listen(() => (land = undefined));
  store.frames.listen((seconds) => {
    const [ground, self] = [store.ground.get(), store.self.get()];
    untilRedraw -= seconds;
    if (ground && self && untilRedraw <= 0) {
      const isDay = store.hour >= 6 && store.hour < 20;
      untilRedraw = REDRAW;
      land = land?.ground === ground && isAround(land, self) ? land : paintLand(ground, self);
      draw(pen, land, self, store);
      setText(name, ground.zone.name);
      setText(clock, clockText(store.hour));
      refillSky([isDay], () => [iconElement(isDay ? 'sun' : 'moon')]);
    }
  });
  return panel('Map', 'minimap glass', pen.canvas, element('footer', '', name, sky, clock));
}
