/* The mouse and fingers on the map: click to act or walk, hold to keep walking, pinch to zoom. */
import { EntityFlag } from '#proto/snapshot_pb';
import type { Game } from '../game';
import type { Point } from '../geometry';
import { pickCreature } from '../scene/picking';
import { type Creature, has, isDead } from '../state/creatures';
import type { Usable } from './actions';

const TOUCH_PICK_RADIUS = 0.35; /* tiles around a creature that still count as on it */
const MOUSE_PICK_RADIUS = 0.1;
const REPEAT_WALK = 0.2; /* seconds */

export class Pointer {
  private mouse: Point | undefined; /* in pixels, as are the presses */
  private readonly presses = new Map<number, Point>();
  private untilNextWalk = Infinity;
  private aimed: Usable | undefined; /* by the press that is still down */

  constructor(
    private readonly game: Game,
    private readonly surface: HTMLElement,
  ) {
    game.actions.cursor = () => this.mouse && game.camera.toZone(this.mouse);
    surface.addEventListener('pointerdown', (event) => this.press(event));
    surface.addEventListener('pointermove', (event) => this.move(event));
    /* A button that is tapped must ask for a spot, and not aim at where a mouse was left. */
    addEventListener(
      'pointerdown',
      ({ pointerType }) => (this.mouse = pointerType === 'mouse' ? this.mouse : undefined),
      { capture: true },
    );
    surface.addEventListener('pointerleave', () => (this.mouse = undefined));
    surface.addEventListener('pointerup', (event) => this.lift(event));
    surface.addEventListener('pointercancel', (event) => this.lift(event));
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    surface.addEventListener('wheel', (event) => this.scroll(event), { passive: false });
    game.store.frames.listen((seconds) => this.update(seconds));
  }

  /* A corpse counts only while it holds loot, or could be revived. */
  private creatureAt(pixel: Point, margin: number): Creature | undefined {
    const { creatures, ownId } = this.game.store;
    const candidates = creatures
      .all()
      .filter((creature) => creature.id !== ownId)
      .filter(
        (creature) =>
          !isDead(creature) ||
          has(creature, EntityFlag.HAS_LOOT) ||
          (!creature.hostile && this.game.actions.canRevive),
      );
    return pickCreature(this.game, candidates, pixel, margin);
  }

  private press(event: PointerEvent): void {
    const { store, actions, camera } = this.game;
    const pixel = { x: event.clientX, y: event.clientY };
    const slack = event.pointerType === 'mouse' ? MOUSE_PICK_RADIUS : TOUCH_PICK_RADIUS;
    const creature = this.creatureAt(pixel, slack);
    const door = store.terrain.get()?.doorAt(camera.toZone(pixel));
    const aiming = actions.aiming.get();
    this.surface.setPointerCapture(event.pointerId);
    this.presses.set(event.pointerId, pixel);
    if (this.presses.size > 1) {
      this.untilNextWalk = Infinity;
    } else if (event.button !== 0) {
      actions.aiming.set(undefined);
      store.target.set(creature);
      if (!aiming) {
        actions.face(creature ?? camera.toZone(pixel));
      }
    } else if (aiming) {
      actions.use(aiming, camera.toZone(pixel));
      this.aimed = aiming;
    } else if (creature) {
      actions.engage(creature);
    } else if (door) {
      actions.useDoor(door);
    } else {
      actions.walkTo(camera.toZone(pixel));
      this.untilNextWalk = 2 * REPEAT_WALK;
    }
  }

  private move(event: PointerEvent): void {
    const pixel = { x: event.clientX, y: event.clientY };
    this.mouse = event.pointerType === 'mouse' ? pixel : undefined;
    if (this.presses.has(event.pointerId)) {
      const before = this.spread();
      this.presses.set(event.pointerId, pixel);
      this.game.camera.zoomBy(this.spread() / before);
    }
  }

  /* The gap between two fingers; 1 with fewer. */
  private spread(): number {
    const [a, b] = this.presses.values();
    return a && b ? Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) : 1;
  }

  private lift(event: PointerEvent): void {
    this.presses.delete(event.pointerId);
    this.untilNextWalk = Infinity;
    if (this.aimed) {
      this.game.actions.release(this.aimed);
      this.aimed = undefined;
    }
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    this.game.camera.zoomBy(Math.exp(-pixels / 800));
  }

  private update(seconds: number): void {
    const { store, actions, camera } = this.game;
    const [press] = this.presses.values();
    this.untilNextWalk -= seconds;
    if (press && this.untilNextWalk <= 0) {
      actions.walkTo(camera.toZone(press));
      this.untilNextWalk = REPEAT_WALK;
    }
    const hovered =
      this.mouse &&
      (this.creatureAt(this.mouse, MOUSE_PICK_RADIUS) ??
        store.terrain.get()?.doorAt(camera.toZone(this.mouse)));
    this.surface.style.cursor = actions.aiming.get() ? 'crosshair' : hovered ? 'pointer' : '';
  }
}
