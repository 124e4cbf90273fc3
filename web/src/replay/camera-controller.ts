/* The replay camera: click a creature to follow it, drag to pan, scroll to zoom. */
import { EntityFlag } from '#proto/snapshot_pb';
import { type Point, wrapped } from '../geometry';
import type { Camera } from '../scene/camera';
import { pickCreature } from '../scene/picking';
import { type Creature, type EntityId, has } from '../state/creatures';
import type { ReplayStore } from './replay-store';

const PICK_RADIUS = 0.25; /* tiles around a creature that still count as on it */
const DRAG_THRESHOLD = 6; /* pixels */

export class CameraController {
  private focus: Point | undefined;
  private isFollowing = true;
  private hasChosen = false; /* until then, it follows a player */
  private press: { pixel: Point; focus: Point; isDrag: boolean } | undefined;

  constructor(
    private readonly store: ReplayStore,
    private readonly camera: Camera,
  ) {
    store.snapshots.listen(() => this.pickDefaultTarget());
  }

  listenTo(surface: HTMLElement): void {
    surface.addEventListener('pointerdown', (event) => {
      surface.setPointerCapture(event.pointerId);
      this.press = { pixel: event, focus: this.camera.center, isDrag: false };
    });
    surface.addEventListener('pointermove', (event) => this.drag(event));
    surface.addEventListener('pointerup', (event) => this.lift(event));
    surface.addEventListener('pointercancel', () => (this.press = undefined));
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    surface.addEventListener('wheel', ({ deltaY }) => this.camera.zoomBy(deltaY > 0 ? 0.9 : 1.1));
  }

  follow(id: EntityId): void {
    this.hasChosen = this.isFollowing = true;
    this.store.chosen.set(id);
  }

  /* Undefined until there is a zone to look at. */
  aim(): Point | undefined {
    const followed = this.isFollowing ? this.store.target.get() : undefined;
    this.focus = followed ? this.store.renderPosition(followed) : this.focus;
    return this.focus;
  }

  private pickDefaultTarget(): void {
    const { creatures, target, chosen, zone } = this.store;
    const present = target.get();
    this.focus ??= { x: zone.width / 2, y: zone.height / 2 };
    if (!this.hasChosen && !(present && has(present, EntityFlag.PLAYER))) {
      const all = creatures.all();
      const lead = all.find((creature) => has(creature, EntityFlag.PLAYER)) ?? present ?? all[0];
      chosen.set(lead?.id ?? chosen.get());
    }
  }

  private drag(pixel: Point): void {
    const press = this.press;
    const [dx, dy] = [pixel.x - (press?.pixel.x ?? 0), pixel.y - (press?.pixel.y ?? 0)];
    if (press && (press.isDrag || Math.hypot(dx, dy) >= DRAG_THRESHOLD)) {
      const { zoom } = this.camera;
      const focus = { x: press.focus.x - dx / zoom, y: press.focus.y - dy / zoom };
      press.isDrag = true;
      this.isFollowing = false;
      this.focus = wrapped(this.store.zone, focus);
    }
  }

  private lift(pixel: Point): void {
    const creature = this.press?.isDrag === false ? this.creatureAt(pixel) : undefined;
    this.press = undefined;
    if (creature) {
      this.follow(creature.id);
    }
  }

  private creatureAt(pixel: Point): Creature | undefined {
    const { store, camera } = this;
    const view = { store, camera, predictor: store };
    return pickCreature(view, store.creatures.all(), pixel, PICK_RADIUS);
  }
}
