/* A top-down map around the player, with the zone's name and the game clock. */
import { createCanvas, fillBox, fillOval, type Canvas2D } from '../canvas';
import { offset, type Point } from '../geometry';
import { iconElement } from '../icons';
import { questMarkOf, RELATION_COLORS, relationOf } from '../scene/appearance';
import { isDead } from '../state/creatures';
import type { Store } from '../state/store';
import type { Terrain } from '../terrain/terrain';
import { eachTile, type Region } from '../terrain/outline';
import { element, panel, cachedRenderer, setText } from './dom';

const PIXELS = 320;
const SPAN = 48; /* tiles across */
const SLACK = 16; /* tiles that the player can move before the map image is repainted */
const REDRAW = 0.2; /* seconds */

interface MapImage extends Region {
  terrain: Terrain;
  image: HTMLCanvasElement /* a pixel for each tile */;
}

function paintMap(terrain: Terrain, center: Point): MapImage {
  const side = (terrain.projection.rotation ? 1.5 : 1) * SPAN + 2 * SLACK + 2;
  const region = { x: Math.round(center.x) - side / 2, y: Math.round(center.y) - side / 2, side };
  const ctx = createCanvas(side);
  eachTile(region, 0, (x, y) => {
    if (terrain.contains(x, y)) {
      fillBox(ctx, terrain.minimapColorAt(x, y), x - region.x, y - region.y, 1, 1);
    }
  });
  return { ...region, terrain, image: ctx.canvas };
}

function isAround({ x, y, side }: MapImage, center: Point): boolean {
  return Math.max(Math.abs(x + side / 2 - center.x), Math.abs(y + side / 2 - center.y)) < SLACK;
}

function draw(ctx: Canvas2D, map: MapImage, center: Point, store: Store): void {
  const dot = (color: string, point: Point, radius: number) => {
    const { x, y } = offset(store.zone, center, point);
    fillOval(ctx, '#0d0c14', x, y, radius + 0.35);
    fillOval(ctx, color, x, y, radius);
  };
  ctx.setTransform(PIXELS / SPAN, 0, 0, PIXELS / SPAN, PIXELS / 2, PIXELS / 2);
  ctx.imageSmoothingEnabled = false;
  fillBox(ctx, '#14131c', -SPAN / 2, -SPAN / 2, SPAN, SPAN);
  ctx.rotate(map.terrain.projection.rotation);
  ctx.drawImage(map.image, map.x - center.x, map.y - center.y);
  for (const { xMin, xMax, yMin, yMax } of store.zone.warps) {
    dot('#b9a2ff', { x: (xMin + xMax) / 2, y: (yMin + yMax) / 2 }, 1.5);
  }
  for (const creature of store.creatures.all().filter((each) => !isDead(each))) {
    if (questMarkOf(creature, store)) {
      dot('#ffd35c', creature, 1.4);
    } else {
      dot(RELATION_COLORS[relationOf(creature, store)], creature, Math.max(0.8, creature.radius));
    }
  }
  dot('#ffffff', center, 1.2);
}

function clockText(hour: number): string {
  const parts = [Math.floor(hour), 10 * Math.floor((hour % 1) * 6)];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

export function minimap(store: Store): HTMLElement {
  const ctx = createCanvas(PIXELS);
  const [name, sky, clock] = [element('h2'), element('span'), element('span')];
  const renderSky = cachedRenderer(sky);
  let map: MapImage | undefined;
  let untilRedraw = 0;
  store.tileChanges.listen(() => (map = undefined));
  store.frames.listen((seconds) => {
    const [terrain, self] = [store.terrain.get(), store.self.get()];
    untilRedraw -= seconds;
    if (terrain && self && untilRedraw <= 0) {
      const isDay = store.hour >= 6 && store.hour < 20;
      untilRedraw = REDRAW;
      map = map?.terrain === terrain && isAround(map, self) ? map : paintMap(terrain, self);
      draw(ctx, map, self, store);
      setText(name, terrain.zone.name);
      setText(clock, clockText(store.hour));
      renderSky([isDay], () => [iconElement(isDay ? 'sun' : 'moon')]);
    }
  });
  return panel('Map', 'minimap glass', ctx.canvas, element('footer', '', name, sky, clock));
}
