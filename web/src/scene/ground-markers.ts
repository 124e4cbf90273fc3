/* What is drawn on the ground: warps, lasting and coming areas, telegraphs, and the player's aim. */
import { type ColorSource, Graphics } from 'pixi.js';
import { type Area, Shape, Targeting } from '#proto/catalog_pb';
import { type Cast, EventType, type LastingArea } from '#proto/snapshot_pb';
import type { View } from '../game';
import { along, angleTo, type Point } from '../geometry';
import { castOf } from '../panels/cast-bar';
import type { Creature, EntityId } from '../state/creatures';
import { effectiveRange } from '../tooltips/cards';
import { TILE } from './camera';
import { diameterOf } from './appearance';

const DANGER = 0xff4d3d;
const FRIENDLY = 0x6fcfff;
const WARP = 0xb9a2ff;

/* Traces an area scaled by `share`, from 0 to 1. The points are in scene units. */
function traceArea(
  graphics: Graphics,
  area: Area,
  from: Point,
  to: Point,
  share: number,
): Graphics {
  const angle = angleTo(from, to);
  const length = (area.length || area.radius) * TILE * share;
  if (area.shape === Shape.CIRCLE) {
    return graphics.circle(to.x, to.y, length);
  }
  if (area.shape === Shape.CONE) {
    const half = (area.angle * Math.PI) / 360;
    return graphics
      .moveTo(from.x, from.y)
      .arc(from.x, from.y, length, angle - half, angle + half)
      .closePath();
  }
  const left = along(from, angle - Math.PI / 2, (area.width * TILE) / 2);
  const right = along(from, angle + Math.PI / 2, (area.width * TILE) / 2);
  return graphics.poly([left, along(left, angle, length), along(right, angle, length), right]);
}

export class GroundMarkers {
  readonly graphics = new Graphics();
  /* Where each cast under way was aimed. */
  private readonly aims = new Map<EntityId, Point>();

  constructor(private readonly game: View) {
    game.store.events.listen(({ type, source, x, y }) => {
      if (type === EventType.CAST_START) {
        this.aims.set(source, { x, y });
      }
    });
  }

  update(): void {
    const { creatures } = this.game.store;
    this.graphics.clear();
    this.drawWarps();
    this.game.store.areas.get().areas.forEach((area) => this.drawLastingArea(area));
    for (const id of this.aims.keys()) {
      if (!creatures.get(id)?.cast) {
        this.aims.delete(id);
      }
    }
    for (const creature of creatures.all()) {
      if (creature.cast) {
        this.drawCast(creature, creature.cast);
      }
    }
    this.drawDestination();
    this.drawAim();
  }

  private positionOf(creature: Creature): Point {
    return this.game.camera.toGround(this.game.predictor.renderPosition(creature));
  }

  private drawWarps(): void {
    const { store, camera } = this.game;
    const pulse = (performance.now() / 1400) % 1;
    for (const { xMin, yMin, xMax, yMax } of store.zone.warps) {
      const { x, y } = camera.toGround({ x: xMin, y: yMin });
      const [width, height] = [(xMax - xMin) * TILE, (yMax - yMin) * TILE];
      const box = (margin: number) =>
        this.graphics.roundRect(
          x - margin,
          y - margin,
          width + 2 * margin,
          height + 2 * margin,
          14 + margin,
        );
      box(0).fill({ color: 0x6a4fd8, alpha: 0.45 }).stroke({ color: WARP, width: 4 });
      box(20 * pulse).stroke({ color: WARP, width: 3, alpha: 1 - pulse });
    }
  }

  private drawArea(area: Area, from: Point, to: Point, color: ColorSource, progress: number): void {
    if (area.shape === Shape.CHAIN) {
      return; /* it has no outline */
    }
    traceArea(this.graphics, area, from, to, 1)
      .fill({ color, alpha: 0.16 })
      .stroke({ color, width: 3 });
    if (progress > 0) {
      traceArea(this.graphics, area, from, to, progress).fill({ color, alpha: 0.26 });
    }
  }

  /* It fills as its next pulse comes. */
  private drawLastingArea(lasting: LastingArea): void {
    const { store, camera } = this.game;
    const { area } = store.definitions.get().ability(lasting.ability);
    const carrier = area?.follows ? store.creatures.get(lasting.source) : undefined;
    if (area && (carrier || !area.follows)) {
      const from = carrier ? this.positionOf(carrier) : camera.toGround(lasting);
      const facing = carrier?.facing ?? Math.atan2(lasting.directionY, lasting.directionX);
      const to = along(from, facing, area.shape === Shape.CIRCLE ? 0 : TILE);
      const age = area.duration - store.secondsUntil(lasting.endTick);
      const progress = (Math.max(0, age) / area.period) % 1;
      this.drawArea(area, from, to, lasting.hostile ? DANGER : FRIENDLY, progress);
    }
  }

  /* The centre of a circular area, or the point that a cone or a line aims at. */
  private focusOf(caster: Creature, cast: Cast): Point | undefined {
    const { store, camera } = this.game;
    const ability = store.definitions.get().ability(cast.ability);
    const target = store.creatures.get(cast.target);
    const aim = this.aims.get(caster.id);
    if (ability.target === Targeting.SELF) {
      return along(
        this.positionOf(caster),
        caster.facing,
        ability.area?.shape === Shape.CIRCLE ? 0 : TILE,
      );
    }
    return target && ability.target !== Targeting.GROUND
      ? this.positionOf(target)
      : aim && camera.toGround(aim);
  }

  private drawCast(caster: Creature, cast: Cast): void {
    const { store } = this.game;
    const progress = castOf(caster, store)?.progress ?? 0;
    const ability = store.definitions.get().ability(cast.ability);
    const target = store.creatures.get(cast.target);
    const focus = this.focusOf(caster, cast);
    const color = caster.hostile ? DANGER : FRIENDLY;
    if (focus && ability.area) {
      this.drawArea(ability.area, this.positionOf(caster), focus, color, progress);
    }
    if (focus && target && ability.counteredBy.length > 0) {
      /* The ring closes on its victim, and meets it at the moment of impact. */
      const radius = TILE * (0.55 * diameterOf(target, store.zone) + 1.4 * (1 - progress));
      this.graphics.circle(focus.x, focus.y, radius).stroke({ color, width: 3 + 5 * progress });
    }
  }

  private drawDestination(): void {
    const destination = this.game.actions?.destination.get();
    if (destination && this.game.predictor.prediction?.isWalking) {
      const { x, y } = this.game.camera.toGround(destination);
      const radius = 15 + 3 * Math.sin(performance.now() / 130);
      this.graphics.circle(x, y, radius).stroke({ color: 0xffe29a, width: 3 });
      this.graphics.circle(x, y, 4).fill(0xffe29a);
    }
  }

  private drawAim(): void {
    const { store, actions, camera } = this.game;
    const [aiming, self, cursor] = [actions?.aiming.get(), store.self.get(), actions?.cursor()];
    if (aiming && self) {
      const ability = store.definitions.get().ability(aiming.ability);
      const [range, area] = [effectiveRange(ability), ability.area];
      const from = this.positionOf(self);
      this.graphics
        .circle(from.x, from.y, range * TILE)
        .stroke({ color: FRIENDLY, width: 2, alpha: 0.6 });
      if (area && cursor) {
        this.drawArea(area, from, camera.toGround(cursor), FRIENDLY, 0);
      }
    }
  }
}
